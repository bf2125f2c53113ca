// The live picture with advice on it. Cards are laid out to be looked at, so the game is held.

import { fill, h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { livePicture } from "../core/pictures.js";
import { onState, request, state } from "../core/state.js";
import { t } from "../core/text.js";
import { box } from "./overrides.js";

const CHECK_EVERY_MS = 1000;

/**
 * @typedef {object} Check
 * @property {{ message: string, where: number[] | null }[]} advice
 * @property {number} read how many cards
 * @property {number[]} size
 * @property {object} profile
 */

/** @param {string} symbol @param {string} words @param {string} [kind] */
export const line = (symbol, words, kind) => h("p.advice", { class: kind }, icon(symbol), h("span", words));

/** @param {Referee.State} state */
export const refusals = (state) => state.notices.filter(({ topic }) => topic === "camera");

/** @param {import("../core/dialog.js").Dialog} dialog @param {(check: Check) => unknown} [onCheck] */
export function checkedPicture(dialog, onCheck) {
  const picture = livePicture();
  const trouble = h("div");
  const advice = h("div.stack", { role: "status" }, line("eye", t("page_dialogs.camera.looking")));
  picture.layer.append(trouble);
  dialog.onClose(picture.stop);
  dialog.holdGame();

  /** @type {Check | null | undefined} undefined until the first is answered */
  let result;
  function drawVerdict() {
    const facts = [result?.advice.map(({ message }) => message), result?.read, state.status, refusals(state)];
    if (result !== undefined) redraw(advice, facts, () => verdict(result ?? null));
  }
  dialog.onClose(onState(drawVerdict));

  async function check(first = false) {
    if (!dialog.isOpen()) return;
    /** @type {Check | null} */
    const checked = await request("/camera/check", { first }, { quiet: true });
    result = checked;
    drawVerdict();
    if (checked) onCheck?.(checked);
    /** @param {number[] | null} where in pixels */
    const mark = (where) => {
      const [width, height] = checked?.size ?? [];
      return where && box([where[0] / width, where[1] / height, where[2] / width, where[3] / height], null);
    };
    fill(
      trouble,
      checked?.advice.map(({ where }) => mark(where)),
    );
    setTimeout(() => check(), CHECK_EVERY_MS);
  }
  check(true);
  return { element: h("div.picture-room", picture.element), layer: picture.layer, advice };
}

/** @param {Check | null} result */
function verdict(result) {
  if (["camera_lost", "starting"].includes(state.status.kind)) return line("camera", state.status.message);
  if (!result) return line("camera", t("page_dialogs.camera.no_picture"));
  const count = result.read;
  if (!result.advice.length && !refusals(state).length)
    return line("tick", t("page_dialogs.camera.good", { count }), "good");
  return [
    result.advice.map(({ message }) => line("warning", message)),
    count > 0 && h("p", t("page_dialogs.camera.reads", { count })),
  ];
}
