// After a game. One child at a time, and only when asked, since the screen may be a projector.

import { button, nameTag, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { playerAt, request, state } from "../core/state.js";
import { t } from "../core/text.js";

export function factList(title, facts) {
  const item = ({ sum, product, why }) =>
    h("li", h("strong", t("page.chart.equation", { sum, product })), why && h("span", why));
  return facts.length > 0 && [h("h3", title), h("ul.facts", facts.map(item))];
}

/** What was not known is kept apart from what only lost: a small product is bad luck. */
export function practice({ practise, unlucky, note }) {
  return [
    factList(t("page_dialogs.facts.practise"), practise),
    factList(t("page_dialogs.facts.unlucky"), unlucky),
    note && h("p.note", note),
  ];
}

export async function openFacts() {
  const report = await request("/reports/game");
  if (!report) return;
  const dialog = openDialog(t("page_dialogs.facts.title"));
  function draw(chosen) {
    const tab = (each) =>
      button(nameTag(playerAt(state, each.seat)), () => draw(each), { pressed: each === chosen });
    dialog.show(
      row(report.players.map(tab)),
      chosen ? practice(chosen) : h("p", t("page_dialogs.facts.choose")),
    );
  }
  draw(null);
}
