// Speech by on-device voices only: a network voice would send the children's names to its maker.

import { refresh } from "./state.js";
import { language, t } from "./text.js";
import { bestVoice } from "./voices.js";

const synthesis = window.speechSynthesis;
let muted = remembered();
let allowed = Boolean(navigator.userActivation?.hasBeenActive);
let unsaid = ""; // the newest words, for as long as the browser has not begun them

function remembered() {
  try {
    return localStorage.getItem("muted") === "true";
  } catch {
    return false; // storage is turned off
  }
}

const localVoice = (spoken = language) => bestVoice(synthesis?.getVoices() ?? [], spoken);

/** "none", "muted", "blocked" or "on". */
export function soundState() {
  if (!localVoice()) return "none";
  if (muted) return "muted";
  return allowed ? "on" : "blocked";
}

export const isSpeaking = () => Boolean(synthesis?.speaking);

/** Say this now, cutting off whatever is older. It is text, or a list of `{ words, language }`. */
export function say(words) {
  if (muted) return;
  unsaid = words;
  const runs = [];
  for (const part of Array.isArray(words) ? words : [{ words }]) {
    const voice = localVoice(part.language ?? language);
    if (voice && runs[runs.length - 1]?.voice.name === voice.name) runs[runs.length - 1].text += ` ${part.words}`;
    else if (voice) runs.push({ voice, text: part.words });
  }
  if (runs.length) synthesis.cancel();
  for (const { voice, text } of runs) {
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
    utterance.onstart = () => {
      if (unsaid === words) unsaid = "";
      setAllowed(true);
    };
    utterance.onerror = (event) => event.error === "not-allowed" && setAllowed(false);
    synthesis.speak(utterance);
  }
}

export function toggleMute() {
  muted = !muted;
  try {
    localStorage.setItem("muted", muted);
  } catch {
    // It still holds until the page is reloaded.
  }
  if (muted) synthesis?.cancel();
  else say(t("page.speech.sound_on"));
  refresh();
}

function setAllowed(now) {
  if (allowed === now) return;
  allowed = now;
  refresh();
}

// Browsers let a page speak only after a tap or a key, and Safari only if it speaks during one.
function unlock() {
  if (allowed) return;
  setAllowed(true);
  say(unsaid || " ");
}
addEventListener("click", unlock);
addEventListener("keyup", unlock);

synthesis?.addEventListener?.("voiceschanged", () => {
  if (unsaid) say(unsaid);
  refresh();
});
