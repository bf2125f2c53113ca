// The bars along the top and the bottom.

import { button } from "../core/controls.js";
import { byId, clock, h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { lastTurn, send } from "../core/state.js";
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
  byId("title").textContent = game.title;
  redraw(byId("lights"), [number, timeLeft, recording && running], () => [
    number && h("span.light.turn", `Turn ${number}`),
    timeLeft && h("span.light", icon("clock"), timeLeft),
    recording && running && h("span.light.recording", "Recording"),
  ]);
  redraw(
    byId("tools"),
    [soundState(), running, Boolean(playback)],
    () =>
      running && [
        soundButton(soundState()),
        !playback && button("Set up", openSettings, { symbol: "sliders", key: "S" }),
        button("More", openMenu, { symbol: "menu", key: "O" }),
      ],
  );
}

function soundButton(sound) {
  if (sound === "none") return null;
  // Any tap lets the page speak, so this button need do nothing itself.
  if (sound === "blocked")
    return button("Tap for sound", null, { symbol: "sound", kind: ["primary", "always"] });
  return button(sound === "on" ? "Mute" : "Unmute", toggleMute, {
    symbol: sound === "on" ? "sound" : "mute",
    key: "M",
  });
}

export function drawActions(state) {
  const { undo, redo, held, game, players, phase } = state;
  const turn = lastTurn(state);
  const catchable = Boolean(turn && !turn.missed);
  const facts = [
    undo,
    redo,
    held,
    game.multiplies,
    players.length,
    catchable,
    chosenAid,
    phase === "stopped",
    phase === "over",
  ];
  redraw(byId("actions"), facts, () => {
    if (phase === "stopped") return null;
    const aid = (label, name, key) =>
      button(label, () => toggleAid(name), { symbol: name, key, pressed: chosenAid === name });
    return [
      button("Undo", () => send("undo"), {
        symbol: "undo",
        key: "U",
        disabled: !undo,
        title: undo && `Undo ${undo}`,
      }),
      redo && button("Redo", () => send("redo"), { symbol: "redo", key: "R", title: `Redo ${redo}` }),
      button("Enter a turn", () => enterTurn(), { symbol: "pencil", key: "E", disabled: phase === "over" }),
      game.multiplies &&
        players.length > 1 &&
        button("Caught one!", () => caughtOut(), { symbol: "flag", key: "C", disabled: !catchable }),
      button(held ? "Resume" : "Hold", () => send(held ? "resume" : "hold"), {
        symbol: held ? "play" : "pause",
        key: "H",
        kind: held && "primary",
      }),
      button("Turns", openHistory, { symbol: "list", key: "T" }),
      game.multiplies && [aid("Chart", "chart", "X"), aid("Dots", "dots", "D")],
    ];
  });
}
