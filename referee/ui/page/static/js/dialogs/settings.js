// Everything that a flag can set. The referee remembers it.

import { button, checkbox, labelled, row, select } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { clamp, h, range } from "../core/dom.js";
import { onState, state } from "../core/state.js";
import { has } from "../core/roles.js";
import { t } from "../core/text.js";
import { openCameraCheck } from "./camera.js";
import { form, nameBoxes } from "./group.js";
import { fateOfGame } from "./leaving.js";
import { saveNames, takeBackButton } from "./renaming.js";

export const ANSWER_MODES = {
  show: { label: t("page.settings.modes.show"), symbol: "eye" },
  think: { label: t("page.settings.modes.think"), symbol: "think" },
  aloud: { label: t("page.settings.modes.aloud"), symbol: "speech" },
  listen: { label: t("page_hearing.mode"), symbol: "microphone" },
  type: { label: t("page.settings.modes.type"), symbol: "keyboard" },
};
/** Where an answer wins the cards, `think` is only an older word for `aloud`. */
export const modesOf = ({ answers }, chosen) =>
  answers.filter((mode) => answers.includes("show") || mode !== (chosen === "think" ? "aloud" : "think"))
    .filter((mode) => mode !== "listen" || has("hearing"));
export const DECKS = { standard: t("page.settings.decks.standard"), printed: t("page.settings.decks.printed") };

const numbers = (values, label = String) => values.map((value) => [value, label(value)]);
const counted = (values, key) => numbers(values, (count) => t(key, { count }));
const unlimited = (values, key) => [[null, t("page.settings.no_limit")], ...counted(values, key)];

// An option with no choices is a tick box.
export const OPTIONS = {
  table: { label: t("page.settings.options.table"), choices: numbers(range(11, 2)), usual: 7 },
  up_to: {
    label: t("page.settings.options.up_to"),
    choices: [[null, t("page.settings.all_cards")], ...numbers(range(10, 2).reverse())],
  },
  pictures: {
    label: t("page.settings.options.pictures"),
    standardOnly: true,
    choices: [
      [null, t("page.settings.pictures_count_on")],
      [10, t("page.settings.pictures_count_ten")],
    ],
  },
  down: {
    label: t("page.settings.options.down"),
    choices: [[null, t("common.cards", { count: 1 })], ...counted([0, 2, 3], "common.cards")],
  },
  minutes: {
    label: t("page.settings.options.minutes"),
    choices: unlimited([3, 5, 10, 15, 20, 30], "page.settings.minutes"),
  },
  max_wars: {
    label: t("page.settings.options.max_wars"),
    choices: unlimited([1, 2, 3, 5, 10], "page.settings.wars"),
  },
  short_wars: { label: t("page.settings.options.short_wars") },
  jokers: { label: t("page.settings.options.jokers"), standardOnly: true },
  numbers_only: { label: t("page.settings.options.numbers_only") },
};
const FINE_PRINT = ["down", "max_wars", "short_wars", "jokers", "numbers_only"];
const WAITS = [[null, t("page.settings.until_tap")], ...counted([3, 5, 10, 15, 30], "page.settings.seconds")];

