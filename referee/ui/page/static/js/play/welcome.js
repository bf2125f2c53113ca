// Before the first turn: how to deal, and who does the multiplying.

import { button, row } from "../core/controls.js";
import { h } from "../core/dom.js";
import { may } from "../core/roles.js";
import { send } from "../core/state.js";
import { t } from "../core/text.js";
import { openLevels } from "../dialogs/levels.js";
import { ANSWER_MODES, modesOf, openSettings } from "../dialogs/settings.js";
import { drillOffer } from "./drill.js";
import { news } from "./rewards.js";

export function welcome(state) {
  const { game, settings, games, phase } = state;
  if (phase === "stopped") return null;
  const modes = modesOf(games.find((each) => each.name === settings.game), settings.answers);
  const choose = (answers) => {
    const { label, symbol } = ANSWER_MODES[answers];
    const advice = answers === "aloud" && h("small.recommended", t("page_practice.recommended"));
    return button([label, advice], () => send("settings", { settings: { answers } }), {
      symbol,
      kind: "choice",
      pressed: state.answers_chosen && answers === settings.answers,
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
      news(state),
      row(
        drillOffer(state),
        may("family") && button(t("page.welcome.change"), openSettings, { kind: "link" }),
        may("family") && game.has_chart && button(t("page_practice.levels.link"), openLevels, { kind: "link" }),
      ),
    ),
    modes.length > 1 &&
      may("family") &&
      h("div", h("h2", t("page.welcome.who_multiplies")), h("div.choices", modes.map(choose))),
  );
}
