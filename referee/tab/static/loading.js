// The screen before the page. Its syntax is kept old, so that an old browser can say that it is too old.

import site from "../site.js";

const picked = /referee-language=(\w+)/.exec(document.cookie) || [];
const spoken = [picked[1], ...navigator.languages.map((tag) => tag.split("-")[0])];
const language = spoken.find((each) => each && each in site.words) || "en";
export const words = site.words[language];

const screen = /** @type {HTMLElement} */ (document.getElementById("loading"));
const [, line, bar, button, note] = /** @type {HTMLElement[]} */ (Array.from(screen.children));

/** @param {string} text @param {number} [share] of the download, if that is what is going on */
export function showProgress(text, share) {
  if (line.textContent !== text) line.textContent = text;
  if (share === undefined) bar.removeAttribute("value");
  else bar.setAttribute("value", String(share));
  bar.setAttribute("aria-label", text);
  [bar.hidden, button.hidden] = [false, true];
}

/** Resolves when its button is pressed. @param {string} text @param {string} [label] */
export function showTrouble(text, label) {
  line.textContent = text;
  document.body.append(screen);
  button.textContent = label || "";
  [bar.hidden, button.hidden] = [true, !label];
  return new Promise((resolve) => button.addEventListener("click", resolve, { once: true }));
}

// A failed fetch is a TypeError.
/** @type {Record<string, string>} */
const CAUSES = { TypeError: "offline", CompileError: "too_old", SyntaxError: "too_old" };

/** @param {{ name: string, message: string }} error @param {string} otherwise the key of what to say */
export function showFailure(error, otherwise) {
  for (const dialog of Array.from(document.querySelectorAll("dialog"))) dialog.close();
  note.textContent = error.message.slice(-300);
  showTrouble(words[CAUSES[error.name] || otherwise], words.again).then(() => location.reload());
}

document.documentElement.lang = language;
screen.classList.add("started");
note.textContent = words.private;
if (!isSecureContext) showTrouble(words.insecure);
else if (!("DecompressionStream" in window && "locks" in navigator)) showTrouble(words.too_old);
else {
  showProgress(words.starting);
  import("./start.js").then((module) => module.start()).catch((error) => showFailure(error, "too_old"));
}
