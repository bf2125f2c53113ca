// A picture as bare BGR pixels, which is how the referee holds one. Within a tab, a JPEG would only cost time.

import { spares } from "./link.js";

const LONGEST_SIDE = 1280;
const CHECKED = 61; // one pixel in so many goes into the checksum

/** @type {ImageData | null} the picture that was sent last, for the page to show */
export let newest = null;

export class Pixels {
  #pen = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  #number = 0;

  forget() {}

  /** One at a time. @param {HTMLVideoElement} video */
  async next(video) {
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
    newest = (await copied(video, width, height).catch(() => null)) ?? this.#drawn(video, width, height);
    const pixels = new Int32Array(newest.data.buffer);
    let checksum = 0;
    for (let at = 0; at < pixels.length; at += CHECKED) checksum = (checksum * 31 + pixels[at]) | 0;
    this.#number = Math.max(this.#number + 1, Date.now());
    return { about: { number: this.#number, width, height, checksum }, body: asBgr(pixels) };
  }

  /** @param {HTMLVideoElement} video @param {number} width @param {number} height */
  #drawn(video, width, height) {
    const { canvas } = this.#pen;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#pen.drawImage(video, 0, 0, width, height);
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
