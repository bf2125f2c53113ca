// Before the first turn: how to deal, and who does the multiplying.

import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { send } from "../core/state.js";
import { ANSWER_MODES, openSettings } from "../dialogs/settings.js";

export function welcome({ game, settings, choices, phase }) {
  if (phase === "stopped") return null;
  const modes = choices.games.find((each) => each.name === settings.game).answers;
  const choose = (answers) => {
    const { label, symbol } = ANSWER_MODES[answers];
    const kind = ["choice", answers === "think" && "suggested"];
    return button(label, () => send("settings", { settings: { answers } }), {
      symbol,
      kind,
      pressed: answers === settings.answers,
    });
  };
  return h(
    "div.banner.welcome",
    h(
      "div",
      h("h2", "Ready when you are"),
      h(
        "ol.deal",
        game.deal.map((step) => h("li", step)),
      ),
      button("Change the game, deck or names", openSettings, { kind: "link" }),
    ),
    modes.length > 1 && h("div", h("h2", "Who does the multiplying?"), h("div.choices", modes.map(choose))),
  );
}
