// Lines above the call: the program has ended, a saved game can be resumed, something went wrong once.

import { button } from "../core/controls.js";
import { byId, h, redraw, withCode } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { refresh, send } from "../core/state.js";
import { t } from "../core/text.js";

// The words count too, since a referee that is started again numbers its notices from 1.
const identity = ({ id, message }) => `${id} ${message}`;
const dismissed = new Set();

export function dismiss(notices) {
  for (const notice of notices) dismissed.add(identity(notice));
  refresh();
}

export function drawNotices({ phase, resume, notices }) {
  const unread = notices.filter((notice) => !dismissed.has(identity(notice))).slice(-2);
  redraw(byId("offer"), [phase === "stopped", resume, unread], () => {
    if (phase === "stopped") {
      return line("power", t("page.notice.stopped"));
    }
    return [
      resume &&
        line("again", resume.message, [
          button(t("page.notice.carry_on"), () => send("resume_saved"), { kind: "primary" }),
          button(t("page.notice.afresh"), () => send("dismiss_saved")),
        ]),
      unread.map((notice) =>
        line(
          "warning",
          withCode(notice.message),
          button(t("page.ok"), () => dismiss([notice])),
        ),
      ),
    ];
  });
}

const line = (symbol, words, buttons) =>
  h("div.notice", { role: "alert" }, icon(symbol), h("p", words), buttons);
