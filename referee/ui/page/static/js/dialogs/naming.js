// A dialog that asks for one name or several.

import { labelled, row, textBox } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { form } from "./group.js";

/**
 * It stays open until `save(names)` gives something, so that a refused name can be mended.
 * @param {string} title
 * @param {{ label: string, name: string }[]} boxes
 * @param {(names: string[]) => Promise<unknown>} save
 * @param {{ note?: string, suggestions?: string[], required?: boolean }} [options]
 */
export function askNames(title, boxes, save, { note, suggestions = [], required = true } = {}) {
  const dialog = openDialog(title, { anyGame: true });
  const inputs = boxes.map(({ name }) => textBox(name, () => {}, { required, list: "suggested-names" }));
  const saveButton = h("button.button.primary", { type: "submit" }, t("page.save"));

  async function submit() {
    if (saveButton.ariaDisabled) return;
    saveButton.ariaDisabled = "true"; // `disabled` would take the focus away
    if (await save(inputs.map((input) => input.value.trim()))) dialog.close();
    else saveButton.ariaDisabled = null;
  }

  dialog.show(
    note && h("p", note),
    form(
      submit,
      boxes.map(({ label }, index) => labelled(label, inputs[index])),
      h(
        "datalist",
        { id: "suggested-names" },
        suggestions.map((value) => h("option", { value })),
      ),
      row(saveButton),
    ),
  );
  inputs[0].focus();
  inputs[0].select();
}
