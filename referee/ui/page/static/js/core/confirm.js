// A short question, over any dialog that is open. Escape gives no answer.

import { button, row } from "./controls.js";
import { h } from "./dom.js";
import { onState, state } from "./state.js";
import { t } from "./text.js";

/** @typedef {{ title: string, message?: string, yes: string, no?: string }} Question */

/**
 * Whether to go ahead. The keyboard starts on `no`, so that a stray Enter loses nothing.
 * @param {Question} question
 */
export async function confirm({ title, message, yes, no = t("page.cancel") }) {
  const answers = [
    { label: no, value: false },
    { label: yes, value: true, primary: true },
  ];
  return (await choose(title, message, answers)) === true;
}

/**
 * The value of the answer that is pressed. It is null if none is, or if the game changes meanwhile.
 * @template Value
 * @param {string} title
 * @param {string | undefined} message
 * @param {{ label: string, value: Value, note?: string, primary?: boolean }[]} answers
 * @returns {Promise<Value | null>}
 */
export function choose(title, message, answers) {
  const buttons = answers.map(({ label, note, primary }, index) =>
    button([label, note && h("small", note)], () => element.close(String(index)), {
      kind: [primary && "primary", note && "explained"],
    }),
  );
  const element = h(
    "dialog.question",
    { role: "alertdialog", "aria-label": title },
    h("div.dialog-head", h("h2", title)),
    h("div.dialog-body", message && h("p", message), row(buttons)),
  );
  const game = state?.game.id; // the teacher's page has none
  const unsubscribe = onState(() => state.game.id === game || element.close(""));
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => {
    element.addEventListener("close", () => {
      unsubscribe();
      element.remove();
      resolve(element.returnValue ? answers[Number(element.returnValue)].value : null);
    });
  });
}
