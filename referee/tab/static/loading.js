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
  button.textContent = label || "";
  [bar.hidden, button.hidden] = [true, !label];
  return new Promise((resolve) => button.addEventListener("click", resolve, { once: true }));
}

document.documentElement.lang = language;
screen.classList.add("started");
note.textContent = words.private;
if (!isSecureContext) showTrouble(words.insecure);
else if (!("DecompressionStream" in window && "locks" in navigator)) showTrouble(words.too_old);
else {
  showProgress(words.starting);
  import("./start.js")
    .then((module) => module.start())
    .catch((error) => {
      const cause = error.name === "TypeError" ? "offline" : error.cause;
      note.textContent = error.message;
      return showTrouble(words[cause] || words.too_old, words.again).then(() => location.reload());
    });
}
