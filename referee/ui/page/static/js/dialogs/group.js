// Who is playing.

import { button, labelled, row, textBox } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { state } from "../core/state.js";

const SEAT_LABELS = {
  left: "On the left",
  top: "At the top",
  right: "On the right",
  bottom: "At the bottom",
};

const USUAL_SEATS = {
  1: ["bottom"],
  2: ["left", "right"],
  3: ["left", "top", "right"],
  4: Object.keys(SEAT_LABELS),
};

export const currentNames = () => state.players.map((player) => (player.named ? player.name : ""));

/** A box for each seat's name. Typing changes `names` in place. */
export function nameBoxes(names) {
  const seats =
    names.length === state.players.length ? state.players.map(({ seat }) => seat) : USUAL_SEATS[names.length];
  const box = (seat, index) =>
    labelled(
      h("span.name-tag", { "data-seat": seat }, icon(seat), SEAT_LABELS[seat]),
      textBox(names[index], (name) => (names[index] = name), { placeholder: "Name", "data-id": seat }),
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
  const dialog = openDialog("Who is playing?");
  const names = currentNames();
  const save = button("Save", null, { type: "submit", kind: "primary" });
  dialog.show(form(() => dialog.finish("names", { names }), nameBoxes(names), row(save)));
  dialog.focus("input");
}

export function openNextGroup() {
  const dialog = openDialog("Next group");
  const [fewest, most] = state.choices.games.find((game) => game.name === state.settings.game).players;
  const known = [...new Set([...state.choices.names, ...currentNames().filter(Boolean)])];
  let picked = [];
  let newcomer = "";

  function toggle(name) {
    picked = picked.includes(name)
      ? picked.filter((other) => other !== name)
      : [...picked, name].slice(-most);
    draw();
  }

  function add() {
    const name = newcomer.trim();
    newcomer = "";
    if (!name || picked.includes(name)) return;
    if (!known.includes(name)) known.push(name);
    toggle(name);
  }

  const start = () => dialog.finish("new_game", { names: picked });

  function draw() {
    const chip = (name) => {
      const place = picked.indexOf(name) + 1;
      return button([place > 0 && `${place}. `, h("bdi", name)], () => toggle(name), {
        pressed: place > 0,
        "data-id": `name ${name}`,
      });
    };
    const box = textBox("", (name) => (newcomer = name), { "data-id": "newcomer" });
    dialog.show(
      h("p", "Tap the players in the order that they sit, from the left."),
      row(known.map(chip)),
      form(add, row(labelled("Someone new", box), button("Add", null, { type: "submit" }))),
      row(
        button("Start their game", start, {
          kind: "primary",
          symbol: "play",
          disabled: picked.length < fewest,
        }),
      ),
    );
  }
  draw();
}
