// Whether this tab is the table's camera, its screen or both, and the choices while there is no camera.

import { choose } from "../core/confirm.js";
import { button } from "../core/controls.js";
import { byId, h, redraw } from "../core/dom.js";
import { extras, has, may } from "../core/roles.js";
import { t } from "../core/text.js";
import { openCameraCheck } from "../dialogs/camera.js";
import { enterTurn } from "../dialogs/corrections.js";
import { openSharing } from "../dialogs/sharing.js";
import { become, canBeCamera, failure, part, startCamera, stop } from "./device.js";
import { openPlacing } from "./placing.js";

let arrived = false;

/** @param {Referee.State} state */
const wantsCamera = ({ settings, status }) =>
  settings.camera === "browser" && ["starting", "camera_lost"].includes(status.kind);

/** @param {Referee.State} state */
export function drawPart(state) {
  if (!arrived) {
    arrived = true;
    arrive(state);
  }
  const stopped = state.phase === "stopped";
  if (stopped) stop();
  const cameraOnly = part?.is === "camera" && !stopped;
  document.body.classList.toggle("camera-only", cameraOnly);
  const stuck = wantsCamera(state) && !stopped && (failure || part?.is === "screen");
  const canEnter = state.phase !== "over" && !state.question;
  const placing = part?.is === "both" && state.phase === "ready" && !state.playback;
  const webcamLost = state.status.kind === "camera_lost" && !wantsCamera(state) && !stopped;
  redraw(byId("camera-choices"), [stuck, webcamLost, cameraOnly, placing, canEnter, state.role], () => {
    if (stuck) return choices(canEnter, state.table !== null);
    if (webcamLost) return useThisDevice();
    if (placing)
      return button(t("page_camera.place_this"), () => openPlacing(), { symbol: "camera", kind: "small" });
    const showGame = () => become({ ...part, is: "both" });
    return cameraOnly && button(t("page_camera.show_game"), showGame, { symbol: "tablet" });
  });
}

/** @param {Referee.State} state */
async function arrive(state) {
  if (state.playback) return;
  if (!part && location.hash === "#screen") become({ is: "screen" });
  const wasCamera = part && part.is !== "screen";
  if (wasCamera ? state.settings.camera === "browser" : !part && wantsCamera(state)) {
    await startCamera();
    return;
  }
  const isNewPhone = !part && canBeCamera && location.protocol === "https:" && state.table === null;
  become({ is: "screen" });
  if (isNewPhone) askPart();
}

async function askPart() {
  const camera = await choose(t("page_camera.part.title"), undefined, [
    {
      label: t("page_camera.part.camera"),
      note: t("page_camera.part.camera_note"),
      value: true,
      primary: true,
    },
    { label: t("page_camera.part.screen"), note: t("page_camera.part.screen_note"), value: false },
  ]);
  if (camera) openPlacing();
}

const useThisDevice = () =>
  canBeCamera && button(t("page_camera.use_this"), () => openPlacing(), { symbol: "camera", kind: "small" });

/** @param {boolean} canEnter @param {boolean} inClass */
const choices = (canEnter, inClass) => [
  failure && h("p", { role: "alert" }, failure),
  useThisDevice(),
  has("sharing") &&
    may("owner") &&
    !inClass &&
    button(t("page.menu.share"), openSharing, { symbol: "tablet", kind: "small" }),
  has("program") && may("family") && button(t("page.watch.cameras"), openCameraCheck, { kind: "small" }),
  canEnter && button(t("page_camera.by_tap"), () => enterTurn(), { symbol: "pencil", kind: "small" }),
  extras.map(
    ({ label, symbol, offered, action }) => offered() && button(label, action, { symbol, kind: "small" }),
  ),
];
