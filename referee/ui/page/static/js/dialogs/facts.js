// After a game. One child at a time, and only when asked, since the screen may be a projector.

import { button, nameTag, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { playerAt, request, state } from "../core/state.js";

export function factList(title, facts) {
  const item = ({ sum, product, why }) => h("li", h("strong", `${sum} = ${product}`), why && h("span", why));
  return facts.length > 0 && [h("h3", title), h("ul.facts", facts.map(item))];
}

/** What was not known is kept apart from what only lost: a small product is bad luck. */
export function practice({ practise, unlucky, note }) {
  return [
    factList("To practise", practise),
    factList("Lost cards by luck, not by a mistake", unlucky),
    note && h("p.note", note),
  ];
}

export async function openFacts() {
  const report = await request("/reports/game");
  if (!report) return;
  const dialog = openDialog("Facts to practise");
  function draw(chosen) {
    const tab = (each) =>
      button(nameTag(playerAt(state, each.seat)), () => draw(each), { pressed: each === chosen });
    dialog.show(
      row(report.players.map(tab)),
      chosen ? practice(chosen) : h("p", "Tap your name to see your facts from this game."),
    );
  }
  draw(null);
}
