// What a person needs to know to bring another device in.

import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t } from "../core/text.js";

export const PATIENCE_MS = 25_000; // before asking whether anything is wrong
export const POLL_MS = 1500;

export const theWarning = () =>
  h(
    "figure.warning",
    h("div", icon("warning"), h("strong", t("page_camera.warning.sample"))),
    h("figcaption", h("p", t("page_camera.warning.how")), h("p.note", t("page_camera.warning.why"))),
  );

/** @param {(() => unknown) | null} otherAddress */
export const nobodyCame = (otherAddress) =>
  h(
    "div.advice.stack",
    h("strong", t("page_camera.nobody.title")),
    h("p", t("page_camera.nobody.wifi")),
    h("p", t("page_camera.nobody.firewall")),
    otherAddress && button(t("page_camera.nobody.other_address"), otherAddress, { symbol: "swap" }),
  );
