import { checkbox, download, labelled, select } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, range } from "../core/dom.js";
import { state } from "../core/state.js";
import { chain, t } from "../core/text.js";

const PAPERS = ["any", "a4", "letter"].map((paper) => [paper, t(`page_dialogs.printing.papers.${paper}`)]);

export function openPrinting() {
  const dialog = openDialog(t("page_dialogs.printing.title"), { anyGame: true });
  const { deck, up_to } = state.settings;
  const choices = { paper: "any", up_to: up_to ?? 12, backs: false, number_cards: deck === "printed" };

  const set = (key, also) => (value) => {
    Object.assign(choices, { [key]: value }, also);
    draw();
  };

  function draw() {
    const { games } = state;
    const inPlay = games.find(({ name }) => name === state.settings.game);
    // Not every game can be played with fewer cards.
    const fits = !choices.number_cards || choices.up_to === 12 || inPlay.options.includes("up_to");
    const game = fits ? inPlay : games[0];
    const query = new URLSearchParams({ ...choices, game: choices.number_cards ? game.name : "" });
    const sheet = (label, name) => download(label, `/download/${name}.pdf?${query}`);
    const field = (label, options, key, also) =>
      labelled(label, select(options, choices[key], set(key, also), { "data-id": key }));
    const highest = range(11, 2)
      .reverse()
      .map((highest) => [highest, t("page_dialogs.printing.range", { highest })]);
    const rulesFor = [
      [true, t("page_dialogs.printing.these_cards")],
      [false, t("page_dialogs.printing.deck_in_play")],
    ];
    const size = chain("common.operator.times.written", [12, 12]);
    dialog.show(
      h(
        "div.fields",
        field(t("page_dialogs.printing.paper"), PAPERS, "paper"),
        field(t("page_dialogs.printing.cards"), highest, "up_to", { number_cards: true }),
        field(t("page_dialogs.printing.rules_for"), rulesFor, "number_cards"),
      ),
      checkbox(t("page_dialogs.printing.backs"), choices.backs, set("backs")),
      h(
        "div.tiles",
        sheet(t("page_dialogs.printing.number_cards"), "cards"),
        sheet(t("page_dialogs.printing.rules", { game: game.name === inPlay.name ? state.game.title : game.title }), "rules"),
        sheet(t("page_dialogs.printing.chart", { size }), "chart"),
      ),
    );
  }
  draw();
}
