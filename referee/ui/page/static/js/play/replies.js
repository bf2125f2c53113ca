// What the children reply to a question, and the help that they had.
//
// Help counts only if it could be seen on the screen that the reply comes from. So each screen notes
// what it showed, and reports that just before a reply of its own.

import { byId } from "../core/dom.js";
import { send, state } from "../core/state.js";

const LOOK_EVERY_MS = 250;

/** @typedef {string | null} Helped a seat, or null for everybody */

/** @type {{ seat: Helped } | null} */
let drawn = null;
/** @type {{ about: string, seen: Set<Helped>, reported: Set<Helped> }} */
let help = { about: "", seen: new Set(), reported: new Set() };

/**
 * Says whom the chart or the dots now help, if anybody.
 * @param {{ seat: Helped } | null} helping
 */
export function setHelp(helping) {
  const about = JSON.stringify([state.game.id, state.question?.turn]);
  if (about !== help.about) help = { about, seen: new Set(), reported: new Set() };
  drawn = helping;
}

/** Behind a dialog, scrolled away or in a hidden tab, it helps nobody. */
function look() {
  const aid = byId("learn");
  if (!drawn || !aid || document.hidden) return;
  const { x, y, width, height } = aid.getBoundingClientRect();
  if (aid.contains(document.elementFromPoint(x + width / 2, y + height / 2))) help.seen.add(drawn.seat);
}
setInterval(look, LOOK_EVERY_MS);

/**
 * @param {number} turn
 * @param {Helped} seat
 */
export function reportHelp(turn, seat) {
  if (!help.reported.has(seat)) send("hint", { turn, seat });
  help.reported.add(seat);
}

/** @param {{ turn: number, seat: string | null }} question */
export function reportSeenHelp({ turn, seat }) {
  look();
  for (const helped of help.seen) {
    if (!seat || !helped || helped === seat) reportHelp(turn, helped ?? seat);
  }
}

/**
 * Replies to the question that a control was drawn for. The referee refuses it if that has passed.
 * @param {"answer" | "judge" | "buzz" | "reveal" | "unknown"} name
 * @param {{ turn: number, seat: string | null }} question
 * @param {{ value?: number, right?: boolean }} [details]
 */
export function reply(name, { turn, seat }, details = {}) {
  reportSeenHelp({ turn, seat });
  return send(name, { turn, ...(name !== "reveal" && { seat }), ...details });
}
