// Who is playing.

import { button, labelled, row, textBox } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { state } from "../core/state.js";
import { t } from "../core/text.js";
import { toast } from "../core/toast.js";
import { fateOfGame, mayLeaveGame } from "./leaving.js";
import { currentNames, saveNames, takeBackButton } from "./renaming.js";

const SEAT_LABELS = {
  left: t("page.names.seat.left"),
  top: t("page.names.seat.top"),
  right: t("page.names.seat.right"),
  bottom: t("page.names.seat.bottom"),
};

const USUAL_SEATS = {
  1: ["bottom"],
  2: ["left", "right"],
  3: ["left", "top", "right"],
  4: Object.keys(SEAT_LABELS),
};

/** A box for each seat's name. What is typed goes into `names`, which has nothing for the other seats. */
export function nameBoxes(names, count = state.players.length) {
  const seats = count === state.players.length ? state.players.map(({ seat }) => seat) : USUAL_SEATS[count];
  const box = (seat, index) =>
    labelled(
      h("span.name-tag", { "data-seat": seat }, icon(seat), SEAT_LABELS[seat]),
      textBox(names[index] ?? currentNames()[index], (name) => (names[index] = name), {
        placeholder: t("page.names.placeholder"),
        "data-id": seat,
      }),
    );
  return h("div.fields", seats.map(box));
}

/** A form that Enter submits. */
export function form(onsubmit, ...children) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit();
  };
  return h("form", { onsubmit: submit }, children);
}

export function openNames() {
  const dialog = openDialog(t("page.names.title"));
  const names = state.players.map(() => undefined);
  const save = button(t("page.save"), null, { type: "submit", kind: "primary" });
  const takeBack = takeBackButton(state.former_names, dialog);
  dialog.show(form(() => saveNames(dialog, names), nameBoxes(names), row(save, takeBack)));
  dialog.focus("input");
}

export function openNextGroup() {
  const dialog = openDialog(t("page.menu.next_group"));
  const [fewest, most] = state.games.find((game) => game.name === state.settings.game).players;
  const known = [...new Set([...state.known_names, ...currentNames().filter(Boolean)])];
  let picked = [];
  let newcomer = "";

  /** Gives whether there was room. */
  function toggle(name) {
    const full = picked.length === most && !picked.includes(name);
    if (full) toast(t("page.group.full", { count: most }));
    else picked = picked.includes(name) ? picked.filter((other) => other !== name) : [...picked, name];
    draw();
    return !full;
  }

  function add() {
    const names = newcomer.split(/[,;，、]/).map((name) => name.trim()).filter(Boolean);
    newcomer = "";
    for (const name of names) if (!known.includes(name)) known.push(name);
    const seated = names.every((name) => picked.includes(name) || toggle(name));
    draw();
    return seated;
  }

  // A name that is typed but not yet added is meant too.
  async function start() {
    if (!add()) return;
    if (picked.length < fewest) toast(t("page.group.too_few", { count: fewest }));
    else if (await mayLeaveGame()) dialog.finish("new_game", { names: picked });
  }

  function draw() {
    const chip = (name) => {
      const place = picked.indexOf(name) + 1;
      return button(
        [h("span.place", { "aria-hidden": "true" }, place || "+"), h("bdi", name)],
        () => toggle(name),
        {
          pressed: place > 0,
          "data-id": `name ${name}`,
        },
      );
    };
    const box = textBox(newcomer, (name) => (newcomer = name), { "data-id": "newcomer" });
    dialog.show(
      h("p", t("page.group.how")),
      row(known.map(chip)),
      form(
        add,
        row(labelled(t("page.group.newcomer"), box), button(t("page.group.add"), null, { type: "submit" })),
      ),
      row(button(t("page.group.start"), start, { kind: "primary", symbol: "play" })),
      fateOfGame() && h("p.note", fateOfGame()),
    );
  }
  draw();
}
