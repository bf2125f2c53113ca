// The loops over pixels that numpy is too slow for. `bridges/opencv/` calls them with `id(array)`, and
// they work on the arrays where they lie, in Python's memory.

import { follow } from "./optical-flow.js";

/** @typedef {{ data: Uint8ClampedArray | Float32Array | Int32Array, rows: number, columns: number, channels: number, stride: number }} Picture */

const KINDS = { B: Uint8ClampedArray, f: Float32Array, i: Int32Array, l: Int32Array }; // by numpy's type codes

/** Reads a `PyArrayObject`, whose layout is part of numpy's ABI. @param {ArrayBufferLike} memory @param {number} id */
export function arrayAt(memory, id) {
  const words = new DataView(memory);
  const word = (/** @type {number} */ address) => words.getUint32(address, true);
  const shape = [];
  for (let axis = 0; axis < word(id + 12); axis++) shape.push(word(word(id + 16) + 4 * axis));
  const Kind = Reflect.get(KINDS, String.fromCharCode(words.getUint8(word(id + 28) + 13)));
  const [rows, columns = 1, channels = 1] = shape;
  const line = shape.slice(1).reduce((product, side) => product * side, 1);
  const stride = rows > 1 ? word(word(id + 20)) / Kind.BYTES_PER_ELEMENT : line;
  return {
    data: new Kind(memory, word(id + 8), (rows - 1) * stride + line),
    shape,
    rows,
    columns,
    channels,
    stride,
  };
}

/** Any filter or scaling that can be done down and then across. Each table has an output's taps on a row. */
function resample(/** @type {Picture[]} */ [from, to, downs, downWeights, acrosses, acrossWeights]) {
  const { channels } = from;
  const [source, target, line] = [from.data, to.data, new Float32Array(from.columns * channels)];
  const [places, weights, taps, width] = [acrosses.data, acrossWeights.data, acrosses.columns, to.columns];
  for (let y = 0; y < to.rows; y++) {
    line.fill(0);
    for (let tap = y * downs.columns; tap < (y + 1) * downs.columns; tap++) {
      const weight = downWeights.data[tap];
      const start = downs.data[tap] * from.stride;
      if (weight !== 0) for (let x = 0; x < line.length; x++) line[x] += weight * source[start + x];
    }
    for (let channel = 0; channel < channels; channel++) {
      for (let x = 0, tap = 0, at = y * to.stride + channel; x < width; x++, at += channels) {
        let sum = 0;
        for (const end = tap + taps; tap < end; tap++)
          sum += weights[tap] * line[places[tap] * channels + channel];
        target[at] = sum;
      }
    }
  }
}

/** The same for two taps each way on bytes, as most scalings are, in whole numbers. @param {Picture[]} _ */
function bilinear([from, to, downs, downWeights, acrosses, acrossWeights]) {
  const { data: source, channels, stride } = from;
  const target = new Uint8Array(to.data.buffer, to.data.byteOffset, to.data.length);
  const places = acrosses.data.map((place) => place * channels);
  const shares = Int32Array.from(acrossWeights.data.map((weight) => Math.round(weight * 2048)));
  for (let y = 0, at = 0; y < to.rows; y++) {
    const upper = downs.data[2 * y] * stride;
    const lower = downs.data[2 * y + 1] * stride;
    const down = Math.round(downWeights.data[2 * y + 1] * 2048) | 0;
    for (let tap = 0; tap < places.length; tap += 2) {
      const across = shares[tap + 1];
      for (
        let left = places[tap], right = places[tap + 1], end = at + channels;
        at < end;
        left++, right++, at++
      ) {
        const p = source[upper + left];
        if ((across | down) === 0) {
          target[at] = p;
          continue;
        }
        const r = source[lower + left];
        const top = (p << 11) + Math.imul(across, source[upper + right] - p);
        const bottom = (r << 11) + Math.imul(across, source[lower + right] - r);
        target[at] = ((top << 11) + Math.imul(down, bottom - top) + (1 << 21)) >> 22;
      }
    }
  }
}

