// The children's own menu.

import { button } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { state } from "../core/state.js";
import { t } from "../core/text.js";
import { helpTools } from "../play/tools.js";

export function openHelp() {
  const dialog = openDialog(t("page_practice.help.title"));
  const tiles = helpTools(state).map(({ label, symbol, key, action }) => {
    const choose = () => {
      dialog.close();
      action();
    };
    return button(label, choose, { symbol, key });
  });
  const summary = state.games.find(({ name }) => name === state.settings.game)?.summary;
  dialog.show(h("p", summary), h("div.tiles", tiles), h("p.note", t("page_practice.help.wrong_card")));
}
