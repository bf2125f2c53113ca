// A shortcut presses the button that declares it, so keys and taps can never disagree.

import { topDialog } from "./dom.js";

export function listenForKeys() {
  // After a tap, Space and Enter should mean "show the answer" and "OK", not the tapped button again.
  let tabbing = false;
  let tapped = false;
  addEventListener("pointerdown", () => ([tabbing, tapped] = [false, true]));

  addEventListener("keydown", (event) => {
    if (event.key === "Tab") tabbing = true;
    if (event.key === "Tab" || event.key.startsWith("Arrow")) tapped = false;
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select")) return;
    const key = event.key === " " ? "Space" : event.key;
    const pressesFocused = (key === "Space" || key === "Enter") && event.target.closest("button, a");
    if (pressesFocused && (event.repeat || (tapped && !topDialog()))) event.preventDefault();
    if (pressesFocused && tabbing) return;
    const target = (topDialog() ?? document).querySelector(
      `button[aria-keyshortcuts="${CSS.escape(key)}" i]:enabled`,
    );
    if (!target) return;
    event.preventDefault();
    tabbing = false;
    if (!event.repeat) target.click();
  });
}
