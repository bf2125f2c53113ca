// The banner: who takes the cards, or war.

import { button } from "../core/controls.js";
import { byId, h, plural, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { lastTurn, send } from "../core/state.js";
import { enterTurn } from "../dialogs/corrections.js";
import { backs } from "./cards.js";
import { ending } from "./ending.js";
import { welcome } from "./welcome.js";
import { words } from "./words.js";

export function drawCall(state) {
  const turn = lastTurn(state);
  const { game, settings, question, feedback, war, players } = state;
  const facts = state.ending
    ? [state.ending, state.can_play_on, turn?.call]
    : turn
      ? [turn.id, turn.call, turn.winner, question?.message, feedback, war]
      : [game.deal, game.title, settings.answers, state.choices.games];
  redraw(byId("call"), [facts, players.length, state.phase === "stopped"], () => {
    if (state.ending) return ending(state);
    if (!turn)
      return state.playback ? banner("plain", icon("eye"), words("Watching the recording")) : welcome(state);
    if (question) return asking(turn, question, feedback);
    if (turn.missed) return missed(turn);
    return war ? atWar(war, turn) : settled(turn, feedback, players.length);
  });
}

const banner = (kind, ...children) => h("div.banner", { class: kind }, children);

function verdict(feedback) {
  return (
    feedback &&
    h(
      "span.verdict",
      { class: feedback.right && "right" },
      icon(feedback.right ? "tick" : "cross"),
      feedback.message,
    )
  );
}

function asking(turn, question, feedback) {
  if (question.mode === "think")
    return banner("asking", icon("think"), words(turn.call, "Say your answers out loud."));
  return banner("asking", icon("think"), words(question.message, verdict(feedback)));
}

function missed(turn) {
  return banner(
    "plain",
    icon("question"),
    words(turn.call),
    button("Enter it", () => enterTurn(turn), { kind: "primary", symbol: "pencil" }),
    button("Leave it out", () => send("remove", { turn: turn.id })),
  );
}

function atWar({ stake, depth, down }, turn) {
  const title = ["WAR!", "DOUBLE WAR!", "TRIPLE WAR!"][depth - 1] ?? `WAR NUMBER ${depth}!`;
  const first = down
    ? `${plural(down, "card")} face down, then turn again`
    : "Leave them there and turn again";
  return banner(
    "war",
    h("p.shout", { class: depth > 1 && "again" }, icon("bolt"), title, icon("bolt")),
    h(
      "div.stake",
      backs(stake, 16),
      words(`${plural(stake, "card")} at stake`, turn.outcome === "war" ? first : turn.call),
    ),
  );
}

function settled(turn, feedback, seats) {
  const text = words(turn.call, verdict(feedback));
  if (!turn.winner) return banner("plain", text);
  const arrow = seats > 1 && h("span.arrow", icon("arrow"));
  return h("div.banner.won", { "data-seat": turn.winner }, arrow, icon("crown"), text);
}
