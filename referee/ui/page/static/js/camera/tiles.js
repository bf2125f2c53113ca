// Packs the tiles of a picture that differ from what the referee has. `referee/io/browser.py` unpacks them.

import { sentSize, sized, surface } from "./canvas.js";

const TILE = 80;
const TILES_ACROSS = 16;
const QUALITY = 0.75;
const SHRINK = 4; // pictures are compared at a quarter of their size
const CELL = TILE / SHRINK;
const STEP = 18; // in levels of any colour; less is noise
const STEPPED_PIXELS = 3;
const DRIFT = 4; // a tile's mean, as when the exposure changes
const SETTLING_MS = 400; // a tile is sent this long after it stops changing, so that the last is sharp
const STILL_MS = 1500;
const REFRESHED = 2; // tiles a picture that are sent in turn, changed or not

/** `toBlob` waits for idle time, which a busy or hidden tab seldom has. @param {HTMLCanvasElement} canvas */
function jpegOf(canvas) {
  const text = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export class Tiler {
  #picture = surface();
  #small = surface();
  #packed = surface();
  /** @type {ImageData | null} what the referee has, shrunk */
  #known = null;
  /** @type {number[]} */
  #changedAt = [];
  #refreshed = 0;
  #number = 0;

  /** The next picture will be a whole one. */
  forget() {
    this.#known = null;
  }

  /** @param {HTMLVideoElement} video */
  next(video) {
    const [width, height] = sentSize(video);
    const [columns, rows] = [width, height].map((side) => Math.ceil(side / TILE));
    const before = this.#picture.canvas;
    if (before.width !== width || before.height !== height) this.forget();
    sized(this.#picture, width, height).drawImage(video, 0, 0, width, height);
    const small = sized(this.#small, columns * CELL, rows * CELL);
    small.drawImage(this.#picture.canvas, 0, 0, width / SHRINK, height / SHRINK);
    const now = small.getImageData(0, 0, columns * CELL, rows * CELL);

    const after = this.#number;
    this.#number = Math.max(after + 1, Date.now());
    const checksum = new Uint32Array(now.data.buffer).reduce((sum, pixel) => (sum * 31 + pixel) | 0, 0);
    const about = { number: this.#number, width, height, checksum };
    if (!this.#known) {
      this.#known = now;
      this.#changedAt = Array(columns * rows).fill(performance.now() - SETTLING_MS);
      return { about, body: jpegOf(this.#picture.canvas) };
    }
    const tiles = this.#choose(now, this.#known, columns);
    const still = performance.now() - Math.max(...this.#changedAt) > STILL_MS;
    return { about: { ...about, after, still, tiles: tiles.join("-") }, body: this.#pack(tiles, columns) };
  }

  /** @param {ImageData} now @param {ImageData} known @param {number} columns */
  #choose(now, known, columns) {
    const [time, count] = [performance.now(), this.#changedAt.length];
    this.#refreshed = (this.#refreshed + REFRESHED) % count;
    return [...this.#changedAt.keys()].filter((tile) => {
      const starts = rowStarts(tile, columns);
      if (differs(now.data, known.data, starts)) this.#changedAt[tile] = time;
      const inTurn = (tile + count - this.#refreshed) % count < REFRESHED;
      if (!inTurn && time - this.#changedAt[tile] >= SETTLING_MS) return false;
      for (const start of starts) known.data.set(now.data.subarray(start, start + 4 * CELL), start);
      return true;
    });
  }

  /** @param {number[]} tiles @param {number} columns */
  #pack(tiles, columns) {
    const across = Math.min(tiles.length, TILES_ACROSS);
    const pen = sized(this.#packed, across * TILE, Math.ceil(tiles.length / TILES_ACROSS) * TILE);
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
    tiles.forEach((tile, index) => {
      const [x, y] = corner(tile, columns);
      const { width, height } = this.#picture.canvas;
      const [wide, high] = [Math.min(TILE, width - x), Math.min(TILE, height - y)];
      pen.drawImage(this.#picture.canvas, x, y, wide, high, ...corner(index, TILES_ACROSS), wide, high);
    });
    return jpegOf(pen.canvas);
  }
}

/** @param {number} tile @param {number} columns @returns {[number, number]} */
const corner = (tile, columns) => [(tile % columns) * TILE, Math.floor(tile / columns) * TILE];

/** Where each of a tile's rows begins in the shrunk picture's bytes. @param {number} tile @param {number} columns */
function rowStarts(tile, columns) {
  const [x, y] = corner(tile, columns).map((pixels) => pixels / SHRINK);
  return Array.from({ length: CELL }, (_, row) => 4 * ((y + row) * columns * CELL + x));
}

/** @param {Uint8ClampedArray} now @param {Uint8ClampedArray} known @param {number[]} starts */
function differs(now, known, starts) {
  let [stepped, drift] = [0, 0];
  for (const start of starts) {
    for (let at = start; at < start + 4 * CELL; at += 4) {
      const green = now[at + 1] - known[at + 1];
      const red = now[at] - known[at];
      const blue = now[at + 2] - known[at + 2];
      if (Math.max(Math.abs(red), Math.abs(green), Math.abs(blue)) > STEP) stepped++;
      drift += green;
    }
  }
  return stepped >= STEPPED_PIXELS || Math.abs(drift) > DRIFT * CELL * CELL;
}
