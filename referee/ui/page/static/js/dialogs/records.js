// Mending whose records are whose: renaming a child, merging two, and giving a game back to its players.

import { confirm } from "../core/confirm.js";
import { button, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { request } from "../core/state.js";
import { t } from "../core/text.js";
import { askNames } from "./naming.js";

/** @typedef {{ id: string, names: string[], seats: string[], message: string }} SavedGame */

const GAMES_AT_A_TIME = 12;

/**
 * @param {string} name
 * @param {string[]} children every name in the reports
 * @param {(name: string) => unknown} onRenamed
 */
export function renameChild(name, children, onRenamed) {
  /** @param {string[]} typed */
  async function save([to]) {
    // Only the referee knows which spellings are one name.
    const found = await request("/reports/named", { name: to });
    if (!found) return false;
    const merging = found.name && found.name !== name;
    if (merging && !(await confirmMerge(name, found.name))) return false;
    const newName = merging ? found.name : to;
    if (!(await request("/reports/rename", { name, to: newName }))) return false;
    await onRenamed(newName);
    return true;
  }
  const box = { label: t("page_dialogs.records.new_name"), name };
  askNames(t("page_dialogs.records.rename_title", { name }), [box], save, {
    note: t("page_dialogs.records.rename_note"),
    suggestions: children.filter((other) => other !== name),
  });
}

/**
 * @param {string} name
 * @param {string} other
 */
const confirmMerge = (name, other) =>
  confirm({
    title: t("page_dialogs.records.merge_title", { name, other }),
    message: t("page_dialogs.records.merge_note", { name, other }),
    yes: t("page_dialogs.records.merge"),
  });

/**
 * @param {string | null} name one child's games, or everybody's
 * @param {string[]} children every name in the reports
 * @param {() => unknown} onChanged called on closing, if a game was given to other players
 */
export async function openSavedGames(name, children, onChanged) {
  const title = name ? t("page_dialogs.records.games_of", { name }) : t("page_dialogs.records.games");
  const dialog = openDialog(title, { anyGame: true });
  let changed = false;
  let shown = GAMES_AT_A_TIME;
  dialog.onClose(() => changed && onChanged());

  /** @param {SavedGame} game */
  function askPlayers({ id, names, seats, message }) {
    const boxes = seats.map((seat, index) => ({ label: t(`common.seat.${seat}`), name: names[index] ?? "" }));
    /** @param {string[]} typed */
    async function save(typed) {
      if (!(await request("/reports/reassign", { id, names: typed }))) return false;
      changed = true;
      await load();
      return true;
    }
    const options = { note: message, suggestions: children, required: false };
    askNames(t("page_dialogs.records.players_title"), boxes, save, options);
  }

  /** @param {SavedGame[]} games */
  function draw(games) {
    const showMore = () => {
      shown += GAMES_AT_A_TIME;
      draw(games);
    };
    const choices = games.slice(0, shown).map((game) => button(game.message, () => askPlayers(game)));
    dialog.show(
      h("p", t("page_dialogs.records.games_note")),
      h("div.saved-games", choices),
      games.length > shown && row(button(t("page_dialogs.records.more"), showMore)),
    );
  }

  async function load() {
    draw((await request("/reports/games", name ? { name } : {}))?.games ?? []);
  }
  await load();
}
