// Plays a video to the referee. It waits whenever the referee is behind, so a slow device misses nothing.

import { here, onState, request, state } from "../static/js/core/state.js";
import { Pixels } from "./pixels.js";

const LOOK_S = 0.08; // as referee/io/pacing.py picks a recording's frames
const MOST_AHEAD = 3; // pictures

let playing = new AbortController();

export const closeVideo = () => playing.abort();

/**
 * False if the browser cannot play it, and then nothing has changed.
 * @param {File} file @param {boolean} demo @param {() => unknown} onOpen
 */
export async function playVideo(file, demo, onOpen) {
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  Object.assign(video, { className: "awake", ariaHidden: "true", src: URL.createObjectURL(file) });
  await new Promise((done) => Object.assign(video, { onloadedmetadata: done, onerror: done }));
  if (!video.videoWidth) return false;
  closeVideo();
  onOpen();
  playing = new AbortController();
  const { signal } = playing;
  const seconds = Number.isFinite(video.duration) ? video.duration : null;
  await request("/tab/video", { name: file.name, seconds, demo });
  document.body.append(video);
  feed(video, signal);
  return true;
}

/** @param {HTMLVideoElement} video @param {AbortSignal} signal */
function feed(video, signal) {
  const pixels = new Pixels();
  let [ahead, jumps, last, finished, copying] = [0, 0, -1, false, false];

  function pace() {
    const waits =
      signal.aborted || finished || ahead >= MOST_AHEAD || document.hidden || state.playback?.paused;
    if (waits) video.pause();
    else if (video.paused && !video.ended) video.play().catch(() => {});
  }

  /** @param {number} _ @param {VideoFrameCallbackMetadata} frame */
  async function look(_, { mediaTime }) {
    if (signal.aborted) return;
    video.requestVideoFrameCallback(look);
    if (copying || video.seeking || mediaTime - last < LOOK_S) return;
    [last, copying] = [mediaTime, true];
    const { about, body } = await pixels.next(video).finally(() => (copying = false));
    const query = `t=${mediaTime.toFixed(3)}&width=${about.width}&height=${about.height}&jumps=${jumps}`;
    ahead++;
    pace();
    await fetch(here(`/tab/video/picture?${query}`), { method: "POST", body });
    ahead--;
    pace();
  }

  const stopFollowing = onState(async () => {
    const place = await request("/tab/video/place", {}, { quiet: true });
    if (place && place.jumps !== jumps) {
      [jumps, last, finished] = [place.jumps, place.t - LOOK_S, false];
      video.currentTime = place.t;
    }
    pace();
  });
  const end = () => {
    finished = true;
    request("/tab/video/end");
  };
  for (const event of ["ended", "error"]) video.addEventListener(event, end, { signal });
  document.addEventListener("visibilitychange", pace, { signal });
  signal.addEventListener("abort", () => {
    stopFollowing();
    video.remove();
    URL.revokeObjectURL(video.src);
  });
  video.requestVideoFrameCallback(look);
  pace();
}
