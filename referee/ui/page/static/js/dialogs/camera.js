// Check the camera: advice in plain words, the other cameras, and the overrides.

import { button, labelled, row, textBox } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { fill, h, plural, redraw, withCode } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { livePicture } from "../core/pictures.js";
import { request, send, state } from "../core/state.js";
import { form } from "./group.js";
import { box, overrides } from "./overrides.js";

const CHECK_EVERY_MS = 1000;

export function openCameraCheck() {
  const dialog = openDialog("Check the camera", { wide: true, anyGame: true });
  const picture = livePicture();
  const trouble = h("div");
  const advice = h("div.stack", { role: "status" }, line("eye", "Looking…"));
  picture.layer.append(trouble);
  dialog.onClose(picture.stop);
  dialog.holdGame();
  dialog.show(
    h(
      "div.columns",
      h(
        "div",
        h("div.picture-room", picture.element),
        advice,
        h("p.note", "Lay out a few cards, face up. Nothing is scored while this is open."),
      ),
      h("div", h("h3", "Camera"), cameras(), overrides(picture.layer)),
    ),
  );

  async function check(first = false) {
    if (!dialog.isOpen()) return;
    const result = await request("/camera/check", { first }, { quiet: true });
    redraw(advice, [result?.advice.map(({ message }) => message), result?.read, state.status], () =>
      verdict(result),
    );
    const places = result?.advice.map(({ where }) => where).filter(Boolean) ?? [];
    fill(
      trouble,
      places.map((where) =>
        box(where.map((pixels, side) => pixels / (side % 2 ? result.height : result.width))),
      ),
    );
    setTimeout(() => check(), CHECK_EVERY_MS);
  }
  check(true);
}

const line = (symbol, words, kind) =>
  h("p.advice", { class: kind }, icon(symbol), h("span", withCode(words)));

function verdict(result) {
  if (state.status.kind === "camera_lost") return line("camera", state.status.message);
  if (!result) return line("camera", "There is no picture to check. Plug the camera in, or choose another.");
  const count = `It reads ${plural(result.read, "card")}.`;
  if (!result.advice.length) return line("tick", `All good. ${count}`, "good");
  return [result.advice.map(({ message }) => line("warning", message)), result.read > 0 && h("p", count)];
}

function cameras() {
  const list = h("div.row", h("p.note", "Looking for cameras…"));
  let address = "";

  async function choose(camera) {
    if (await send("settings", { settings: { camera } })) look();
  }

  async function look() {
    const found = (await request("/camera/list"))?.cameras ?? [];
    const choice = ({ source, label, preview }) => {
      const inUse = source === state.settings.camera;
      const face = [preview && h("img", { src: preview, alt: "" }), label];
      return button(face, () => inUse || choose(source), { kind: "camera", pressed: inUse });
    };
    fill(list, found.map(choice));
  }
  look();

  const stream = textBox("", (typed) => (address = typed.trim()), {
    placeholder: "http://…",
    inputmode: "url",
    required: true,
  });
  return [
    list,
    form(
      () => choose(address),
      row(labelled("Or a phone's camera app", stream), button("Use it", null, { type: "submit" })),
    ),
  ];
}
