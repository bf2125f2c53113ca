// Lines above the call: the program has ended, a saved game can be resumed, something went wrong once.

import { button } from "../core/controls.js";
import { byId, h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { refresh, send } from "../core/state.js";

const dismissed = new Set();

export function drawNotices({ phase, resume, notices }) {
  const unread = notices.filter(({ id }) => !dismissed.has(id)).slice(-2);
  const dismiss = (id) => dismissed.add(id) && refresh();
  redraw(byId("offer"), [phase === "stopped", resume, unread], () => {
    if (phase === "stopped") {
      return line("power", [
        "The referee has stopped. You can close this page, or run ",
        h("code", "referee"),
        " to play again.",
      ]);
    }
    return [
      resume &&
        line("again", resume.message, [
          button("Carry on", () => send("resume_saved"), { kind: "primary" }),
          button("Start afresh", () => send("dismiss_saved")),
        ]),
      unread.map(({ id, message }) =>
        line(
          "warning",
          message,
          button("OK", () => dismiss(id)),
        ),
      ),
    ];
  });
}

const line = (symbol, words, buttons) =>
  h("div.notice", { role: "alert" }, icon(symbol), h("p", words), buttons);
