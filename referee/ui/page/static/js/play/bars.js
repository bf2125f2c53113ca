// The bars along the top and the bottom.

import { button } from "../core/controls.js";
import { byId, clock, h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { lastTurn, send } from "../core/state.js";
import { t } from "../core/text.js";
import { soundState, toggleMute } from "../core/voice.js";
import { openHelp } from "../dialogs/help.js";
import { openMenu } from "../dialogs/menu.js";
import { chosenAid, toggleAid } from "./learn.js";
import { goalLight } from "./rewards.js";
import { adultTools, helpTools } from "./tools.js";

export function drawTop(state) {
  const { game, recording, goal, phase } = state;
  const number = lastTurn(state)?.number;
  const timeLeft = game.seconds_left === null ? null : clock(game.seconds_left);
  const running = phase !== "stopped";
  byId("title").textContent = state.table ? t("page.bar.at_table", { number: state.table, game: game.title }) : game.title;
  redraw(byId("lights"), [number, timeLeft, recording && running, goal], () => [
    number && h("span.light.turn", t("page.bar.turn", { number })),
    goal && goalLight(goal),
    timeLeft && h("span.light", icon("clock"), timeLeft),
    recording && running && h("span.light.recording", t("page.bar.recording")),
  ]);
  redraw(
    byId("tools"),
    [soundState(), running, state.teacher_called],
    () =>
      running && [
        soundButton(soundState()),
        state.table && callTeacher(state.teacher_called),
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
  const { undo, edits, held, phase, question, mend } = state;
  const running = phase !== "stopped";
  // While a child is thinking, one tap shows them a way.
  const stuck = Boolean(question?.seat) && question.product === null && !mend;
  redraw(byId("actions"), [undo, edits, held, state.held_by_dialog, chosenAid, stuck, running], () => {
    let [label, help] = [t("page_practice.help.title"), stuck ? () => toggleAid("dots") : openHelp];
    if (chosenAid) [label, help] = [t("page_practice.help.hide"), () => toggleAid(chosenAid)];
    if (stuck && chosenAid === "dots") [label, help] = [t("page_practice.help.more"), openHelp];
    return (
      running && [
        button(t("page.bar.undo"), () => send("undo", { edits }), {
          symbol: "undo",
          key: "U",
          disabled: !undo,
          title: undo && t("page.bar.undo_what", { action: undo }),
        }),
        held && !state.held_by_dialog
          ? button(t("page.bar.resume"), () => send("resume"), { symbol: "play", key: "H", kind: "primary" })
          : button(label, help, { symbol: "question", key: "?" }),
      ]
    );
  });
  const tools = running ? [...adultTools(state), ...helpTools(state)] : [];
  redraw(byId("shortcuts"), [tools, edits], () => tools.map(({ label, key, action }) => button(label, action, { key })));
}
