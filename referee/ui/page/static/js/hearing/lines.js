// Lines about listening, on a table's page or the teacher's.

import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { request } from "../core/state.js";
import { t } from "../core/text.js";

/** @param {string} words @param {unknown[]} controls */
export const line = (words, ...controls) =>
  h("div.hearing", { "data-about": words }, icon("microphone"), h("p", words), h("div.row", controls));

export const microphoneLight = () =>
  h("span.light.listening", icon("microphone"), h("span", t("page_hearing.listening")));

/**
 * Asks before the speech model is fetched, and then shows how far it has come.
 * @param {Referee.SpeechModelState} model
 * @param {string} path of the request that fetches it
 * @param {() => unknown} decline
 */
export function fetching({ stage, megabytes, percent }, path, decline) {
  if (stage === "fetching") {
    const words = t("page_hearing.model.fetching", { megabytes });
    return line(words, h("progress", { max: 100, value: percent, "aria-label": words }));
  }
  if (stage !== "missing") return null;
  return line(
    t("page_hearing.model.ask", { megabytes }),
    button(t("page_hearing.model.fetch"), () => request(path), { kind: "primary" }),
    button(t("page_hearing.model.not_now"), decline),
  );
}
