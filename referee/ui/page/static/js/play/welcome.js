// Before the first turn: how to deal, and who does the multiplying.

import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { may } from "../core/roles.js";
import { send } from "../core/state.js";
import { t } from "../core/text.js";
import { ANSWER_MODES, openSettings } from "../dialogs/settings.js";

export function welcome({ game, settings, games, phase }) {
  if (phase === "stopped") return null;
  const modes = games.find((each) => each.name === settings.game).answers;
  const choose = (answers) => {
    const { label, symbol } = ANSWER_MODES[answers];
    return button(label, () => send("settings", { settings: { answers } }), {
      symbol,
      kind: "choice",
      pressed: answers === settings.answers,
    });
  };
  return h(
    "div.banner.welcome",
    h(
      "div",
      h("h2", t("page.welcome.ready")),
      h(
        "ol.deal",
        game.deal.map((step) => h("li", step)),
      ),
      may("family") && button(t("page.welcome.change"), openSettings, { kind: "link" }),
    ),
    modes.length > 1 &&
      may("family") &&
      h("div", h("h2", t("page.welcome.who_multiplies")), h("div.choices", modes.map(choose))),
  );
}
