// What the saved games show: the whole class, and each child's heat map.

import { button, download, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { has } from "../core/roles.js";
import { request } from "../core/state.js";
import { chain, t } from "../core/text.js";
import { timesTable } from "../play/chart.js";
import { factList, practice } from "./facts.js";
import { openSavedGames, renameChild } from "./records.js";

// The three levels that say what a child knows have a mark as well as a colour.
const LEVELS = {
  fluent: { label: t("page_dialogs.reports.level.fluent"), mark: "tick" },
  slow: { label: t("page_dialogs.reports.level.slow"), mark: "ellipsis" },
  wrong: { label: t("page_dialogs.reports.level.wrong"), mark: "cross" },
  met: { label: t("page_dialogs.reports.level.met") },
  "not met": { label: t("page_dialogs.reports.level.not_met") },
};

export async function openReports() {
  const report = await request("/reports/class");
  if (report) drawClass(openDialog(t("page_dialogs.reports.title"), { wide: true, anyGame: true }), report);
}

function drawClass(dialog, { games, children, practise, next, note, skipped }) {
  const names = children.map(({ name }) => name);
  const reload = async () => {
    const report = await request("/reports/class");
    if (report) drawClass(dialog, report);
  };
  const child = ({ name, games, counts }) =>
    h(
      "li",
      button(h("bdi", name), () => openChild(name, names, reload)),
      bar(counts),
      h("span", t("page_dialogs.reports.games", { count: games })),
    );
  const shared = practise.map((fact) => ({
    ...fact,
    why: t("page_dialogs.reports.children", { count: fact.children }),
  }));
  dialog.show(
    children.length > 0 && [
      h("ul.bars", children.map(child)),
      legend(),
      factList(t("page_dialogs.reports.together"), shared),
      tomorrow(next),
    ],
    note && h("p.note", note),
    skipped.map((line) => h("p.note", line)),
    games > 0 &&
      row(
        download(t("page_dialogs.reports.class_sheet"), "/download/report.pdf"),
        download(t("page_dialogs.reports.spreadsheet"), "/download/facts.csv"),
        button(t("page_dialogs.records.games"), () => openSavedGames(null, names, reload)),
      ),
  );
}

async function openChild(name, names, onChanged) {
  const query = `?${new URLSearchParams({ name })}`;
  const report = await request("/reports/child", { name });
  if (!report) return;
  const cell = (a, b) => {
    const level = report.grid[a - 1][b - 1];
    const { label, mark } = LEVELS[level];
    const sum = chain("common.operator.times.written", [a, b]);
    const title = t("page_dialogs.reports.cell", { sum, level: label });
    return h("td", { "data-level": level, title, "aria-label": label }, mark && icon(mark));
  };
  const week = ({ week, counts }) => {
    const day = new Date(`${week}T12:00`).toLocaleDateString(undefined, { day: "numeric", month: "short" });
    return h("li", h("span", day), bar(counts), h("span", counted("fluent", counts)));
  };
  const title = t("page_dialogs.reports.child", { name: report.name, count: report.games });
  const dialog = openDialog(title, { wide: true, anyGame: true });
  const backToClass = () => {
    dialog.close();
    return onChanged();
  };
  dialog.show(
    h(
      "div.columns",
      h(
        "div",
        timesTable("heat", null, cell),
        legend(report.counts),
        h("h3", t("page_dialogs.reports.weeks")),
        h("ul.bars", report.weeks.map(week)),
      ),
      h("div", tomorrow(report.next), practice(report)),
    ),
    row(
      download(t("page_dialogs.reports.practice_sheet"), `/download/practice.pdf${query}`),
      download(t("page_dialogs.reports.child_sheet"), `/download/report.pdf${query}`),
      download(t("page_dialogs.reports.spreadsheet"), `/download/facts.csv${query}`),
    ),
    row(
      button(t("page_dialogs.records.rename"), () => renameChild(name, names, backToClass), { kind: "small" }),
      button(t("page_dialogs.records.games"), () => openSavedGames(name, names, backToClass), {
        kind: "small",
      }),
    ),
  );
}

const counted = (level, counts) => t(`page_dialogs.reports.counted.${level}`, { count: counts[level] });

function bar(counts) {
  const levels = Object.keys(LEVELS).filter((level) => counts[level]);
  const label = chain(
    "common.join.series",
    levels.map((level) => counted(level, counts)),
  );
  const part = (level) => h("i", { "data-level": level, style: { flex: counts[level] } });
  return h("span.bar", { role: "img", "aria-label": label, title: label }, levels.map(part));
}

function legend(counts) {
  const item = ([level, { label, mark }]) =>
    h(
      "li",
      h("i", { "data-level": level, "aria-hidden": "true" }, mark && icon(mark)),
      counts ? t("page_dialogs.reports.legend", { level: label, count: counts[level] }) : label,
    );
  return h("ul.legend", Object.entries(LEVELS).map(item));
}

function tomorrow(next) {
  return (
    next && [
      h("h3", t("page_dialogs.reports.tomorrow", { table: next.table })),
      h("p", next.why),
      has("program") && h("code.block", next.command),
    ]
  );
}
