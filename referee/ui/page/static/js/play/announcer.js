// Decides what is said aloud. A laptop tipped at the table hides its screen, so sound alone must do.

import { lastTurn } from "../core/state.js";
import { t } from "../core/text.js";
import { isSpeaking, say } from "../core/voice.js";
import { isSecondTry } from "./learn.js";

// Waits are ordinary, and worth a word only when they drag on. A problem is said as soon as there is quiet.
const PATIENCE_MS = { waiting: 4000, hands: 6000 };
const UNSPOKEN = new Set(["starting", "watching", "asking", "over"]);
const QUIET_POLL_MS = 300;

let before = null;
let wasDrilling = false;
let reminder = null;

export function announce(state, silently) {
  const now = topics(state);
  // A tab that joins a game under way does not repeat its last call.
  const old = before ?? (state.turns.length ? now : {});
  const news = Object.keys(now).filter((topic) => now[topic] && now[topic].key !== old[topic]?.key);
  // An older notice that a dismissal uncovers has been said already.
  if (now.notice?.key < old.notice?.key) news.splice(news.indexOf("notice"), 1);
  const undone = news.includes("redo");
  const words = news.filter((topic) => !((undone || (wasDrilling && !state.drill)) && topic === "feedback")).map((topic) => now[topic]);
  if (words.length && !silently) say(words);
  before = now;
  wasDrilling = Boolean(state.drill);
  if (!silently) remind(state);
}

/** Everything sayable about a state, in the order to say it. Each is said when its key changes. */
function topics(state) {
  const turn = lastTurn(state);
  const { feedback, question, ending, game, resume, mend, drill } = state;
  const round = state.players[0].piles?.round;
  const notice = state.notices[state.notices.length - 1];
  const topic = (words, ...key) => words && { words, key: JSON.stringify([game.id, words, ...key]) };
  const toChild = (about, words, ...key) => words && { ...topic(words, ...key), language: about.language };
  // In `think` the turn's own speech puts the question. Otherwise each child is asked in turn.
  const inTurn = question && question.mode !== "think";
  return {
    resume: topic(resume),
    deal: topic(state.phase === "ready" && !resume && game.deal.join(" ")),
    redo: topic(state.redo && t("page.speech.took_back", { action: state.redo })),
    feedback: toChild(feedback, feedback?.message, feedback?.turn, feedback?.count),
    hint: toChild(question, isSecondTry(state) && question.hint, question?.turn),
    mend: toChild(mend, mend && `${mend.way} ${mend.message}`, mend?.turn, mend?.seat),
    call: topic(!(inTurn && !drill) && turn?.speech, turn?.id),
    question: toChild(question, inTurn && !mend && question.message, question?.turn, question?.tries_left),
    drill: topic(!mend && drill?.result),
    round: topic(round > 1 && !ending && t("page.speech.next_round"), round),
    ending: topic(ending?.message),
    ...Object.fromEntries(
      state.players.map(({ seat, reward }) => [seat, toChild(reward, ending && reward.note)]),
    ),
    outage: topic(state.outage?.message),
    notice: notice && { words: notice.message, key: notice.id },
    stopped: topic(state.phase === "stopped" && t("page.speech.stopped")),
  };
}

function remind({ status, phase }) {
  const words = UNSPOKEN.has(status.kind) || phase === "stopped" ? null : status.message;
  if (words === reminder?.words) return;
  clearTimeout(reminder?.timer);
  reminder = { words };
  if (!words) return;
  const whenQuiet = () =>
    isSpeaking() ? (reminder.timer = setTimeout(whenQuiet, QUIET_POLL_MS)) : say(words);
  reminder.timer = setTimeout(whenQuiet, PATIENCE_MS[status.kind] ?? 0);
}
