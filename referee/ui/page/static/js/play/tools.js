// What is kept off the children's screen. Each has a place in a menu, and a key that works without it.

import { may } from "../core/roles.js";
import { lastTurn, send } from "../core/state.js";
import { t } from "../core/text.js";
import { caughtOut, enterTurn } from "../dialogs/corrections.js";
import { openHistory } from "../dialogs/history.js";
import { openSettings } from "../dialogs/settings.js";
import { toggleAid } from "./learn.js";

/** @typedef {{ label: string, symbol: string, key: string, action: () => unknown }} Tool */

/**
 * @param {unknown} offered
 * @param {string} label
 * @param {string} symbol
 * @param {string} key
 * @param {() => unknown} action
 * @returns {Tool[]}
 */
const tool = (offered, label, symbol, key, action) => (offered ? [{ label, symbol, key, action }] : []);

/** @param {Referee.State} state */
export function adultTools({ playback, phase, question, redo, edits, held }) {
  // The seats that turn next would give away a hidden tie.
  const enterable = phase !== "over" && !question;
  return [
    ...tool(!playback && may("family"), t("page.bar.set_up"), "sliders", "S", openSettings),
    ...tool(!held, t("page.bar.hold"), "pause", "H", () => send("hold")),
    ...tool(enterable, t("page.bar.enter"), "pencil", "E", () => enterTurn()),
    ...tool(true, t("page.bar.turns"), "list", "T", openHistory),
    ...tool(redo, t("page.bar.redo"), "redo", "R", () => send("redo", { edits })),
  ];
}

/** @param {Referee.State} state */
export function helpTools(state) {
  const { game, players, drill } = state;
  const turn = !drill && lastTurn(state);
  const catchable = game.multiplies && players.length > 1 && turn && !turn.missed;
  return [
    ...tool(game.has_chart, t("page.bar.chart"), "chart", "X", () => toggleAid("chart")),
    ...tool(game.multiplies, t("page.bar.dots"), "dots", "D", () => toggleAid("dots")),
    ...tool(catchable, t("page.bar.caught"), "flag", "C", () => caughtOut()),
  ];
}
