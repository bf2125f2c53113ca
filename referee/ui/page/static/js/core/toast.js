import { h, topDialog } from "./dom.js";

const SHOWN_MS = 7000;
let shown = null;

/** A line that shows for a while. It goes inside an open dialog, which would otherwise cover it. */
export function toast(message) {
  shown?.remove();
  const line = (shown = h("p.toast", { role: "alert", onclick: () => line.remove() }, message));
  (topDialog() ?? document.querySelector("main")).append(line);
  setTimeout(() => line.remove(), SHOWN_MS);
}
