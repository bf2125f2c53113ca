// Check the camera: advice in plain words, the other cameras, and the overrides.

import { canBeCamera, ownVideo } from "../camera/device.js";
import { openPlacing } from "../camera/placing.js";
import { button, labelled, row, textBox } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { fill, h, redraw } from "../core/dom.js";
import { has, may } from "../core/roles.js";
import { onState, request, send, state } from "../core/state.js";
import { t } from "../core/text.js";
import { checkedPicture, line, refusals } from "./checked-picture.js";
import { form } from "./group.js";
import { overrides } from "./overrides.js";

export function openCameraCheck() {
  const dialog = openDialog(t("page_dialogs.camera.title"), { wide: true, anyGame: true });
  const picture = checkedPicture(dialog, ({ profile }) => choices?.follow(profile));
  const choices = may("family") ? overrides(picture.layer) : null;
  const useThis = () => {
    dialog.close();
    openPlacing();
  };
  const thisDevice = ownVideo() ? t("page_camera.place_this") : t("page_camera.use_this");
  dialog.show(
    h(
      "div.columns",
      h("div", picture.element, choices?.prompt, picture.advice, h("p.note", t("page_dialogs.camera.not_scored"))),
      h(
        "div",
        h("h3", t("page_dialogs.camera.heading")),
        choices && has("program") && cameras(dialog),
        canBeCamera && row(button(thisDevice, useThis, { symbol: "camera" })),
        choices?.controls,
      ),
    ),
  );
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
