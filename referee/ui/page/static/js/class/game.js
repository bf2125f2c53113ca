// The game and its time, for every table or for one.

import { confirm } from "../core/confirm.js";
import { button, checkbox, labelled, row, select } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { ANSWER_MODES, DECKS, OPTIONS } from "../dialogs/settings.js";
import { board, order } from "./board.js";

/** @type {Record<string, { label: string, choices?: unknown[][], usual?: number, standardOnly?: boolean }>} */
const options = OPTIONS;
/** @type {Record<string, { label: string }>} */
const modes = ANSWER_MODES;
/** @type {Record<string, string>} */
const decks = DECKS;

export function openGame() {
  const dialog = openDialog(t("page_class.game.title"), { wide: true, anyGame: true });
  /** @type {number | null} */
  let table = null;
  /** @type {Record<string, unknown>} */
  let draft = {};
  const chosenTables = () => board.tables.filter(({ number }) => table === null || number === table);
  const game = () => board.games.find(({ name }) => name === draft.game) ?? board.games[0];
  const offered = () =>
    game().options.filter((key) => !(draft.deck === "printed" && options[key].standardOnly));

  /** @param {number | null} number */
  function chooseTable(number) {
    table = number;
    draft = { ...chosenTables()[0].settings };
    draw();
  }

  /** @param {string} key @param {string} label @param {unknown[][]} [choices] none for a tick box */
  function field(key, label, choices) {
    /** @param {unknown} value */
    const set = (value) => {
      draft[key] = value;
      draw();
    };
    if (!choices) return checkbox(label, draft[key], set);
    const listed = choices.some(([value]) => value === draft[key]); // a flag may have set another
    const all = listed ? choices : [...choices, [draft[key], String(draft[key])]];
    return labelled(label, select(all, draft[key], set, { "data-id": key }));
  }

  async function save() {
    const keys = ["game", "deck", "answers", ...offered()];
    const settings = Object.fromEntries(keys.map((key) => [key, draft[key]]));
    const restarts = chosenTables().some(({ turn, phase, settings: old }) => {
      const differs = Object.entries(old).some(
        ([key, was]) => key !== "answers" && key in settings && settings[key] !== was,
      );
      return differs && turn > 0 && phase !== "over";
    });
    const question = {
      title: t("page_class.start.title"),
      message: t("page_class.start.kept"),
      yes: t("page.save"),
    };
    if (restarts && !(await confirm(question))) return;
    if (await order("settings", { settings, table })) dialog.close();
  }

  function draw() {
    const { summary } = game();
    // A classroom is loud, so listening is turned on for one table at a time.
    const answers = game().answers.filter((mode) => mode !== "listen" || table !== null);
    if (draft.answers === "listen" && table === null) draft.answers = "aloud";
    if (!answers.includes(String(draft.answers))) [draft.answers] = answers;
    for (const key of offered()) draft[key] ??= options[key].usual ?? null;
    const tables = board.tables.map(({ number }) => [number, t("page_class.table", { number })]);
    const whose = select([[null, t("page_class.game.all")], ...tables], table, chooseTable, {
      "data-id": "for",
    });
    dialog.show(
      h(
        "div.fields",
        labelled(t("page_class.game.for"), whose),
        field(
          "game",
          t("page.settings.game"),
          board.games.map(({ name, title }) => [name, title]),
        ),
        field(
          "deck",
          t("page.settings.deck"),
          board.decks.map((deck) => [deck, decks[deck] ?? deck]),
        ),
      ),
      h("p.note", summary),
      h(
        "div.fields",
        answers.length > 1 &&
          field(
            "answers",
            t("page.settings.answers"),
            answers.map((mode) => [mode, modes[mode].label]),
          ),
        offered().map((key) => field(key, options[key].label, options[key].choices)),
      ),
      draft.answers === "listen" && h("p.note", t("page_hearing.in_class")),
      row(button(t("page.save"), save, { kind: "primary", symbol: "tick" })),
    );
  }
  chooseTable(null);
}
