// Another name on a seat is either a mended spelling or another child. Only a person knows which, and a
// wrong guess files one child's answers under another's name.

import { choose } from "../core/confirm.js";
import { button } from "../core/controls.js";
import { send, state } from "../core/state.js";
import { allOf, t } from "../core/text.js";
import { toast } from "../core/toast.js";
import { fateOfGame, mayLeaveGame } from "./leaving.js";

/** @typedef {import("../core/dialog.js").Dialog} Dialog */

export const currentNames = () => state.players.map((player) => (player.named ? player.name : ""));

/**
 * Saves the names, with any changed settings, and closes the dialog. `restart` always starts a new game.
 * @param {Dialog} dialog
 * @param {(string | undefined)[]} typed for each seat; undefined if its box was left alone
 * @param {{ settings?: Record<string, unknown>, restart?: boolean }} [more]
 */
export async function saveNames(dialog, typed, { settings = {}, restart = false } = {}) {
  const before = currentNames();
  const names = typed.map((name, index) => name?.trim() ?? before[index] ?? "");
  const sameSeats = names.length === before.length;
  const changed = state.players.filter((_, index) => names[index] !== before[index]);
  const named = changed.length > 0 || !sameSeats ? { names } : {};

  // A new game for nobody in particular mends no name.
  const unclear = sameSeats && changed.some(({ owned }) => owned) && (!restart || names.some(Boolean));
  const meaning = unclear ? await askMeaning(names) : "unasked";
  if (!meaning) return;
  const anew = restart || meaning === "new";
  if (anew && !(await mayLeaveGame())) return;
  if (!dialog.isOpen()) return;
  if (meaning === "mend" && !(await send("names", { names }))) return;

  const saved = anew
    ? await dialog.finish("new_game", { ...named, settings })
    : await dialog.finish("settings", { settings: { ...settings, ...named } });
  if (saved && meaning === "mend" && !anew) toast([t("page.names.mended"), takeBackButton(before)]);
}

/** @param {string[]} names */
function askMeaning(names) {
  const changes = state.players.flatMap(({ name, owned }, index) =>
    owned && name !== names[index] ? [{ old: name, name: names[index] || t("page.names.nobody") }] : [],
  );
  const moves = changes.map((change) => t("page.names.move", change));
  const owners = allOf(changes.map(({ old }) => old));
  return choose(t("page.names.which"), undefined, [
    {
      label: t("page.names.new_players"),
      note: [t("page.names.new_note", { count: changes.length, owners }), fateOfGame()].join(" "),
      value: "new",
    },
    { label: t("page.names.mend", { count: changes.length }), note: moves.join(" "), value: "mend" },
    { label: t("page.cancel"), value: null },
  ]);
}

/**
 * Restores the names from before the last rename, if there were any.
 * @param {string[] | null} names
 * @param {Dialog} [dialog] to close
 */
export function takeBackButton(names, dialog) {
  if (!names?.some(Boolean)) return null;
  const game = state.game.id;
  const label = t("page.names.take_back", { names: allOf(names.filter(Boolean)) });
  return button(label, () => (dialog?.finish ?? send)("names", { game, names }), { symbol: "undo" });
}
