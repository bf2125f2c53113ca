// The bars along the top and the bottom.

import { button } from "../core/controls.js";
import { byId, clock, h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { may } from "../core/roles.js";
import { lastTurn, send } from "../core/state.js";
import { t } from "../core/text.js";
import { soundState, toggleMute } from "../core/voice.js";
import { caughtOut, enterTurn } from "../dialogs/corrections.js";
import { openHistory } from "../dialogs/history.js";
import { openMenu } from "../dialogs/menu.js";
import { openSettings } from "../dialogs/settings.js";
import { chosenAid, toggleAid } from "./learn.js";

export function drawTop(state) {
  const { game, recording, playback, phase } = state;
  const number = lastTurn(state)?.number;
  const timeLeft = game.seconds_left === null ? null : clock(game.seconds_left);
  const running = phase !== "stopped";
  byId("title").textContent = state.table ? t("page.bar.at_table", { number: state.table, game: game.title }) : game.title;
  redraw(byId("lights"), [number, timeLeft, recording && running], () => [
    number && h("span.light.turn", t("page.bar.turn", { number })),
    timeLeft && h("span.light", icon("clock"), timeLeft),
    recording && running && h("span.light.recording", t("page.bar.recording")),
  ]);
  redraw(
    byId("tools"),
    [soundState(), running, Boolean(playback), state.role, state.teacher_called],
    () =>
      running && [
        soundButton(soundState()),
        state.table && callTeacher(state.teacher_called),
        !playback && may("family") && button(t("page.bar.set_up"), openSettings, { symbol: "sliders", key: "S" }),
        button(t("page.bar.more"), openMenu, { symbol: "menu", key: "O" }),
      ],
  );
}

const callTeacher = (called) =>
  button(t("page.bar.teacher"), () => send("call_teacher", { wanted: !called }), { symbol: "hand", pressed: called });

function soundButton(sound) {
  if (sound === "none") return null;
  // Any tap lets the page speak, so this button need do nothing itself.
  if (sound === "blocked")
    return button(t("page.bar.allow_sound"), null, { symbol: "sound", kind: ["primary", "always"] });
  return button(sound === "on" ? t("page.bar.mute") : t("page.bar.unmute"), toggleMute, {
    symbol: sound === "on" ? "sound" : "mute",
    key: "M",
  });
}

export function drawActions(state) {
  const { undo, redo, edits, held, game, players, phase } = state;
  const turn = lastTurn(state);
  const catchable = Boolean(turn && !turn.missed);
  // The seats that turn next would give away a hidden tie.
  const enterable = phase !== "over" && !state.question;
  const facts = [
    undo,
    redo,
    edits,
    held,
    state.held_by_dialog,
    game.multiplies,
    players.length,
    catchable,
    chosenAid,
    phase === "stopped",
    enterable,
  ];
  redraw(byId("actions"), facts, () => {
    if (phase === "stopped") return null;
    const aid = (label, name, key) =>
      button(label, () => toggleAid(name), { symbol: name, key, pressed: chosenAid === name });
    return [
      button(t("page.bar.undo"), () => send("undo", { edits }), {
        symbol: "undo",
        key: "U",
        disabled: !undo,
        title: undo && t("page.bar.undo_what", { action: undo }),
      }),
      button(t("page.bar.redo"), () => send("redo", { edits }), {
        symbol: "redo",
        key: "R",
        disabled: !redo,
        title: redo && t("page.bar.redo_what", { action: redo }),
      }),
      button(t("page.bar.enter"), () => enterTurn(), { symbol: "pencil", key: "E", disabled: !enterable }),
      game.multiplies &&
        players.length > 1 &&
        button(t("page.bar.caught"), () => caughtOut(), { symbol: "flag", key: "C", disabled: !catchable }),
      button(held ? t("page.bar.resume") : t("page.bar.hold"), () => send(held ? "resume" : "hold"), {
        symbol: held ? "play" : "pause",
        key: "H",
        kind: held && "primary",
        disabled: state.held_by_dialog,
      }),
      button(t("page.bar.turns"), openHistory, { symbol: "list", key: "T" }),
      game.multiplies && [aid(t("page.bar.chart"), "chart", "X"), aid(t("page.bar.dots"), "dots", "D")],
    ];
  });
}
