// One level of Lucas-Kanade optical flow, as OpenCV does it.

/** @typedef {import("./imaging.js").Picture} Picture */

const [MOST_STEPS, SETTLED] = [30, 0.01];
const OPENCV_SCALE = 1024; // of its threshold on a window's least eigenvalue

/**
 * Moves each of `found` to where its start has gone, and marks it `tracked`. The pictures have a margin of `side`.
 * @param {Picture[]} _ @param {number} side of the window @param {number} faintest
 */
export function follow([old, now, slopesX, slopesY, starts, found, tracked], side, faintest) {
  const [was, dx, dy, is] = Array.from({ length: 4 }, () => new Float32Array(side * side));
  /** False if it is out of sight. @param {Picture} picture @param {number} x @param {number} y @param {Float32Array} to */
  function cut({ data, rows, columns }, x, y, to) {
    const [left, top] = [x, y].map((middle) => Math.floor(middle + (side + 1) / 2));
    if (!(left >= 0 && top >= 0 && left + side < columns && top + side < rows)) return false;
    const [across, down] = [x - Math.floor(x), y - Math.floor(y)];
    for (let row = 0, at = 0; row < side; row++) {
      for (let from = (top + row) * columns + left; at < (row + 1) * side; from++, at++) {
        const upper = data[from] + across * (data[from + 1] - data[from]);
        const lower = data[from + columns] + across * (data[from + columns + 1] - data[from + columns]);
        to[at] = upper + down * (lower - upper);
      }
    }
    return true;
  }
  /** @param {Float32Array} a @param {Float32Array} b */
  function dot(a, b) {
    let sum = 0;
    for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
    return sum;
  }

  for (let point = 0; point < starts.rows; point++) {
    const [x, y] = starts.data.subarray(2 * point);
    const place = found.data.subarray(2 * point);
    let ok = cut(old, x, y, was) && cut(slopesX, x, y, dx) && cut(slopesY, x, y, dy);
    const [xx, xy, yy, wasX, wasY] = [dot(dx, dx), dot(dx, dy), dot(dy, dy), dot(was, dx), dot(was, dy)];
    ok &&= (xx + yy - Math.hypot(xx - yy, 2 * xy)) / 2 > faintest * OPENCV_SCALE * side ** 2;
    for (let step = 0; ok && step < MOST_STEPS; step++) {
      ok = cut(now, place[0], place[1], is);
      const [pullX, pullY] = [wasX - dot(is, dx), wasY - dot(is, dy)];
      const move = [yy * pullX - xy * pullY, xx * pullY - xy * pullX].map(
        (each) => each / (xx * yy - xy * xy),
      );
      if (ok) place.set([place[0] + move[0], place[1] + move[1]]);
      if (Math.hypot(...move) < SETTLED) break;
    }
    tracked.data[point] = Number(ok);
  }
}
