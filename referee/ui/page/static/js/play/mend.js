// After a miss: a way to work it out, the answer, and the invitation to say it.

import { choose } from "../core/confirm.js";
import { button, row } from "../core/controls.js";
import { h } from "../core/dom.js";
import { playerAt, send, state } from "../core/state.js";
import { t } from "../core/text.js";

/** @param {Referee.Mend} mend */
export function mending(mend) {
  return [
    h(
      "div.mend",
      { "data-seat": mend.seat, lang: mend.language },
      h("p.way", mend.way),
      h("p.equation", mend.equation),
      h("p", mend.message),
    ),
    row(
      button(t("page_practice.mend.go_on"), () => send("move_on"), {
        kind: "primary",
        symbol: "tick",
        key: "Space",
      }),
      mend.disputable && button(t("page_practice.mend.dispute"), () => dispute(mend), { kind: "small" }),
    ),
  ];
}

/** @param {Referee.Mend} mend */
async function dispute({ turn, seat, equation }) {
  const { name } = playerAt(state, seat);
  const answer = await choose(t("page_practice.dispute.title", { name }), equation, [
    { label: t("page_practice.dispute.yes"), value: { right: true }, primary: true },
    { label: t("page_practice.dispute.unsure"), note: t("page_practice.dispute.neither"), value: {} },
  ]);
  if (answer) send("dispute", { turn, seat, ...answer });
}
