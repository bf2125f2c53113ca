// The live picture. The next is asked for only when the last is drawn, so a slow or hidden tab gets fewer.

import { ownVideo } from "../camera/device.js";
import { h } from "./dom.js";
import { feed } from "./state.js";
import { t } from "./text.js";

const NEWLINE = 10;
const INK = "#2a2140";
const OUTLINES = {
  new: { colour: "#ffc933", width: 1.3, label: true },
  spent: { colour: "#5fe3a1", width: 1.1, label: true },
  unsure: { colour: "#ff7a6b", width: 1.5, dashed: true },
  problem: { colour: "#ff7a6b", width: 1.5, label: true },
};
const listeners = new Set();
let newest = null;
let atHand = ownVideo;

/** The referee's picture need not be sent to a tab that has it. `source()` gives it, or null. */
export const showPicturesFrom = (source) => (atHand = source);

/** `listener({image, width, height, t, cards})` for each picture. Gives the function that unsubscribes. */
export function onPicture(listener) {
  listeners.add(listener);
  if (newest) listener(newest);
  return () => listeners.delete(listener);
}

export function watchPictures() {
  const ask = (socket) => socket.readyState === WebSocket.OPEN && socket.send(atHand() ? "outlines" : "next");
  async function receive(packet, socket) {
    try {
      const bytes = new Uint8Array(packet);
      const split = bytes.indexOf(NEWLINE);
      const jpeg = new Blob([bytes.subarray(split + 1)], { type: "image/jpeg" });
      const source = jpeg.size ? jpeg : atHand();
      if (!source) return;
      const image = await createImageBitmap(source);
      newest?.image.close();
      newest = { ...JSON.parse(new TextDecoder().decode(bytes.subarray(0, split))), image };
      for (const listener of listeners) listener(newest);
    } finally {
      requestAnimationFrame(() => ask(socket));
    }
  }
  feed("/picture", receive, { onopen: ask });
}

/** The live picture with its outlines. What is put in `layer` is placed in fractions of the picture. */
export function livePicture() {
  const canvas = h("canvas", { role: "img", "aria-label": t("page.watch.picture") });
  const layer = h("div.layer");
  const element = h("div.picture", canvas, layer);
  const stop = onPicture((picture) => {
    element.style.setProperty("--ratio", picture.width / picture.height);
    paint(canvas, picture);
  });
  return { element, layer, stop };
}

function paint(canvas, { image, width, height, cards }) {
  if (canvas.width !== image.width || canvas.height !== image.height) {
    [canvas.width, canvas.height] = [image.width, image.height];
  }
  const pen = canvas.getContext("2d");
  pen.setTransform(image.width / width, 0, 0, image.height / height, 0, 0);
  pen.drawImage(image, 0, 0, width, height);
  const unit = Math.max(width, height) / 220;
  const looks = cards.map((card) => [card, OUTLINES[card.state] ?? OUTLINES.spent]);
  for (const [card, look] of looks) outline(pen, card, look, unit);
  for (const [card, look] of looks) if (look.label && card.rank) label(pen, card, look, unit);
}

function outline(pen, card, { colour, width, dashed }, unit) {
  pen.beginPath();
  for (const corner of card.outline) pen.lineTo(...corner);
  pen.closePath();
  pen.lineJoin = "round";
  // Dark under light shows on any table.
  Object.assign(pen, { strokeStyle: INK, lineWidth: (width + 0.7) * unit }).setLineDash([]);
  pen.stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width * unit }).setLineDash(
    dashed ? [3 * unit, 2 * unit] : [],
  );
  pen.stroke();
}

function label(pen, card, { colour }, unit) {
  const { x, bottom } = extent(card);
  const text = card.rank === "JOKER" ? "★" : card.rank;
  pen.beginPath();
  pen.arc(x, bottom, 5.5 * unit, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: colour, strokeStyle: INK, lineWidth: 0.5 * unit }).setLineDash([]);
  pen.fill();
  pen.stroke();
  Object.assign(pen, {
    fillStyle: INK,
    font: `600 ${7.5 * unit}px Fredoka, sans-serif`,
    textAlign: "center",
  });
  pen.fillText(text, x, bottom + 2.6 * unit);
}

/** A card's middle across the picture, and its highest and lowest points. */
export function extent({ outline }) {
  const ys = outline.map(([, y]) => y);
  return { x: outline.reduce((sum, [x]) => sum + x, 0) / 4, top: Math.min(...ys), bottom: Math.max(...ys) };
}
