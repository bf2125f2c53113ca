// What this screen has turned off: its little sounds, or its motion.

/** @typedef {"chimes" | "motion"} Effect */

/** @type {Set<string>} */
const off = new Set();

try {
  for (const effect of localStorage.getItem("off")?.split(" ") ?? []) off.add(effect);
} catch {
  // Storage is turned off, so a choice holds until the page is reloaded.
}

const applyMotion = () => document.documentElement.classList.toggle("motionless", off.has("motion"));
applyMotion();

/** @param {Effect} effect */
export const isOn = (effect) => !off.has(effect);

/**
 * @param {Effect} effect
 * @param {boolean} on
 */
export function turn(effect, on) {
  if (on) off.delete(effect);
  else off.add(effect);
  applyMotion();
  try {
    localStorage.setItem("off", [...off].join(" "));
  } catch {
    // As above.
  }
}
