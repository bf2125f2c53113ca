// What the page is told of being in a tab: what is absent, what is extra, and how pictures are sent.

import site from "../site.js";
import { become, packPicturesWith, startCamera, stop } from "../static/js/camera/device.js";
import { showPicturesFrom } from "../static/js/core/pictures.js";
import { absent, extras } from "../static/js/core/roles.js";
import { onState, request, state } from "../static/js/core/state.js";
import { toast } from "../static/js/core/toast.js";
import { fetchFile } from "./link.js";
import { words } from "./loading.js";
import { newest, Pixels } from "./pixels.js";
import { closeVideo, playVideo } from "./video.js";

/** @param {boolean} byTap */
export function fitPage(byTap) {
  for (const feature of /** @type {const} */ (["hearing", "lessons", "class", "sharing", "program"]))
    absent.add(feature);
  packPicturesWith(Pixels);
  showPicturesFrom(() => newest);
  if (byTap) become({ is: "screen" });
  const always = () => true;
  extras.push(
    { label: words.live, symbol: "camera", offered: () => Boolean(state.playback), action: playLive },
    { label: words.demo, symbol: "play", offered: always, action: playDemo },
    { label: words.video, symbol: "eye", offered: always, action: pickVideo },
  );
  // A reload, as for another language, carries on with the game unasked.
  onState(({ game, playback }) => playback || sessionStorage.setItem("game", game.id));
}

async function playLive() {
  closeVideo();
  if (await request("/tab/live", { game: sessionStorage.getItem("game") })) await startCamera();
}

async function playDemo() {
  const { url } = site.files[`${state.settings.deck_kind}.mp4`];
  const response = await fetchFile(new URL(url, new URL("..", import.meta.url))).catch(() => null);
  if (response?.ok) await play(new File([await response.blob()], words.demo, { type: "video/mp4" }), true);
  else toast(words.offline);
}

function pickVideo() {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: "video/*" });
  input.onchange = () => input.files?.[0] && play(input.files[0], false);
  input.click();
}

/** @param {File} file @param {boolean} demo */
async function play(file, demo) {
  if (!(await playVideo(file, demo, stop))) toast(words.bad_video);
}
