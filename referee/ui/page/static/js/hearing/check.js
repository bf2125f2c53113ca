// The microphone check: each child says three numbers, and is told how well the referee hears them here.

import { button, nameTag, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { onState, state } from "../core/state.js";
import { t } from "../core/text.js";
import { microphoneLight } from "./lines.js";
import { Microphone } from "./microphone.js";
import { failure, sendSound, tryAgain } from "./sending.js";

const PATIENCE_MS = 8000;
// A short word, one that is easily taken for another, and a long one.
const KINDS = [
  [6, 8, 9, 12],
  [14, 15, 16, 18],
  [56, 63, 72, 108, 132],
];

/** @typedef {{ asked: number, heard: number | null }} Go */

let cue = 0; // below zero, so that it is never one of the game's

export function openMicrophoneCheck() {
  const dialog = openDialog(t("page_hearing.check.title"));
  dialog.holdGame();
  /** @type {Map<string, Go[]>} */
  const results = new Map();
  let running = new AbortController();
  dialog.onClose(() => running.abort());
  const light = h("div.row");
  dialog.onClose(onState(() => light.replaceChildren(Microphone.open ? microphoneLight() : "")));

  function showResults() {
    const line = (/** @type {Referee.Player} */ player) => {
      const goes = results.get(player.seat);
      const label = goes ? t("page_hearing.check.again") : t("page_hearing.check.start");
      const options = { kind: !goes && "primary", "data-id": player.seat };
      return h(
        "li",
        row(
          nameTag(player),
          button(label, () => check(player), options),
        ),
        goes && report(goes),
      );
    };
    dialog.show(
      h("p", t("page_hearing.check.how")),
      failure && h("p.problem", { role: "alert" }, failure),
      h("ul.hearing-checks", state.players.map(line)),
      results.size > 0 && h("p.note", t("page_hearing.check.rough")),
    );
  }

  /** @param {Referee.Player} player */
  function check(player) {
    const numbers = KINDS.map((kind) => kind[Math.floor(Math.random() * kind.length)]);
    /** @type {Go[]} */
    const goes = [];
    let deadline = Number.POSITIVE_INFINITY;
    const ask = () => {
      cue -= 1;
      deadline = Number.POSITIVE_INFINITY;
      const words = h(
        "p",
        { role: "status" },
        t("page_hearing.check.say", { name: player.name }),
        " ",
        h("strong", numbers[goes.length]),
      );
      dialog.show(h("div.hearing-number", words, light));
    };
    const finish = () => {
      running.abort();
      if (!failure) results.set(player.seat, goes);
      showResults();
    };
    tryAgain();
    running = new AbortController();
    ask();
    sendSound(
      () => ({ cue, check: numbers[goes.length] }),
      running.signal,
      ({ checked, number }) => {
        deadline = Math.min(deadline, performance.now() + PATIENCE_MS); // from when the microphone is open
        if (!(failure || checked || performance.now() > deadline)) return;
        goes.push({ asked: numbers[goes.length], heard: number });
        (failure || goes.length === numbers.length ? finish : ask)();
      },
    );
  }
  showResults();
}

/** One number taken for another is worse than one that is missed. @param {Go[]} goes */
function report(goes) {
  const missed = goes.filter(({ asked, heard }) => asked !== heard);
  const misheard = missed.some(({ heard }) => heard !== null);
  const verdict = !missed.length ? "well" : missed.length === 1 && !misheard ? "partly" : "badly";
  const mark = (/** @type {Go} */ { asked, heard }) => {
    const words =
      heard === null
        ? t("page_hearing.check.missed", { asked })
        : t("page_hearing.check.misheard", { asked, heard });
    return h("span.light", icon(asked === heard ? "tick" : "cross"), asked === heard ? asked : words);
  };
  return [row(goes.map(mark)), h("p", { role: "status" }, t(`page_hearing.check.${verdict}`))];
}
