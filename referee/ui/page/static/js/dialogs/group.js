// Who is playing.

import { button, labelled, row, textBox } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { state } from "../core/state.js";
import { t } from "../core/text.js";
import { toast } from "../core/toast.js";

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

export const currentNames = () => state.players.map((player) => (player.named ? player.name : ""));

/** A box for each seat's name. Typing changes `names` in place. */
export function nameBoxes(names, count = names.length) {
  const seats = count === state.players.length ? state.players.map(({ seat }) => seat) : USUAL_SEATS[count];
  const box = (seat, index) =>
    labelled(
      h("span.name-tag", { "data-seat": seat }, icon(seat), SEAT_LABELS[seat]),
      textBox(names[index], (name) => (names[index] = name), {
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
  const names = currentNames();
  const save = button(t("page.save"), null, { type: "submit", kind: "primary" });
  dialog.show(form(() => dialog.finish("names", { names }), nameBoxes(names), row(save)));
  dialog.focus("input");
}

export function openNextGroup() {
  const dialog = openDialog(t("page.menu.next_group"));
  const [fewest, most] = state.choices.games.find((game) => game.name === state.settings.game).players;
  const known = [...new Set([...state.choices.names, ...currentNames().filter(Boolean)])];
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
    const name = newcomer.trim();
    newcomer = "";
    if (name && !known.includes(name)) known.push(name);
    const seated = !name || picked.includes(name) || toggle(name);
    draw();
    return seated;
  }

  // A name that is typed but not yet added is meant too.
  function start() {
    if (!add()) return;
    if (picked.length < fewest) toast(t("page.group.too_few", { count: fewest }));
    else dialog.finish("new_game", { names: picked });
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
      row(
        button(t("page.group.start"), start, {
          kind: "primary",
          symbol: "play",
        }),
      ),
    );
  }
  draw();
}
