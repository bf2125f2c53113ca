// The middle of the page can show the chart or the dots. The dots also come by themselves, as a hint.

import { byId, h, redraw, topDialog } from "../core/dom.js";
import { refresh, state } from "../core/state.js";
import { chart } from "./chart.js";
import { dotArrays, dotsOnRequest } from "./dots.js";
import { turnInView } from "./drill.js";
import { reportHelp, setHelp } from "./replies.js";

/** What a person asked to see: "chart", "dots" or null. */
export let chosenAid = null;
let wait = { for: null };
let askedBy = null; // the go for which a child asked for the dots, so that the next child keeps their star

export function toggleAid(aid) {
  chosenAid = chosenAid === aid ? null : aid;
  askedBy = chosenAid === "dots" && state.question?.seat ? go(state) : null;
  refresh();
}

const go = ({ game, question, mend }) => JSON.stringify([game.id, question?.turn, question?.seat, Boolean(mend)]);

export const isSecondTry = ({ question, feedback }) =>
  Boolean(feedback) && feedback.turn === question?.turn && feedback.seat === question.seat && !feedback.right;

export function drawLearn(state) {
  const { game, question, playback, phase, mend } = state;
  if (askedBy && askedBy !== go(state)) [chosenAid, askedBy] = [null, null];
  const turn = turnInView(state);
  const thinking = question && question.product === null && !mend && !playback && phase !== "stopped";
  const hinting = timeTheHint(state, thinking) || (thinking && isSecondTry(state));
  let aid = chosenAid ?? (hinting ? "dots" : null);
  const asked = question?.seat;
  const players = state.players.filter(({ seat }) => turn?.factors[seat] && (!asked || seat === asked));
  // A card that the referee points at needs the picture at full size.
  if (!game.multiplies || mend || state.status.card !== null || (aid === "dots" && !players.length)) aid = null;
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
  const way = thinking && asked && question.hint;
  const adding = !game.has_chart && state.drill?.kind !== "quiz";
  const names = players.map(({ name }) => name);
  redraw(byId("learn"), [aid, turn?.id, turn?.factors, turn?.revealed, names, wait.requested, way], () => {
    if (onRequest) return dotsOnRequest(players, turn, adding, wait.requested, request);
    if (aid === "dots") return [way && h("p.way", way), dotArrays(players, turn, adding)];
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
      if (topDialog()) wait.timer = setTimeout(runLong, question.hint_after * 1000);
      else wait.long = true;
      refresh();
    };
    wait = { for: key, timer: due && setTimeout(runLong, question.hint_after * 1000) };
  }
  return wait.long;
}
