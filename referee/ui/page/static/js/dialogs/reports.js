// What the saved games show: the whole class, and each child's heat map.

import { button, download, row } from "../core/controls.js";
import { closeDialogs, openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { request, send, state } from "../core/state.js";
import { chain, t } from "../core/text.js";
import { timesTable } from "../play/chart.js";
import { factList, practice } from "./facts.js";
import { openGamesFile } from "./games-file.js";
import { mayLeaveGame } from "./leaving.js";
import { openSavedGames, renameChild } from "./records.js";

// The four levels that say what a child knows have a mark as well as a colour.
const LEVELS = {
  mastered: { label: t("page_dialogs.reports.level.mastered"), mark: "star" },
  fluent: { label: t("page_dialogs.reports.level.fluent"), mark: "tick" },
  slow: { label: t("page_dialogs.reports.level.slow"), mark: "ellipsis" },
  wrong: { label: t("page_dialogs.reports.level.wrong"), mark: "cross" },
  met: { label: t("page_dialogs.reports.level.met") },
  "not met": { label: t("page_dialogs.reports.level.not_met") },
};

/** The teacher's page has its own `setUp(settings)`, for every table. It gives whether the game was set up. */
export async function openReports({ setUp = setUpHere } = {}) {
  const report = await request("/reports/class");
  if (!report) return;
  drawClass(openDialog(t("page_dialogs.reports.title"), { wide: true, anyGame: true }), report, setUp);
}

async function setUpHere(settings) {
  const typing = state.settings.answers === "type" && { answers: "type" };
  if (!(await mayLeaveGame())) return false;
  return Boolean(await send("new_game", { settings: { ...settings, ...typing } }));
}

function drawClass(dialog, { games, children, practise, next, note, skipped }, setUp) {
  const names = children.map(({ name }) => name);
  const reload = async () => {
    const report = await request("/reports/class");
    if (report) drawClass(dialog, report, setUp);
  };
  const child = ({ name, games, counts, instead }) =>
    h(
      "li",
      button(h("bdi", name), () => openChild(name, names, reload, setUp)),
      instead ? h("span.note", instead) : bar(counts),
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
      tomorrow(next, setUp),
    ],
    note && h("p.note", note),
    skipped.map((line) => h("p.note", line)),
    (games > 0 || children.length > 0) &&
      row(
        children.length > 0 && download(t("page_dialogs.reports.send_home"), "/download/send-home.pdf"),
        download(t("page_dialogs.reports.class_sheet"), "/download/report.pdf"),
        download(t("page_dialogs.reports.spreadsheet"), "/download/facts.csv"),
        download(t("page_dialogs.reports.answers"), "/download/answers.csv"),
        button(t("page_dialogs.records.games"), () => openSavedGames(null, names, reload)),
      ),
    row(button(t("page_games_file.title"), () => openGamesFile(reload), { symbol: "list", kind: "small" })),
  );
}

async function openChild(name, names, onChanged, setUp) {
  const query = `?${new URLSearchParams({ name })}`;
  const report = await request("/reports/child", { name });
  if (!report) return;
  const cell = (a, b) => {
    const level = report.grid[a - 1][b - 1];
    const { label, mark } = LEVELS[level];
    const sum = chain(`common.operator.${report.operator}.written`, [a, b]);
    const title = t("page_dialogs.reports.cell", { sum, level: label });
    return h("td", { "data-level": level, title, "aria-label": label }, mark && icon(mark));
  };
  const heatMap = timesTable("heat", null, cell);
  heatMap.querySelector("th").textContent = t(`common.operator.${report.operator}.sign`);
  const week = ({ label, counts }) =>
    h("li", h("span", label), bar(counts), h("span", counted("mastered", counts)));
  const certificate = (table) =>
    download(t("page_dialogs.reports.certificate", { table }), `/download/certificate.pdf${query}&table=${table}`);
  const title = t("page_dialogs.reports.child", { name: report.name, count: report.games });
  const dialog = openDialog(title, { wide: true, anyGame: true });
  const backToClass = () => {
    dialog.close();
    return onChanged();
  };
  dialog.show(
    h("p.for-a-parent", report.sentence),
    report.mastered_tables.length > 0 && row(report.mastered_tables.map(certificate)),
    h(
      "div.columns",
      h(
        "div",
        heatMap,
        legend(report.counts),
        h("h3", t("page_dialogs.reports.weeks")),
        h("ul.bars.weeks", report.weeks.map(week)),
      ),
      h(
        "div",
        progress(report.progress),
        tomorrow(report.next, setUp),
        practice(report),
        report.addition && h("p", report.addition),
      ),
    ),
    row(
      download(t("page_dialogs.reports.practice_sheet"), `/download/practice.pdf${query}`),
      download(t("page_dialogs.reports.child_sheet"), `/download/report.pdf${query}`),
      download(t("page_dialogs.reports.spreadsheet"), `/download/facts.csv${query}`),
      download(t("page_dialogs.reports.answers"), `/download/answers.csv${query}`),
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

function progress(made) {
  if (!made) return null;
  const line = (label, fluent) =>
    h(
      "li",
      h("span", label),
      h("span.bar", h("i", { "data-level": "fluent", style: { width: `${(100 * fluent) / made.compared}%` } })),
      h("strong", String(fluent)),
    );
  return [
    h("h3", made.title),
    h("p", made.text),
    made.compared > 0 &&
      h(
        "ul.bars.then-and-now",
        { "aria-hidden": "true" },
        line(t("page_dialogs.reports.then"), made.then),
        line(t("page_dialogs.reports.now"), made.now),
      ),
    h("p.note", made.note),
  ];
}

function tomorrow({ title, why, settings }, setUp) {
  const play = async () => (await setUp(settings)) && closeDialogs();
  // A recording cannot be given another game.
  const offer = state?.playback ? h("h3", title) : button(title, play, { kind: "primary", symbol: "play" });
  return h("div.tomorrow", offer, h("p", why));
}
