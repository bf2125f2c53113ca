// Stars, the table's goal, and each child's own news.

import { download } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { may } from "../core/roles.js";
import { t } from "../core/text.js";

/**
 * @param {number} count
 * @param {boolean} fresh
 */
export const stars = (count, fresh) =>
  h(
    "span.stars",
    { role: "img", class: fresh && "fresh", "aria-label": t("page_practice.stars", { count }) },
    icon("star"),
    count,
  );

/** @param {Referee.Goal} goal */
export function goalLight({ stars, target }) {
  const share = `${Math.min(100, (100 * stars) / target)}%`;
  const label = t("page_practice.goal.label", { stars, target });
  return h(
    "span.light.goal",
    { role: "img", title: label, "aria-label": label, style: { "--share": share } },
    icon("star"),
    h("span.together", t("page_practice.goal.together")),
    stars < target ? `${stars}/${target}` : [stars, icon("tick")],
  );
}

/**
 * Last time, before a game, and praise after it.
 * @param {Referee.State} state
 */
export function news({ players, series, goal, ending, saving }) {
  /** @param {Referee.Player} player */
  const own = ({ seat, name, reward }) =>
    reward.note &&
    h(
      "li",
      { "data-seat": seat },
      icon("star"),
      h("span", { lang: reward.language }, reward.note),
      saving && may("family") && reward.mastered.map((table) => certificate(name, table)),
    );
  const reached = goal && goal.stars >= goal.target;
  const together = goal && (ending ? reached && "reached" : "set");
  const shared = [together && t(`page_practice.goal.${together}`, { count: goal.target }), series];
  const lines = [...players.map(own), shared.some(Boolean) && h("li", shared.filter(Boolean).join(" "))];
  return lines.some(Boolean) && h("ul.news", lines);
}

/**
 * @param {string} name
 * @param {number} table
 */
const certificate = (name, table) =>
  download(
    t("page_practice.certificate", { table }),
    `/download/certificate.pdf?${new URLSearchParams({ name, table: String(table) })}`,
  );
