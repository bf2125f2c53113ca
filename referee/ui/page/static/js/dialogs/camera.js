// Check the camera: advice in plain words, the other cameras, and the overrides.

import { button, labelled, row, textBox } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { fill, h, redraw, withCode } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { livePicture } from "../core/pictures.js";
import { onState, request, send, state } from "../core/state.js";
import { t } from "../core/text.js";
import { form } from "./group.js";
import { box, overrides } from "./overrides.js";

const CHECK_EVERY_MS = 1000;

export function openCameraCheck() {
  const dialog = openDialog(t("page_dialogs.camera.title"), { wide: true, anyGame: true });
  const picture = livePicture();
  const trouble = h("div");
  const advice = h("div.stack", { role: "status" }, line("eye", t("page_dialogs.camera.looking")));
  const { controls, prompt, follow } = overrides(picture.layer);
  picture.layer.append(trouble);
  dialog.onClose(picture.stop);
  dialog.holdGame();
  dialog.show(
    h(
      "div.columns",
      h(
        "div",
        h("div.picture-room", picture.element),
        prompt,
        advice,
        h("p.note", t("page_dialogs.camera.not_scored")),
      ),
      h("div", h("h3", t("page_dialogs.camera.heading")), cameras(dialog), controls),
    ),
  );

  let result; // undefined until the first check is answered
  function drawVerdict() {
    const facts = [result?.advice.map(({ message }) => message), result?.read, state.status, refusals(state)];
    if (result !== undefined) redraw(advice, facts, () => verdict(result));
  }
  dialog.onClose(onState(drawVerdict));

  async function check(first = false) {
    if (!dialog.isOpen()) return;
    result = await request("/camera/check", { first }, { quiet: true });
    drawVerdict();
    if (result) follow(result.profile);
    const places = result?.advice.map(({ where }) => where).filter(Boolean) ?? [];
    fill(
      trouble,
      places.map((where) =>
        box(where.map((pixels, side) => pixels / result.size[side % 2])),
      ),
    );
    setTimeout(() => check(), CHECK_EVERY_MS);
  }
  check(true);
}

const line = (symbol, words, kind) =>
  h("p.advice", { class: kind }, icon(symbol), h("span", withCode(words)));

const refusals = (state) => state.notices.filter(({ topic }) => topic === "camera");

function verdict(result) {
  if (["camera_lost", "starting"].includes(state.status.kind)) return line("camera", state.status.message);
  if (!result) return line("camera", t("page_dialogs.camera.no_picture"));
  const count = result.read;
  if (!result.advice.length && !refusals(state).length)
    return line("tick", t("page_dialogs.camera.good", { count }), "good");
  return [
    result.advice.map(({ message }) => line("warning", message)),
    count > 0 && h("p", t("page_dialogs.camera.reads", { count })),
  ];
}

function cameras(dialog) {
  const list = h("div.row", h("p.note", t("page_dialogs.camera.searching")));
  const refused = h("div.stack", { role: "alert" });
  let address = "";

  const refusal = ({ id, message }) => [
    line("warning", message),
    row(button(t("page_dialogs.camera.keep"), () => send("dismiss", { notice: id }), { kind: "small" })),
  ];
  const drawRefusals = (state) => redraw(refused, refusals(state), () => refusals(state).map(refusal));
  drawRefusals(state);
  dialog.onClose(onState(drawRefusals));

  const choose = (camera) => send("settings", { settings: { camera } });
  let listed = state.settings.camera;
  dialog.onClose(onState(() => listed === (listed = state.settings.camera) || look()));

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
      row(
        labelled(t("page_dialogs.camera.address"), stream),
        button(t("page_dialogs.camera.use"), null, { type: "submit" }),
      ),
    ),
    refused,
  ];
}