export function openSettings() {
  const dialog = openDialog(t("page.bar.set_up"), { wide: true });
  // Named players are counted by their names.
  const saved = {
    ...state.settings,
    players: state.settings.players ?? (state.settings.names.length || null),
  };
  // What was asked for is kept apart from what the game allows, so that passing through a game loses nothing.
  const wanted = { ...saved };
  const draft = { ...saved };
  const names = [];
  const seatsNow = state.players.length;
  let seats = seatsNow;
  let unfolded = false;
  const chosenGame = () => state.games.find((game) => game.name === draft.game);
  const offered = () =>
    chosenGame().options.filter((key) => !(draft.deck === "printed" && OPTIONS[key]?.standardOnly));
  const changes = () =>
    Object.fromEntries(Object.entries(draft).filter(([key, value]) => value !== saved[key]));

  function set(key, value) {
    wanted[key] = value;
    Object.assign(draft, wanted);
    const {
      answers,
      players: [fewest, most],
    } = chosenGame();
    for (const [name, { usual }] of Object.entries(OPTIONS)) {
      if (offered().includes(name)) draft[name] ??= usual ?? null;
      else if (draft[name]) draft[name] = draft[name] === true ? false : null;
    }
    if (!answers.includes(draft.answers)) [draft.answers] = answers;
    draft.players &&= clamp(draft.players, fewest, most);
    if (draft.answers !== "think" || !answers.includes("show")) draft.think = null;
    seats = draft.players ?? clamp(seatsNow, fewest, most);
    draw();
  }

  function choice(key, label, choices) {
    // A flag may have set a value that the list lacks.
    const all = choices.some(([value]) => value === draft[key])
      ? choices
      : [...choices, [draft[key], String(draft[key])]];
    return labelled(
      label,
      select(all, draft[key], (value) => set(key, value), { "data-id": key }),
    );
  }

  function option(key) {
    const { label, choices } = OPTIONS[key] ?? {};
    return (
      label && (choices ? choice(key, label, choices) : checkbox(label, draft[key], (on) => set(key, on)))
    );
  }

  const countsUs = () => saved.players !== null && draft.players === null;
  const restarts = () =>
    state.turns.length > 0 && Object.keys(changes()).some((key) => !["answers", "think"].includes(key));

  function save() {
    const seated = range(seats).map((index) => (countsUs() ? "" : names[index]));
    saveNames(dialog, seated, { settings: changes(), restart: restarts() });
  }

  function draw() {
    const {
      summary,
      answers,
      players: [fewest, most],
    } = chosenGame();
    dialog.show(
      form(
        save,
        h(
          "div.fields",
          choice(
            "game",
            t("page.settings.game"),
            state.games.map(({ name, title }) => [name, title]),
          ),
          choice(
            "deck",
            t("page.settings.deck"),
            state.decks.map((deck) => [deck, DECKS[deck] ?? deck]),
          ),
          fewest < most &&
            choice("players", t("page.settings.players"), [
              [null, t("page.settings.count_us")],
              ...numbers(range(most - fewest + 1, fewest)),
            ]),
        ),
        h("p.note", summary),
        h(
          "div.fields",
          answers.length > 1 &&
            choice(
              "answers",
              t("page.settings.answers"),
              modesOf(chosenGame(), draft.answers).map((mode) => [mode, ANSWER_MODES[mode].label]),
            ),
          draft.answers === "think" &&
            answers.includes("show") &&
            choice("think", t("page.settings.think"), WAITS),
          offered().filter((key) => !FINE_PRINT.includes(key)).map(option),
        ),
        offered().some((key) => FINE_PRINT.includes(key)) &&
          h(
            "details",
            { open: unfolded, ontoggle: (event) => (unfolded = event.target.open) },
            h("summary", t("page.settings.house_rules")),
            h("div.fields", offered().filter((key) => FINE_PRINT.includes(key)).map(option)),
          ),
        !countsUs() && h("h3", t("page.names.heading")),
        !countsUs() && nameBoxes(names, seats),
        row(
          button(restarts() ? t("page.settings.save_and_restart") : t("page.save"), null, {
            type: "submit",
            kind: "primary",
            symbol: "tick",
          }),
          button(t("page.settings.camera"), openCameraCheck, { symbol: "camera" }),
          takeBackButton(state.former_names, dialog),
        ),
        restarts() && fateOfGame() && h("p.note", fateOfGame()),
      ),
    );
  }
  // While this is open a deck may be learned, or the first turn come in and change what Save will do.
  const facts = () => JSON.stringify([state.turns.length > 0, state.decks]);
  let drawnFor = facts();
  dialog.onClose(
    onState(() => {
      if (drawnFor === facts()) return;
      drawnFor = facts();
      draw();
    }),
  );
  draw();
}
