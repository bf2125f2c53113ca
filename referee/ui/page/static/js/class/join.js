// Joining a table by its short code.

import { button, labelled, row, textBox } from "../core/controls.js";
import { byId, fill, h } from "../core/dom.js";
import { request } from "../core/state.js";
import { t } from "../core/text.js";

const box = textBox("", () => {}, { autocapitalize: "characters", spellcheck: "false", required: true });

/** @param {Event} event */
async function join(event) {
  event.preventDefault();
  /** @type {{ url: string } | null} */
  const table = await request("/join", { code: box.value });
  if (table) location.assign(table.url);
}

const submit = button(t("page_class.join.go"), null, { type: "submit", kind: "primary" });
fill(byId("join"), h("form", { onsubmit: join }, row(labelled(t("page_class.join.code"), box), submit)));
box.focus();
