// A warm-up, a rematch or the quiz: sums with no cards.

import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { lastTurn, send } from "../core/state.js";
import { t } from "../core/text.js";
import { verdict, words } from "./words.js";

/**
 * The turn that the panels and the help show. A drill's question passes for one.
 * @param {Referee.State} state
 */
export function turnInView(state) {
  const { drill, question, mend } = state;
  if (!drill) return lastTurn(state);
  const asked = mend ?? question;
  const [factors, products] = asked?.seat
    ? [{ [asked.seat]: asked.factors }, { [asked.seat]: asked.product }]
    : [{}, {}];
  return { id: asked?.turn, factors, hands: {}, products, unknown: [], excused: [], revealed: false };
}

/**
 * @param {Referee.DrillState} drill
 * @param {Referee.State} state
 */
export function drillBanner({ title, answered, total, result }, { question, feedback, mend }) {
  const number = answered + Number(!mend);
  const place = total
    ? t("page_practice.drill.counted", { title, number, total })
    : t("page_practice.drill.open", { title, number });
  if (result && !mend) {
    const done = button(t("page.ok"), () => send("move_on"), { kind: ["primary", "big"], key: "Space" });
    return h("div.banner.drill", icon("star"), words(result), done);
  }
  const headline = mend ? t("page_practice.mend.title") : question?.message;
  return h(
    "div.banner.asking.drill",
    words(headline, [h("span.progress", place), feedback?.right && verdict(feedback)]),
    button(t("page_practice.drill.skip"), () => send("skip"), { kind: "small" }),
  );
}

/**
 * Turning cards instead is all that it takes to say no.
 * @param {Referee.State} state
 */
export const drillOffer = ({ drill_on_offer: kind }) =>
  kind &&
  button(t(`page_practice.offer.${kind}`), () => send("drill", { kind }), {
    kind: "primary",
    symbol: "think",
  });
