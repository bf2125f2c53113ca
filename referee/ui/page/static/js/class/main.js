// The teacher's page. It may be on a projector, so it shows no score, card or answer.

import { keepAwake } from "../core/awake.js";
import { confirm } from "../core/confirm.js";
import { button } from "../core/controls.js";
import { closeDialogs } from "../core/dialog.js";
import { byId, clock, fill, h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { allOf, t, tNodes } from "../core/text.js";
import { openReports } from "../dialogs/reports.js";
import { board, followBoard, isRegrouped, onBoard, order } from "./board.js";
import { openCodes } from "./codes.js";
import { openGame } from "./game.js";
import { drawModel } from "./model.js";
import { openPupils } from "./pupils.js";

let hasQuit = false;

/** @param {Referee.BoardTable} table */
const isUnderWay = ({ phase }) => phase === "playing" || phase === "asking";

/** @param {Referee.BoardTable} table */
function progress({ phase, turn, has_camera }) {
  if (phase === "over") return t("page_class.board.finished");
  if (turn) return t("page.bar.turn", { number: turn });
  return has_camera ? t("page_class.board.ready") : t("page_class.board.no_camera");
}

/** @param {Referee.BoardTable} table */
function tile(table) {
  const { number, group, playing, seconds_left, help, title } = table;
  const link = { href: `/table/${number}/#screen`, target: `table-${number}`, "data-id": number };
  return h(
    "a.station",
    { ...link, class: help && "needs-help" },
    h("h2", t("page_class.table", { number })),
    h("p.pupils", allOf(playing)),
    isRegrouped(table) &&
      group.length > 0 &&
      h("p.note", t("page_class.board.next", { names: allOf(group) })),
    h(
      "p.progress",
      h("strong", progress(table)),
      seconds_left !== null && h("span.light", icon("clock"), clock(seconds_left)),
    ),
    help ? h("p.help", icon("hand"), t(`page_class.help.${help}`)) : h("p.note", title),
  );
}

async function mayRestart() {
  const question = { title: t("page_class.start.title"), message: t("page_class.start.kept") };
  return !board.tables.some(isUnderWay) || confirm({ ...question, yes: t("page_class.bar.start") });
}

const start = async () => (await mayRestart()) && order("start");

/** The reports' game for tomorrow, at every table. @param {Record<string, unknown>} settings */
const setUp = async (settings) => (await mayRestart()) && order("settings", { settings, table: null });

async function end() {
  if (await confirm({ title: t("page_class.end.title"), yes: t("page_class.bar.end") })) order("end");
}

async function quit() {
  const question = { title: t("page.leave.quit_title"), message: t("page_class.start.kept") };
  if (await confirm({ ...question, yes: t("page.menu.quit") })) hasQuit = await order("quit");
}

/** @param {boolean} held @param {boolean} regrouped @param {boolean} underWay */
const actions = (held, regrouped, underWay) => [
  button(t("page_class.bar.start"), start, { symbol: "play", kind: (regrouped || !underWay) && "primary" }),
  button(held ? t("page.bar.resume") : t("page.bar.hold"), () => order("hold", { held: !held }), {
    symbol: held ? "play" : "pause",
    kind: held && underWay && "primary",
    "data-id": "H",
  }),
  button(t("page_class.bar.end"), end, { symbol: "flag", disabled: !underWay }),
];

onBoard(({ tables, total, held, unsaved }, answering) => {
  const silent = hasQuit ? t("page.notice.stopped") : t("page.connection.lost");
  const notice = answering ? (unsaved ?? (held && t("page_class.board.held"))) : silent;
  redraw(
    byId("offer"),
    notice,
    () => notice && h("div.notice", { role: "alert" }, icon("pause"), h("p", notice)),
  );
  drawModel(tables);
  const unused = !total && !tables.some(({ has_camera }) => has_camera);
  redraw(byId("total"), [total, unused], () =>
    unused
      ? t("page_class.board.begin")
      : tNodes("page_class.board.total", { count: total, number: h("strong", total) }),
  );
  const places = byId("stations");
  if (places?.children.length !== tables.length)
    fill(
      places,
      tables.map(() => h("li")),
    );
  tables.forEach((table, index) => {
    redraw(places?.children[index], table, () => tile(table));
  });
  const [regrouped, underWay] = [tables.some(isRegrouped), tables.some(isUnderWay)];
  redraw(byId("actions"), [held, regrouped, underWay], () => actions(held, regrouped, underWay));
  if (hasQuit) closeDialogs();
  keepAwake(answering);
});

fill(byId("tools"), [
  button(t("page_class.bar.pupils"), openPupils, { symbol: "people" }),
  button(t("page_class.bar.game"), openGame, { symbol: "sliders" }),
  button(t("page_class.bar.codes"), openCodes, { symbol: "tablet" }),
  button(t("page.menu.reports"), () => openReports({ setUp }), { symbol: "report" }),
  button(t("page.menu.quit"), quit, { symbol: "power" }),
]);
followBoard();
