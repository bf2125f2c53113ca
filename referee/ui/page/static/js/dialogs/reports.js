// What the saved games show: the whole class, and each child's heat map.

import { button, download, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, plural } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { request } from "../core/state.js";
import { timesTable } from "../play/chart.js";
import { factList, practice } from "./facts.js";

// The three levels that say what a child knows have a mark as well as a colour.
const LEVELS = {
  fluent: { label: "fluent", mark: "tick" },
  slow: { label: "right but slow", mark: "ellipsis" },
  wrong: { label: "wrong", mark: "cross" },
  met: { label: "met" },
  "not met": { label: "not met" },
};

export async function openReports() {
  const report = await request("/reports/class");
  if (!report) return;
  const { children, practise, next, note, skipped } = report;
  const child = ({ name, games, counts }) =>
    h(
      "li",
      button(h("bdi", name), () => openChild(name)),
      bar(counts),
      h("span", plural(games, "game")),
    );
  const shared = practise.map((fact) => ({
    ...fact,
    why: fact.children === 1 ? "1 child" : `${fact.children} children`,
  }));
  openDialog("Reports", { wide: true, anyGame: true }).show(
    children.length > 0 && [
      h("ul.bars", children.map(child)),
      legend(),
      factList("To practise together", shared),
      tomorrow(next),
    ],
    note && h("p.note", note),
    skipped.map((line) => h("p.note", line)),
    children.length > 0 &&
      row(download("Class sheet", "/download/report.pdf"), download("Spreadsheet", "/download/facts.csv")),
  );
}

async function openChild(name) {
  const query = `?${new URLSearchParams({ name })}`;
  const report = await request("/reports/child", { name });
  if (!report) return;
  const cell = (a, b) => {
    const level = report.grid[a - 1][b - 1];
    const { label, mark } = LEVELS[level];
    return h(
      "td",
      { "data-level": level, title: `${a} × ${b}: ${label}`, "aria-label": label },
      mark && icon(mark),
    );
  };
  const week = ({ week, counts }) => {
    const day = new Date(`${week}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "short" });
    return h("li", h("span", day), bar(counts), h("span", `${counts.fluent ?? 0} fluent`));
  };
  openDialog(`${report.name}, after ${plural(report.games, "game")}`, { wide: true, anyGame: true }).show(
    h(
      "div.columns",
      h(
        "div",
        timesTable("heat", null, cell),
        legend(report.counts),
        h("h3", "Week by week"),
        h("ul.bars", report.weeks.map(week)),
      ),
      h("div", tomorrow(report.next), practice(report)),
    ),
    row(
      download("Practice sheet", `/download/practice.pdf${query}`),
      download("This report", `/download/report.pdf${query}`),
      download("Spreadsheet", `/download/facts.csv${query}`),
    ),
  );
}

function bar(counts) {
  const levels = Object.keys(LEVELS).filter((level) => counts[level]);
  const label = levels.map((level) => `${counts[level]} ${LEVELS[level].label}`).join(", ");
  const part = (level) => h("i", { "data-level": level, style: { flex: counts[level] } });
  return h("span.bar", { role: "img", "aria-label": label, title: label }, levels.map(part));
}

function legend(counts) {
  const item = ([level, { label, mark }]) =>
    h(
      "li",
      h("i", { "data-level": level, "aria-hidden": "true" }, mark && icon(mark)),
      label,
      counts && ` (${counts[level] ?? 0})`,
    );
  return h("ul.legend", Object.entries(LEVELS).map(item));
}

function tomorrow(next) {
  return (
    next && [
      h("h3", `Tomorrow: the ${next.table} times table`),
      h("p", next.why),
      h("code.block", next.command),
    ]
  );
}
