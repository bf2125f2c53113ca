// This screen's language, sounds and motion.

import { isOn, turn } from "../core/comfort.js";
import { checkbox, labelled, select } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { language, languages, t } from "../core/text.js";

const A_YEAR = 365 * 24 * 3600;

export function openComfort() {
  const dialog = openDialog(t("page_practice.comfort.title"), { anyGame: true });
  /** @param {import("../core/comfort.js").Effect} effect */
  const box = (effect) =>
    checkbox(t(`page_practice.comfort.${effect}`), isOn(effect), (/** @type {boolean} */ on) =>
      turn(effect, on),
    );
  dialog.show(
    labelled(t("page_practice.comfort.language"), select(Object.entries(languages), language, speak)),
    language !== "en" && h("p.note", t("page_practice.comfort.translated")),
    box("chimes"),
    box("motion"),
  );
}

/** @param {string} chosen */
function speak(chosen) {
  // biome-ignore lint/suspicious/noDocumentCookie: older Safari has no Cookie Store
  document.cookie = `referee-language=${chosen}; path=/; max-age=${A_YEAR}; samesite=strict`;
  location.reload();
}
