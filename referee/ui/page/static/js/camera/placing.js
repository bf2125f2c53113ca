// Placing this device as the camera: a picture of how, and advice on what it sees.

import { button, labelled, row, select } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { fill, h } from "../core/dom.js";
import { has } from "../core/roles.js";
import { t } from "../core/text.js";
import { toast } from "../core/toast.js";
import { checkedPicture } from "../dialogs/checked-picture.js";
import { become, cameras, failure, ownVideo, part, startCamera } from "./device.js";

export async function openPlacing() {
  if (!(ownVideo() || (await useCamera()))) return;
  const dialog = openDialog(t("page_camera.placing.title"), { wide: true, anyGame: true });
  const { element, advice } = checkedPicture(dialog);
  /** @param {"camera" | "both"} is */
  const done = (is) => () => {
    if (part?.is !== "screen") become({ ...part, is });
    dialog.close();
  };
  dialog.show(
    h(
      "div.columns",
      h("div", element, advice, cameraList()),
      h(
        "div",
        h("img.guide", { src: "/static/placing.svg", alt: t("page_camera.placing.picture") }),
        h("p", t("page_camera.placing.how")),
        row(
          button(t("page_camera.placing.both"), done("both"), { kind: "primary", symbol: "tick" }),
          has("sharing") && button(t("page_camera.placing.camera_only"), done("camera")),
        ),
      ),
    ),
  );
}

/** @param {string} [camera] */
async function useCamera(camera) {
  const opened = await startCamera({ take: true, camera });
  if (!opened && failure) toast(failure);
  return opened;
}

function cameraList() {
  const list = h("div");
  cameras().then((found) => {
    const choices = found.map(({ deviceId, label }) => [deviceId, label]);
    fill(
      list,
      found.length > 1 && labelled(t("page_camera.placing.which"), select(choices, part?.camera, useCamera)),
    );
  });
  return list;
}
