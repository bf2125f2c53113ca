// The check fails unless each of these mistakes is caught.

import { send, state } from "./core/state.js";

state.game.hand_size;
// @ts-expect-error: a misspelt field
state.game.hand_sise;
// @ts-expect-error: there may be no question
state.question.turn;

send("buzz", { seat: "left" });
// @ts-expect-error: a misspelt command
send("buz", { seat: "left" });
// @ts-expect-error: a misspelt field of a command
send("buzz", { seat: "left", trun: 1 });
