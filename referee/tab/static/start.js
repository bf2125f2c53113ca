// Starts the referee in a worker, and then the same page that the installed referee serves.

import { connectTo } from "./link.js";
import { showFailure, showProgress, showTrouble, words } from "./loading.js";

const LOCK_PATIENCE_MS = 2000; // a tab that is reloaded lets go a moment late
const APP = new URL("..", import.meta.url);

export async function start() {
  await beTheOnlyTab();
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{ trouble?: string }} */
  const { trouble } = await new Promise((resolve) => {
    worker.onerror = ({ message = "" }) =>
      showFailure({ name: message ? "" : "TypeError", message }, "failed");
    worker.onmessage = ({ data }) => {
      if (data.failure) {
        worker.terminate();
        showFailure(data.failure, "failed");
      } else if (data.step) showProgress(words[data.step], data.share);
      else resolve(data);
    };
    worker.postMessage({ game: sessionStorage.getItem("game") });
  });
  connectTo(worker);
  await showPage(Boolean(trouble));
  navigator.storage?.persist?.();
  // A browser that refuses it can still play, online.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

/** Two tabs would write over each other's games. */
async function beTheOnlyTab() {
  /** @param {LockOptions} how @returns {Promise<boolean>} */
  const lock = (how) =>
    new Promise((resolve) => {
      let held = false;
      const hold = () => {
        held = true;
        resolve(true);
        return new Promise(() => {});
      };
      navigator.locks.request("referee", how, hold).catch(() => (held ? location.reload() : resolve(false)));
    });
  if (await lock({ signal: AbortSignal.timeout(LOCK_PATIENCE_MS) })) return;
  await showTrouble(words.other_tab, words.play_here);
  showProgress(words.starting);
  await lock({ steal: true });
}

/** @param {boolean} byTap whether this device cannot follow the cards */
async function showPage(byTap) {
  const [html, catalogue] = await Promise.all(
    ["./", "catalogue.js"].map(async (url) => (await fetch(url)).text()),
  );
  const module = URL.createObjectURL(new Blob([catalogue], { type: "text/javascript" }));
  Object.assign(globalThis, { words: await import(module) });
  const page = new DOMParser().parseFromString(html.replaceAll('"/static/', `"${APP}static/`), "text/html");
  const sheets = [...page.querySelectorAll("link[rel=stylesheet]")];
  const loaded = sheets.map((sheet) => new Promise((done) => sheet.addEventListener("load", done)));
  document.head.append(...sheets);
  await Promise.all(loaded);
  page.querySelector("noscript")?.remove();
  const loading = document.getElementById("loading");
  document.body.prepend(...page.body.children);
  document.title = page.title;
  (await import("./fitting.js")).fitPage(byTap);
  await import("../static/js/main.js");
  loading?.remove();
}
