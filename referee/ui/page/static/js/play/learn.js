// The middle of the page can show the chart or the dots. The dots also come by themselves, as a hint.

import { byId, redraw, topDialog } from "../core/dom.js";
import { lastTurn, refresh } from "../core/state.js";
import { chart } from "./chart.js";
import { dotArrays, dotsOnRequest } from "./dots.js";
import { reportHelp, setHelp } from "./replies.js";

const HINT_AFTER_MS = 10000;

/** What a person asked to see: "chart", "dots" or null. */
export let chosenAid = null;
let wait = { for: null };

export function toggleAid(aid) {
  chosenAid = chosenAid === aid ? null : aid;
  refresh();
}

export function drawLearn(state) {
  const { game, question, playback, phase } = state;
  const turn = lastTurn(state);
  const thinking = question && question.product === null && !playback && phase !== "stopped";
  const hinting = timeTheHint(state, thinking);
  let aid = chosenAid ?? (hinting ? "dots" : null);
  const asked = question?.seat;
  const players = state.players.filter(({ seat }) => turn?.factors[seat] && (!asked || seat === asked));
  // A card that the referee points at needs the picture at full size.
  if (!game.multiplies || state.status.card !== null || (aid === "dots" && !players.length)) aid = null;
  // Side by side, two children's dots would show who wins. Racers have the same sum.
  const onRequest = aid === "dots" && question && players.length > 1 && !game.race;
  const request = (seat) => {
    wait.requested = seat;
    if (thinking) reportHelp(question.turn, seat);
    refresh();
  };

  setHelp(thinking && aid && !onRequest ? { seat: asked } : null);
  byId("centre").classList.toggle("crowded", Boolean(aid));
  byId("learn").dataset.aid = aid;
  const names = players.map(({ name }) => name);
  redraw(byId("learn"), [aid, turn?.id, turn?.factors, turn?.revealed, names, wait.requested], () => {
    if (onRequest) return dotsOnRequest(players, turn, wait.requested, request);
    if (aid === "dots") return dotArrays(players, turn);
    return aid && chart(turn?.revealed ? Object.entries(turn.factors) : []);
  });
}

/** Whether the wait has run long. */
function timeTheHint({ game, question, held }, thinking) {
  // In a race nobody gets help until it is their answer.
  const due = thinking && !held && (question.seat || !game.race);
  const key = JSON.stringify([game.id, question?.turn, question?.seat, Boolean(due)]);
  if (key !== wait.for) {
    clearTimeout(wait.timer);
    const runLong = () => {
      // Behind a dialog the child has not had the time.
      if (topDialog()) wait.timer = setTimeout(runLong, HINT_AFTER_MS);
      else wait.long = true;
      refresh();
    };
    wait = { for: key, timer: due && setTimeout(runLong, HINT_AFTER_MS) };
  }
  return wait.long;
}
