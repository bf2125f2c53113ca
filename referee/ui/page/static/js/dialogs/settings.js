// Everything that a flag can set. The referee remembers it.

import { button, checkbox, labelled, row, select } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { clamp, h, plural, range } from "../core/dom.js";
import { send, state } from "../core/state.js";
import { dismiss } from "../play/notices.js";
import { openCameraCheck } from "./camera.js";
import { currentNames, form, nameBoxes } from "./group.js";

export const ANSWER_MODES = {
  show: { label: "Show the answers", symbol: "eye" },
  think: { label: "Let us work it out first", symbol: "think" },
  type: { label: "We type our answers", symbol: "keyboard" },
};
const DECKS = { standard: "Ordinary playing cards", printed: "Printed number cards" };

const numbers = (values, label = String) => values.map((value) => [value, label(value)]);
const unlimited = (values, noun) => [[null, "No limit"], ...numbers(values, (value) => plural(value, noun))];

// An option with no choices is a tick box.
const OPTIONS = {
  table: { label: "Table of the day", choices: numbers(range(11, 2)), usual: 7 },
  up_to: { label: "Highest card", choices: [[null, "All the cards"], ...numbers(range(10, 2).reverse())] },
  pictures: {
    label: "Picture cards",
    standardOnly: true,
    choices: [
      [null, "Jack 11, Queen 12"],
      [10, "All count 10"],
    ],
  },
  down: {
    label: "Face down in a war",
    choices: [[null, "1 card"], ...numbers([0, 2, 3], (count) => `${count} cards`)],
  },
  minutes: { label: "Time limit", choices: unlimited([3, 5, 10, 15, 20, 30], "minute") },
  max_wars: { label: "Most wars", choices: unlimited([1, 2, 3, 5, 10], "war") },
  short_wars: { label: "Short of cards is not out" },
  jokers: { label: "Jokers, above the Aces", standardOnly: true },
  numbers_only: { label: "Only 2 to 10" },
};
const WAITS = [
  [null, "Until a tap or a sweep"],
  ...numbers([3, 5, 10, 15, 30], (seconds) => `${seconds} seconds`),
];

export function openSettings() {
  const dialog = openDialog("Set up", { wide: true });
  // Named players are counted by their names.
  const saved = {
    ...state.settings,
    players: state.settings.players ?? (state.settings.names.length || null),
  };
  const draft = { ...saved };
  let names = currentNames();
  const chosenGame = () => state.choices.games.find((game) => game.name === draft.game);
  const offered = () =>
    chosenGame().options.filter((key) => !(draft.deck === "printed" && OPTIONS[key]?.standardOnly));
  const changes = () =>
    Object.fromEntries(Object.entries(draft).filter(([key, value]) => value !== saved[key]));

  function set(key, value) {
    draft[key] = value;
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
    const count = draft.players ?? clamp(names.length, fewest, most);
    names = range(count).map((index) => (key === "players" && !value ? "" : (names[index] ?? "")));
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

  async function save() {
    if (draft.deck !== saved.deck) dismiss(state.notices); // above all, "These look like printed cards"
    if (names.length !== state.players.length)
      return dialog.finish("settings", { settings: { ...changes(), names } });
    const renamed = JSON.stringify(names) !== JSON.stringify(currentNames());
    if (!renamed || (await send("names", { names }))) dialog.finish("settings", { settings: changes() });
  }

  function draw() {
    const {
      summary,
      answers,
      players: [fewest, most],
    } = chosenGame();
    const restarts =
      state.turns.length > 0 && Object.keys(changes()).some((key) => !["answers", "think"].includes(key));
    dialog.show(
      form(
        save,
        h(
          "div.fields",
          choice(
            "game",
            "Game",
            state.choices.games.map(({ name, title }) => [name, title]),
          ),
          choice(
            "deck",
            "Deck",
            state.choices.decks.map((deck) => [deck, DECKS[deck] ?? deck]),
          ),
          fewest < most &&
            choice("players", "Players", [
              [null, "Count us (no names)"],
              ...numbers(range(most - fewest + 1, fewest)),
            ]),
        ),
        h("p.note", summary),
        h(
          "div.fields",
          answers.length > 1 &&
            choice(
              "answers",
              "Answers",
              answers.map((mode) => [mode, ANSWER_MODES[mode].label]),
            ),
          draft.answers === "think" && answers.includes("show") && choice("think", "Thinking time", WAITS),
          offered().map(option),
        ),
        h("h3", "Names"),
        nameBoxes(names),
        row(
          button(restarts ? "Save and start a new game" : "Save", null, {
            type: "submit",
            kind: "primary",
            symbol: "tick",
          }),
          button("Choose or check the camera", openCameraCheck, { symbol: "camera" }),
        ),
      ),
    );
  }
  draw();
}