/** @param {Picture[]} _ */
function median([from, to, downs, acrosses]) {
  const side = downs.columns;
  const sorted = new Float32Array(side * side);
  for (let y = 0; y < to.rows; y++) {
    for (let x = 0; x < to.columns; x++) {
      for (let down = 0, count = 0; down < side; down++) {
        for (let across = 0; across < side; across++) {
          const value =
            from.data[downs.data[y * side + down] * from.stride + acrosses.data[x * side + across]];
          let at = count++;
          for (; at > 0 && sorted[at - 1] > value; at--) sorted[at] = sorted[at - 1];
          sorted[at] = value;
        }
      }
      to.data[y * to.stride + x] = sorted[sorted.length >> 1];
    }
  }
}

/** Outside `from`, it takes the nearest pixel or leaves what is there. @param {Picture[]} _ @param {number} nearest */
function warp([from, to, toSource], nearest) {
  const { data: source, rows, columns, channels, stride } = from;
  const [a, b, c, d, e, f, g, h, i] = toSource.data;
  const target = to.data;
  /** @param {number} x @param {number} y @param {number} channel @param {number} outside */
  const pixel = (x, y, channel, outside) => {
    const column = Math.min(Math.max(x, 0), columns - 1);
    const row = Math.min(Math.max(y, 0), rows - 1);
    return nearest || (column === x && row === y)
      ? source[row * stride + column * channels + channel]
      : outside;
  };
  for (let y = 0, at = 0; y < to.rows; y++) {
    for (let x = 0; x < to.columns; x++) {
      const depth = 1 / (g * x + h * y + i);
      const u = (a * x + b * y + c) * depth;
      const v = (d * x + e * y + f) * depth;
      const left = Math.floor(u) | 0;
      const top = Math.floor(v) | 0;
      const inside = left >= 0 && top >= 0 && left < columns - 1 && top < rows - 1;
      for (
        let channel = 0, first = top * stride + left * channels;
        channel < channels;
        channel++, first++, at++
      ) {
        const p = inside ? source[first] : pixel(left, top, channel, target[at]);
        const q = inside ? source[first + channels] : pixel(left + 1, top, channel, target[at]);
        const r = inside ? source[first + stride] : pixel(left, top + 1, channel, target[at]);
        const s = inside ? source[first + stride + channels] : pixel(left + 1, top + 1, channel, target[at]);
        const upper = p + (u - left) * (q - p);
        target[at] = upper + (v - top) * (r + (u - left) * (s - r) - upper);
      }
    }
  }
}

/** @param {Picture[]} _ */
function grey([{ data: from }, { data: to }]) {
  for (let at = 0; at < to.length; at++)
    to[at] = 0.114 * from[3 * at] + 0.587 * from[3 * at + 1] + 0.299 * from[3 * at + 2];
}

/** `p·a + q·b + r·a·b + s`, without its sign if `absolute`. @param {Picture[]} _ @param {number[]} factors */
function combine([{ data: a }, { data: b }, { data: to }], ...factors) {
  const [p, q, r, s, absolute] = factors;
  for (let at = 0; at < to.length; at++) {
    const value = a[at] * (p + r * b[at]) + q * b[at] + s;
    to[at] = absolute ? Math.abs(value) : value;
  }
}

/** Numbers the patches of cells that touch, if only at a corner. Gives one more than the last. @param {Picture[]} _ */
function label([{ data: cells, rows, columns }, { data: labels }]) {
  let count = 1;
  for (let seed = 0; seed < cells.length; seed++) {
    if (!cells[seed] || labels[seed]) continue;
    const patch = [seed];
    labels[seed] = count;
    for (const at of patch) {
      const [x, y] = [at % columns, Math.floor(at / columns)];
      for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, rows - 1); row++) {
        for (let column = Math.max(x - 1, 0); column <= Math.min(x + 1, columns - 1); column++) {
          const near = row * columns + column;
          if (!cells[near] || labels[near]) continue;
          labels[near] = count;
          patch.push(near);
        }
      }
    }
    count++;
  }
  return count;
}

/** Each takes the number of its arrays, their ids, and then its numbers. @param {() => ArrayBufferLike} memory */
export function imaging(memory) {
  /** @param {Function} loop */
  const onArrays =
    (loop) =>
    (/** @type {number} */ count, /** @type {number[]} */ ...args) =>
      loop(
        args.slice(0, count).map((id) => arrayAt(memory(), id)),
        ...args.slice(count),
      );
  const loops = Object.entries({ resample, bilinear, median, warp, grey, combine, label, follow });
  return Object.fromEntries(loops.map(([name, loop]) => [name, onArrays(loop)]));
}
