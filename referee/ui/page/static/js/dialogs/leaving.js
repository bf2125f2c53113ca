// Leaving the game in play: for a new one, for an unfinished one, or to stop.

import { confirm } from "../core/confirm.js";
import { button } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { request, send, state } from "../core/state.js";
import { t } from "../core/text.js";

const underWay = () => state.turns.length > 0 && !state.ending && !state.playback;

/** What becomes of the game in play if it is left now. There is nothing to say unless it is under way. */
export function fateOfGame() {
  if (!underWay()) return undefined;
  return state.saving ? t("page.leave.kept") : t("page.leave.lost");
}

/** For a dialog whose own button starts another game: it asks again only if this one would be lost. */
export async function mayLeaveGame() {
  if (!underWay() || state.saving) return true;
  return confirm({ title: t("page.leave.title"), message: fateOfGame(), yes: t("page.leave.yes") });
}

export async function newGame() {
  const question = { title: t("page.leave.new_title"), message: fateOfGame(), yes: t("page.menu.new_game") };
  if (!underWay() || (await confirm(question))) send("new_game");
}

export async function quit() {
  const question = { title: t("page.leave.quit_title"), message: fateOfGame(), yes: t("page.menu.quit") };
  if (await confirm(question)) send("quit");
}

export async function openUnfinished() {
  const dialog = openDialog(t("page.menu.unfinished"), { anyGame: true });
  dialog.show(h("progress", { "aria-label": t("page.unfinished.looking") }));
  /** @type {{ games: { id: string, message: string }[] } | null} */
  const found = await request("/games/unfinished");
  if (!found) return dialog.show();
  if (!found.games.length) return dialog.show(h("p", t("page.unfinished.none")));

  /** @param {string} id */
  async function carryOn(id) {
    if ((await mayLeaveGame()) && (await request("/games/resume", { id }))) dialog.close();
  }
  dialog.show(
    h("p", t("page.unfinished.how")),
    h(
      "div.tiles.games",
      found.games.map(({ id, message }) => button(message, () => carryOn(id), { symbol: "play" })),
    ),
  );
}
