// A picture as bare BGR pixels, which is how the referee holds one. Within a tab, a JPEG would only cost time.

import { sentSize, sized, surface } from "../static/js/camera/canvas.js";
import { spares } from "./link.js";

const CHECKED = 61; // one pixel in so many goes into the checksum

/** @type {ImageData | null} the picture that was sent last, for the page to show */
export let newest = null;

export class Pixels {
  #pen = surface();
  #number = 0;

  forget() {}

  /** One at a time. @param {HTMLVideoElement} video */
  async next(video) {
    const [width, height] = sentSize(video);
    newest = (await copied(video, width, height).catch(() => null)) ?? this.#drawn(video, width, height);
    const pixels = new Int32Array(newest.data.buffer);
    let checksum = 0;
    for (let at = 0; at < pixels.length; at += CHECKED) checksum = (checksum * 31 + pixels[at]) | 0;
    this.#number = Math.max(this.#number + 1, Date.now());
    return { about: { number: this.#number, width, height, checksum }, body: asBgr(pixels) };
  }

  /** @param {HTMLVideoElement} video @param {number} width @param {number} height */
  #drawn(video, width, height) {
    sized(this.#pen, width, height).drawImage(video, 0, 0, width, height);
    return this.#pen.getImageData(0, 0, width, height);
  }
}

/**
 * A tenth of a canvas's cost, and none of the cache that Chromium fills for one. It cannot turn or shrink a
 * picture, and older browsers cannot do it at all.
 * @param {HTMLVideoElement} video @param {number} width @param {number} height
 */
async function copied(video, width, height) {
  const frame = new VideoFrame(video);
  try {
    const [isYuv, isTurned] = [/^(I420|NV12)$/.test(`${frame.format}`), Reflect.get(frame, "rotation")];
    const fits = frame.visibleRect?.width === width && frame.visibleRect.height === height;
    if (!isYuv || isTurned || !fits || frame.allocationSize({ format: "RGBA" }) !== 4 * width * height)
      return null;
    const image = newest?.width === width && newest.height === height ? newest : new ImageData(width, height);
    await frame.copyTo(image.data, { format: "RGBA" });
    return image;
  } finally {
    frame.close();
  }
}

/** Each pixel is written backward with a spare byte after it, which the next one covers. @param {Int32Array} pixels */
function asBgr(pixels) {
  const [spare, length] = [spares.pop(), 3 * pixels.length + 1];
  const bytes = new DataView(spare?.byteLength === length ? spare : new ArrayBuffer(length));
  for (let at = 0; at < pixels.length; at++) bytes.setInt32(3 * at, pixels[at] << 8);
  return new Uint8Array(bytes.buffer, 0, 3 * pixels.length);
}
