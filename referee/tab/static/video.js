// Plays a video to the referee. It waits whenever the referee is behind, so a slow device misses nothing.

import { here, onState, request, state } from "../static/js/core/state.js";
import { Pixels } from "./pixels.js";

const LOOK_S = 0.1;
const LONGEST_GAP_S = 0.35; // if it has run further than this unseen, it is wound back
const POLL_MS = 15;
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

/** Just after it is wound back, it may still show the later picture. @param {HTMLVideoElement} video */
function showsNow(video) {
  if (video.readyState < video.HAVE_CURRENT_DATA) return false;
  try {
    const frame = new VideoFrame(video);
    const ahead = frame.timestamp / 1e6 - video.currentTime;
    frame.close();
    return ahead < 1;
  } catch {
    return !window.VideoFrame; // it has no picture yet, or the browser is too old to tell
  }
}

/** @param {HTMLVideoElement} video @param {AbortSignal} signal */
async function feed(video, signal) {
  const pixels = new Pixels();
  let place = { jumps: 0, t: 0 }; // where the referee last jumped to
  let [jumps, due, ahead, finished] = [0, 0, 0, false];
  const stopFollowing = onState(async () => {
    place = (await request("/tab/video/place", {}, { quiet: true })) ?? place;
  });

  /** @param {number} t */
  function windTo(t) {
    video.pause();
    [video.currentTime, due, finished] = [t, t, false];
  }

  /** @param {number} t */
  async function look(t) {
    due = Math.max(due + LOOK_S, t + 0.8 * LOOK_S);
    const { about, body } = await pixels.next(video);
    const query = `t=${t.toFixed(3)}&width=${about.width}&height=${about.height}&jumps=${jumps}`;
    ahead++;
    fetch(here(`/tab/video/picture?${query}`), { method: "POST", body }).then(() => ahead--);
  }

  while (!signal.aborted) {
    const t = video.currentTime;
    const waits = finished || ahead >= MOST_AHEAD || document.hidden || state.playback?.paused;
    if (place.jumps !== jumps) {
      jumps = place.jumps;
      windTo(place.t);
    } else if (waits) video.pause();
    else if (!video.seeking || video.error) {
      if (t > due + LONGEST_GAP_S && !video.error) windTo(due);
      else if (video.ended || video.error) {
        finished = true;
        await request("/tab/video/end");
      } else {
        if (t >= due - 0.001 && showsNow(video)) await look(t);
        if (video.paused && !video.ended) video.play().catch(() => {});
      }
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  stopFollowing();
  video.remove();
  URL.revokeObjectURL(video.src);
}
