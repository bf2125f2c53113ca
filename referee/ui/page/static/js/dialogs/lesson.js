// Learn my deck: name it, lay out a set, confirm what was understood, and learn.

import { button, labelled, row, select, textBox } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, plural } from "../core/dom.js";
import { livePicture } from "../core/pictures.js";
import { request, state } from "../core/state.js";
import { form } from "./group.js";

const KINDS = [
  ["standard", "Ace to King"],
  ["printed", "Numbers, 1 to 12"],
];

export function openLesson() {
  const dialog = openDialog("Learn my deck", { anyGame: true });
  const picture = livePicture();
  const deck = { name: "", kind: state.settings.deck === "printed" ? "printed" : "standard" };
  let lesson = null;

  dialog.holdGame();
  dialog.onClose(picture.stop);

  const busy = (words) =>
    dialog.show(h("p", { role: "status" }, words), h("progress", { "aria-label": words }));

  async function step(path, body) {
    lesson = (await request(path, body)) ?? lesson;
    if (lesson) layOut();
  }

  function layOut() {
    const file = h("input", {
      type: "file",
      accept: "image/*,.heic",
      hidden: true,
      onchange: () => look("/lesson/photo", file.files[0]),
    });
    const { prompt, sets, replaces } = lesson;
    dialog.show(
      sets > 0 && h("p.advice.good", `${plural(sets, "set")} taken. Learn now, or add another to be surer.`),
      replaces && h("p.advice", "There is a deck of this name already. Learning will replace it."),
      h("p", prompt),
      h("div.picture-room", picture.element),
      row(
        sets > 0 && button("Learn now", learn, { kind: "primary", symbol: "tick" }),
        button("They are laid out", () => look("/lesson/look"), {
          kind: sets === 0 && "primary",
          symbol: "camera",
        }),
        button("Use a photo", () => file.click()),
        file,
      ),
    );
  }

  async function look(path, photo) {
    busy("Looking at the cards…");
    const layout = await request(path, photo);
    if (!layout) return layOut();
    dialog.show(
      h("p.advice", { role: "status" }, layout.problem ?? "Is every card marked with its own rank?"),
      layout.warning && h("p.advice", layout.warning),
      h("img.still", {
        src: layout.picture,
        alt: "The cards, each marked with the rank that it was taken for",
      }),
      row(
        !layout.problem &&
          button("Yes, all right", () => step("/lesson/accept"), { kind: "primary", symbol: "tick" }),
        button("Try again", layOut, { symbol: "again" }),
      ),
    );
  }

  async function learn() {
    busy("Learning. This can take up to a minute.");
    const result = await request("/lesson/finish");
    if (!result) return layOut();
    const play = () => dialog.finish("settings", { settings: { deck: deck.name.trim() } });
    dialog.show(
      h("p.advice", { role: "status" }, result.message),
      row(button("Play with this deck", play, { kind: "primary", symbol: "play" })),
    );
  }

  dialog.show(
    h("p", "If the referee cannot read your cards, show it one of each. Nothing leaves this computer."),
    form(
      () => step("/lesson/start", deck),
      h(
        "div.fields",
        labelled(
          "A name for the deck",
          textBox("", (name) => (deck.name = name), { required: true }),
        ),
        labelled(
          "Its cards are",
          select(KINDS, deck.kind, (kind) => (deck.kind = kind)),
        ),
      ),
      row(button("Start", null, { type: "submit", kind: "primary" })),
    ),
  );
  dialog.focus("input");
}
