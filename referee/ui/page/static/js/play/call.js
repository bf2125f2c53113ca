// The banner: who takes the cards, or war.

import { button } from "../core/controls.js";
import { byId, h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { lastTurn, send } from "../core/state.js";
import { t } from "../core/text.js";
import { enterTurn } from "../dialogs/corrections.js";
import { backs } from "./cards.js";
import { drillBanner } from "./drill.js";
import { ending } from "./ending.js";
import { welcome } from "./welcome.js";
import { verdict, words } from "./words.js";

export function drawCall(state) {
  const turn = lastTurn(state);
  const { game, settings, question, feedback, war, players, drill, mend } = state;
  const news = [players.map(({ reward }) => reward), state.goal, state.series, state.drill_on_offer];
  const drilling = drill && [drill, question?.message, feedback];
  const facts = state.ending
    ? [state.ending, state.can_play_on, turn?.call, feedback, news]
    : turn
      ? [turn.id, turn.call, turn.winner, question?.message, feedback, war]
      : [game.deal, game.title, settings.answers, state.games, state.answers_chosen, news];
  redraw(byId("call"), [drilling ?? facts, Boolean(mend), players.length, state.phase === "stopped"], () => {
    if (drill) return drillBanner(drill, state);
    if (state.ending) return ending(state);
    if (!turn)
      return state.playback
        ? banner("plain", icon("eye"), words(t("page.call.watching_recording")))
        : welcome(state);
    if (question && mend) return banner("asking", icon("think"), words(t("page_practice.mend.title")));
    if (question) return asking(turn, question, feedback);
    if (turn.missed) return missed(turn);
    return war ? atWar(war, turn, feedback) : settled(turn, feedback, players.length);
  });
}

const banner = (kind, ...children) => h("div.banner", { class: kind }, children);

function asking(turn, question, feedback) {
  if (question.mode === "think")
    return banner("asking", icon("think"), words(turn.call, t("page.call.say_aloud")));
  return banner("asking", icon("think"), words(question.message, verdict(feedback)));
}

function missed(turn) {
  return banner(
    "plain",
    icon("question"),
    words(turn.call),
    button(t("page.call.enter_missed"), () => enterTurn(turn), { kind: "primary", symbol: "pencil" }),
    button(t("page.call.leave_out"), () => send("remove", { turn: turn.id })),
  );
}

function atWar({ stake, depth, down }, turn, feedback) {
  const title =
    [t("page.war.first"), t("page.war.second"), t("page.war.third")][depth - 1] ??
    t("page.war.later", { depth });
  const first = down ? t("page.war.face_down", { count: down }) : t("page.war.turn_again");
  return banner(
    "war",
    h("p.shout", { class: depth > 1 && "again" }, icon("bolt"), title, icon("bolt")),
    h(
      "div.stake",
      backs(stake, 16),
      words(t("page.war.stake", { count: stake }), turn.outcome === "war" ? first : turn.call),
    ),
    verdict(feedback),
  );
}

function settled(turn, feedback, seats) {
  const text = words(turn.call, verdict(feedback));
  if (!turn.winner) return banner("plain", text);
  const arrow = seats > 1 && h("span.arrow", icon("arrow"));
  return h("div.banner.won", { "data-seat": turn.winner }, arrow, icon("crown"), text);
}
