// The middle of the page can show the chart or the dots. The dots also come by themselves, as a hint.

import { byId, redraw } from "../core/dom.js";
import { lastTurn, refresh, send } from "../core/state.js";
import { chart } from "./chart.js";
import { dotArrays } from "./dots.js";

const HINT_AFTER_MS = 10000;

/** What a person asked to see: "chart", "dots" or null. */
export let chosenAid = null;
let wait = { for: null };

export function toggleAid(aid) {
  chosenAid = chosenAid === aid ? null : aid;
  refresh();
}

export function drawLearn(state) {
  const turn = lastTurn(state);
  const hinting = timeTheHint(state);
  let aid = chosenAid ?? (hinting ? "dots" : null);
  const asked = state.question?.seat;
  const players = state.players.filter(({ seat }) => turn?.factors[seat] && (!asked || seat === asked));
  // A card that the referee points at needs the picture at full size.
  if (!state.game.multiplies || state.status.card !== null || (aid === "dots" && !players.length)) aid = null;

  byId("centre").classList.toggle("crowded", Boolean(aid));
  byId("learn").dataset.aid = aid;
  redraw(byId("learn"), [aid, turn?.factors, turn?.revealed, players.map(({ name }) => name)], () => {
    if (aid === "dots") return dotArrays(players, turn);
    return aid && chart(turn?.revealed ? Object.entries(turn.factors) : []);
  });
}

/** Whether the wait has run long. Any help that is on show is reported, so that the answer is not called fluent. */
function timeTheHint({ game, question, held, playback, phase }) {
  const thinking = question && question.product === null && !held && !playback && phase !== "stopped";
  // In a race nobody gets help until it is their answer.
  const due = thinking && (question.seat || !game.race);
  const key = due ? JSON.stringify([game.id, question.turn, question.seat]) : null;
  if (key !== wait.for) {
    clearTimeout(wait.timer);
    const runLong = () => {
      wait.long = true;
      refresh();
    };
    wait = { for: key, timer: due && setTimeout(runLong, HINT_AFTER_MS) };
  }
  if (due && (wait.long || chosenAid) && !wait.reported) {
    wait.reported = true;
    send("hint", { turn: question.turn, seat: question.seat });
  }
  return wait.long;
}
