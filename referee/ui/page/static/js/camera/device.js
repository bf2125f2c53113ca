// This device as the camera. What it was chosen to be outlasts a reload, a locked screen and lost Wi-Fi.

import { refresh, state } from "../core/state.js";
import { t } from "../core/text.js";
import { upload } from "../core/upload.js";
import { Tiler } from "./tiles.js";

const RETRY_MS = 500;
const UPLOAD_MS = 4000;
const KEY = `device ${location.pathname}`;

/**
 * @typedef {object} Part what this tab does for its table
 * @property {"camera" | "screen" | "both"} is
 * @property {string} [sender] the referee knows a camera by it
 * @property {string} [camera] which of the device's
 */

/** @type {Part | null} */
export let part = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
/** @type {string | null} why this device's camera cannot be had */
export let failure = null;
export const canBeCamera = Boolean(navigator.mediaDevices?.getUserMedia);

const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
video.className = "awake"; // Safari plays only a video that is on the page
video.ariaHidden = "true";
let running = new AbortController();

/** @typedef {{ about: object, body: BodyInit }} Packed */
/** @typedef {{ next(video: HTMLVideoElement): Packed | Promise<Packed>, forget(): void }} Packing */

/** @type {new () => Packing} */
let Packer = Tiler;

/** For a referee that is not across a network. @param {new () => Packing} Another */
export function packPicturesWith(Another) {
  Packer = Another;
}

/** The picture that this tab is sending, if it is. */
export const ownVideo = () => (video.srcObject && video.readyState >= video.HAVE_CURRENT_DATA ? video : null);

/** @param {Part} chosen */
export function become(chosen) {
  part = chosen;
  sessionStorage.setItem(KEY, JSON.stringify(part));
  if (part.is === "screen") stop();
  refresh();
}

export function stop() {
  running.abort();
  for (const track of tracks()) track.stop();
  video.srcObject = null;
}

/**
 * Gives whether the camera opened. With `take` it replaces any other; without, it gives way to one.
 * @param {{ take?: boolean, camera?: string }} [how]
 */
export async function startCamera({ take = false, camera = take ? undefined : part?.camera } = {}) {
  stop();
  running = new AbortController();
  const { signal } = running;
  const sender = (!take && part?.sender) || Math.random().toString(36).slice(2);
  if (!(await open(camera, signal))) return false;
  become({
    is: part?.is === "camera" ? "camera" : "both",
    sender,
    camera: tracks()[0]?.getSettings().deviceId,
  });
  sendPictures(sender, take, signal);
  return true;
}

export async function cameras() {
  const devices = canBeCamera ? await navigator.mediaDevices.enumerateDevices() : [];
  return devices.filter(({ kind, label }) => kind === "videoinput" && label);
}

const tracks = () => (video.srcObject instanceof MediaStream ? video.srcObject.getTracks() : []);

/** @param {string | undefined} camera @param {AbortSignal} signal */
async function open(camera, signal) {
  const which = camera ? { deviceId: { exact: camera } } : { facingMode: "environment" };
  try {
    const stream = await navigator.mediaDevices.getUserMedia({
      video: { ...which, width: 1280, height: 720 },
    });
    if (signal.aborted) {
      for (const track of stream.getTracks()) track.stop();
      return false;
    }
    video.srcObject = stream;
    document.body.append(video);
    failure = null;
  } catch (error) {
    failure = why(error);
  }
  refresh();
  return !failure;
}

/** @param {unknown} error */
function why(error) {
  if (!canBeCamera) return t("page_camera.failure.insecure");
  const name = error instanceof Error ? error.name : "";
  if (name === "NotAllowedError") return t("page_camera.failure.refused");
  return name === "NotReadableError" ? t("page_camera.failure.busy") : t("page_camera.failure.none");
}

/** One picture is in flight at a time. @param {string} sender @param {boolean} take @param {AbortSignal} signal */
async function sendPictures(sender, take, signal) {
  const packer = new Packer();
  while (!signal.aborted) {
    const wanted = (await isFilming(signal)) && (await sendPicture(packer, { sender, take }));
    if (signal.aborted) return;
    if (wanted === "nothing") return become({ is: "screen" });
    if (wanted === "tiles") take = false;
    else packer.forget();
    if (!wanted) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** A locked screen mutes or ends the camera. The same one is opened again, and never another. @param {AbortSignal} signal */
async function isFilming(signal) {
  const [track] = tracks();
  if (track?.readyState !== "live" && !document.hidden) await open(part?.camera, signal);
  if (video.paused) video.play().catch(() => {});
  const sending = state.phase !== "stopped" && track?.readyState === "live" && !track.muted;
  return sending && !video.paused && Boolean(ownVideo());
}

/** Null if it could not be taken, or did not arrive. @param {Packing} packer @param {object} who @returns {Promise<string | null>} */
async function sendPicture(packer, who) {
  try {
    const { about, body } = await packer.next(video);
    return (await upload("/camera/picture", { ...who, ...about }, body, UPLOAD_MS))?.wanted ?? null;
  } catch {
    return null;
  }
}
