// Every saved game in one file: saving it, and opening those that were saved on other devices.

import { button, download, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { request } from "../core/state.js";
import { t } from "../core/text.js";

/** @param {() => unknown} [onOpened] called after files have been opened */
export function openGamesFile(onOpened) {
  const dialog = openDialog(t("page_games_file.title"), { anyGame: true });
  const results = h("div.stack", { role: "status" });
  const picker = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    hidden: true,
  });
  picker.onchange = async () => {
    for (const file of [...(picker.files ?? [])]) {
      const taken = await request(`/games/open?${new URLSearchParams({ name: file.name })}`, file);
      if (taken) results.append(h("p", taken.message));
    }
    picker.value = "";
    onOpened?.();
  };
  dialog.show(
    h("p", t("page_games_file.note")),
    row(
      download(t("page_games_file.save"), "/download/games.json"),
      button(t("page_games_file.open"), () => picker.click(), { symbol: "list" }),
      picker,
    ),
    results,
  );
}
