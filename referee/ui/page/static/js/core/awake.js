// Nobody touches the screen during a game, so left alone it would go to sleep.

import { h } from "./dom.js";

let wanted = false;
let lock = null; // a promise of the wake lock
let film = null;

export function keepAwake(want) {
  if (want === wanted) return;
  wanted = want;
  if (wanted) return acquire();
  lock?.then((held) => held?.release());
  film?.pause();
}

function acquire() {
  if (wanted && !document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => null);
}

// A tablet on plain HTTP gets no wake lock, but browsers also stay awake while a video with sound plays.
function playSilentFilm() {
  if (!wanted) return;
  if (!film) {
    const canvas = h("canvas", { width: 2, height: 2 });
    const pen = canvas.getContext("2d");
    const stream = canvas.captureStream();
    stream.addTrack(new AudioContext().createMediaStreamDestination().stream.getAudioTracks()[0]);
    setInterval(() => pen.clearRect(0, 0, 2, 2), 1000);
    film = Object.assign(h("video.awake", { playsinline: true, "aria-hidden": "true" }), {
      srcObject: stream,
    });
    document.body.append(film);
  }
  film.play().catch(() => {});
}

document.addEventListener("visibilitychange", acquire);
addEventListener("click", navigator.wakeLock ? acquire : playSilentFilm, {
  once: Boolean(navigator.wakeLock),
});
