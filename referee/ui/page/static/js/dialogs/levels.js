// Each child's tables, time, way of answering and language. A change is saved at once.

import { button, labelled, row, select } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, range } from "../core/dom.js";
import { request, state } from "../core/state.js";
import { languages, t } from "../core/text.js";
import { openNames } from "./group.js";

/** @typedef {{ tables: number[], seconds: number | null, answers: string | null, language: string | null }} Level */
/** @typedef {{ name: string, level: Level }} Child */

const USUAL_SECONDS = 5;

export async function openLevels() {
  /** @type {{ children: Child[] } | null} */
  const known = await request("/levels");
  if (!known) return;
  if (!known.children.length) return openNames();
  const dialog = openDialog(t("page_practice.levels.title"), { wide: true, anyGame: true });
  let saving = Promise.resolve();

  /** @param {Child} child */
  function draw(child) {
    const { name, level } = child;
    /** @param {Partial<Level>} change */
    function set(change) {
      const wanted = { ...level, ...change };
      child.level = wanted;
      draw(child);
      saving = saving.then(async () => {
        if (!(await request("/levels/save", { name, level: wanted }))) dialog.close();
      });
    }
    /** @param {Child} each */
    const tab = (each) => button(h("bdi", each.name), () => draw(each), { pressed: each === child });
    const seat = state.players.find((player) => player.named && player.name === name)?.seat;
    const quiz = seat && (!state.turns.length || state.ending);
    dialog.show(
      row(known?.children.map(tab)),
      h("h3", t("page_practice.levels.tables", { name })),
      tableButtons(level.tables, (tables) => set({ tables })),
      h("p.note", t("page_practice.levels.tables_note")),
      h("div.fields", choices(level, set)),
      row(
        quiz &&
          button(t("page_practice.levels.quiz"), () => dialog.finish("drill", { kind: "quiz", seat }), {
            symbol: "think",
          }),
        button(t("page.ok"), dialog.close, { kind: "primary" }),
      ),
      h("p.note", t(quiz ? "page_practice.levels.quiz_note" : "page_practice.levels.no_quiz")),
    );
  }
  draw(known.children[0]);
}

/**
 * @param {number[]} tables
 * @param {(tables: number[]) => void} onchange
 */
function tableButtons(tables, onchange) {
  const all = range(12, 1);
  const toggle = (/** @type {number} */ table) => {
    const now = all.filter((each) => tables.includes(each) !== (each === table));
    return button(String(table), () => now.length && onchange(now), { pressed: tables.includes(table) });
  };
  const first = button(t("page_practice.levels.first"), () => onchange([1, 2, 5, 10]), { kind: "small" });
  const every = button(t("page_practice.levels.all"), () => onchange(all), { kind: "small" });
  return [h("div.times-tables", all.map(toggle)), row(first, every)];
}

/**
 * @param {Level} level
 * @param {(change: Partial<Level>) => void} set
 */
function choices(level, set) {
  const asTable = [null, t("page_practice.levels.as_table")];
  const times = [...new Set([3, USUAL_SECONDS, 8, 12, 20, level.seconds ?? USUAL_SECONDS])];
  const lists = {
    seconds: times.map((count) => [
      count === USUAL_SECONDS ? null : count,
      t("page.settings.seconds", { count }),
    ]),
    answers: [asTable, ...["aloud", "type"].map((mode) => [mode, t(`page_practice.levels.${mode}`)])],
    language: [asTable, ...Object.entries(languages)],
  };
  const keys = /** @type {(keyof typeof lists)[]} */ (Object.keys(lists));
  return keys.map((key) =>
    labelled(
      t(`page_practice.levels.${key}`),
      select(lists[key], level[key], (/** @type {unknown} */ value) => set({ [key]: value }), {
        "data-id": key,
      }),
    ),
  );
}
