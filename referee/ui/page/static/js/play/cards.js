import { h, range } from "../core/dom.js";
import { t } from "../core/text.js";

const NAMES = {
  A: t("common.rank.A"),
  J: t("common.rank.J"),
  Q: t("common.rank.Q"),
  K: t("common.rank.K"),
  JOKER: t("page.panel.joker"),
};

export const rankName = (rank) => NAMES[rank] ?? rank;

/** A card that can be tapped. With no rank it is an empty place for one. */
export function card(rank, label, onclick, attributes = {}) {
  return h(
    "button.card",
    { type: "button", "aria-label": label, class: !rank && "empty", onclick, ...attributes },
    h("span", rank === "JOKER" ? "★" : rank),
  );
}

/** `count` card backs, as a picture of a number that is also given in words. */
export function backs(count, most) {
  const shown = Math.min(count, most);
  return h(
    "span.backs",
    { "aria-hidden": "true" },
    range(shown).map((index) => h("i", { style: { "--n": index } })),
  );
}
