// The roster, who is absent, and who sits at which table.

import { button, labelled, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, redraw } from "../core/dom.js";
import { request } from "../core/state.js";
import { t } from "../core/text.js";
import { board, isRegrouped, onBoard, order } from "./board.js";

/** @typedef {Referee.Orders["place"]["at"]} Place */

export function openPupils() {
  if (!board.roster.length) return openRoster(openPupils);
  const dialog = openDialog(t("page_class.pupils.title"), { wide: true, anyGame: true });
  const body = h("div.stack");
  /** @type {string | null} the pupil who is being moved */
  let picked = null;

  /** @param {string} name */
  function pick(name) {
    picked = picked === name ? null : name;
    draw();
  }

  /** @param {Place} at */
  function move(at) {
    if (picked) order("place", { name: picked, at });
    picked = null;
    draw();
  }

  /** @param {string} title @param {Place} at @param {string[]} names @param {unknown} [more] */
  const place = (title, at, names, more) =>
    h(
      "li",
      button(title, () => move(at), { kind: ["small", picked && "primary"], disabled: !picked }),
      names.map((name) =>
        button(h("bdi", name), () => pick(name), { kind: "small", pressed: name === picked }),
      ),
      more,
    );

  /** @param {number} table */
  const startAlone = (table) =>
    button(t("page_class.pupils.start"), () => order("start", { table }), { kind: "link" });

  function draw() {
    const { roster, absent, tables } = board;
    const groups = tables.map(({ group }) => group);
    const waiting = roster.filter((name) => !absent.includes(name) && !groups.flat().includes(name));
    const late = tables.map((table) => isRegrouped(table) && tables.some(({ turn }) => turn > 0));
    redraw(body, [roster, absent, groups, picked, late], () => [
      row(
        button(t("page_class.pupils.shuffle"), () => order("shuffle"), { symbol: "swap" }),
        button(t("page_class.pupils.rotate"), () => order("rotate"), { symbol: "again" }),
        button(t("page_class.roster.change"), () => openRoster(), { symbol: "pencil" }),
        button(t("page_class.pupils.done"), dialog.close, { symbol: "tick", kind: "primary" }),
      ),
      h("p.note", picked ? t("page_class.pupils.where", { name: picked }) : t("page_class.pupils.how")),
      h(
        "ul.groups",
        tables.map(({ number, group }) =>
          place(t("page_class.table", { number }), number, group, late[number - 1] && startAlone(number)),
        ),
        place(t("page_class.pupils.waiting"), "waiting", waiting),
        place(t("page_class.pupils.absent"), "absent", absent),
      ),
    ]);
  }
  dialog.show(body);
  dialog.onClose(onBoard(draw));
}

/** @param {() => unknown} [then] once there are pupils */
function openRoster(then) {
  const dialog = openDialog(t("page_class.roster.title"), { anyGame: true });
  const before = board.roster.join("\n");
  const box = h("textarea", { rows: 10, spellcheck: "false" }, before);
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt", hidden: true, onchange: read });

  async function read() {
    const found = file.files[0] && (await request("/class/roster", file.files[0]));
    if (found) box.value = found.names.join("\n");
    file.value = "";
  }

  async function save() {
    if (!(await order("roster", { text: box.value }))) return;
    dialog.close();
    if (board.roster.length) then?.();
  }
  dialog.confirmClose(
    () => box.value !== before && { title: t("page_class.roster.discard"), yes: t("page.close") },
  );
  dialog.show(
    labelled(t("page_class.roster.how"), box),
    row(
      button(t("page.save"), save, { kind: "primary", symbol: "tick" }),
      button(t("page_class.roster.open"), () => file.click(), { symbol: "list" }),
      file,
    ),
  );
  box.focus();
}
