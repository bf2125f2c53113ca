// Leaves this table for a class, which the same program then serves at the same address.

import { button, labelled, row, select } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, range } from "../core/dom.js";
import { request } from "../core/state.js";
import { t } from "../core/text.js";
import { fateOfGame } from "./leaving.js";

const MOST_TABLES = 12;
const RETRY_MS = 300;

export function openRunClass() {
  const dialog = openDialog(t("page.menu.class"), { anyGame: true });
  let tables = 6;
  const counts = range(MOST_TABLES, 1).map((count) => [count, String(count)]);
  /** @param {number} count */
  const pick = (count) => {
    tables = count;
  };
  dialog.show(
    h("p", t("page_class.begin.about")),
    row(
      labelled(t("page_class.begin.tables"), select(counts, tables, pick)),
      button(t("page_class.begin.start"), () => begin(tables), { kind: "primary", symbol: "people" }),
    ),
    fateOfGame() && h("p.note", fateOfGame()),
  );
}

/** @param {number} tables */
async function begin(tables) {
  /** @type {{ query: string } | null} */
  const answer = await request("/class", { tables });
  if (!answer) return;
  // Only a class has a table 1, and it turns this tab away until it has shown the teacher's token.
  const isUp = async () => [200, 403].includes((await fetch("/table/1/").catch(() => null))?.status ?? 0);
  while (!(await isUp())) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  location.assign(`/${answer.query}`);
}
