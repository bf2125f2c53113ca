import { button, row } from "../core/controls.js";
import { h, range } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { may } from "../core/roles.js";
import { lastTurn, send } from "../core/state.js";
import { t } from "../core/text.js";
import { openNextGroup } from "../dialogs/group.js";
import { drillOffer } from "./drill.js";
import { news } from "./rewards.js";
import { verdict, words } from "./words.js";

const SEATS = ["left", "top", "right", "bottom"];

/** A draw gets the same party as a win, with a trophy for each. */
export function ending(state) {
  const { message, winners } = state.ending;
  const turn = lastTurn(state);
  const live = !state.playback && state.phase !== "stopped";
  return h(
    "div.banner.ending",
    confetti(),
    h(
      "div.trophies",
      winners.map((seat) => h("span", { "data-seat": seat }, icon("trophy"))),
    ),
    words(message, turn && t("page.ending.last_turn", { call: turn.call })),
    verdict(state.feedback),
    news(state),
    live &&
      row(
        drillOffer(state),
        button(t("page.ending.play_again"), () => send("new_game"), {
          kind: ["primary", "big"],
          symbol: "again",
          key: "P",
        }),
        may("family") && button(t("page.menu.next_group"), openNextGroup, { symbol: "people" }),
        state.can_play_on && button(t("page.ending.play_on"), () => send("play_on"), { symbol: "play" }),
      ),
  );
}

function confetti() {
  const piece = (n) =>
    h("i", { "data-seat": SEATS[n % 4], style: { "--x": (n * 37) % 100, "--y": (n * 61) % 100 } });
  return h("div.confetti", { "aria-hidden": "true" }, range(36, 1).map(piece));
}
