// What both ways of sending a picture need: its size, and a canvas to draw it on.

const LONGEST_SIDE = 1280;

/** The width and height at which its pictures are sent. @param {HTMLVideoElement} video */
export function sentSize({ videoWidth, videoHeight }) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(videoWidth, videoHeight));
  return [videoWidth, videoHeight].map((side) => Math.round(side * scale));
}

export function surface() {
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("No canvas");
  return pen;
}

/** @param {CanvasRenderingContext2D} pen @param {number} width @param {number} height */
export function sized(pen, width, height) {
  if (pen.canvas.width !== width || pen.canvas.height !== height)
    Object.assign(pen.canvas, { width, height });
  return pen;
}
