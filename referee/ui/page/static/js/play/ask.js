// Waiting for the children: the reveal, the keypad, the buzzers, and right or wrong.

import { button, row } from "../core/controls.js";
import { byId, h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { refresh, send, state } from "../core/state.js";

const BUZZER_KEYS = { left: "A", top: "A", right: "L", bottom: "L" };
const MOST_DIGITS = 4;

let typing = { at: null, digits: "" };

const attempt = (question) =>
  JSON.stringify([state.game.id, question.turn, question.seat, question.tries_left]);
export const typedSoFar = (question) => (typing.at === attempt(question) ? typing.digits : "");

function type(change) {
  typing = { at: attempt(state.question), digits: change(typedSoFar(state.question)).slice(0, MOST_DIGITS) };
  refresh();
}

function submit() {
  const { question } = state;
  const digits = typedSoFar(question);
  if (!digits) return;
  type(() => "");
  send("answer", { value: Number(digits), seat: question.seat });
}

export function drawAsk({ question, held, game, players }) {
  // Where the answer wins the cards, it may also be said aloud, shown, and judged by the players.
  const sayable = game.race || Boolean(players[0].piles);
  const facts = question && [
    question.mode,
    question.turn,
    Boolean(question.seat),
    question.think,
    held,
    sayable,
  ];
  redraw(byId("ask"), facts, () => question && controls(question, held, sayable));
}

function controls({ mode, seat, think }, held, sayable) {
  const reveal = (label, options) => button(label, () => send("reveal"), { kind: "small", ...options });
  if (mode === "think") {
    const countdown = think && !held && h("div.countdown", { style: { "--seconds": `${think}s` } });
    return [reveal("Show who wins", { kind: ["primary", "big"], symbol: "eye", key: "Space" }), countdown];
  }
  if (!seat) return null; // the buzzers are in the panels
  if (mode === "aloud") {
    return row(
      button("Right", () => send("judge", { right: true }), {
        kind: ["big", "yes"],
        symbol: "tick",
        key: "Y",
      }),
      button("Wrong", () => send("judge", { right: false }), { kind: "big", symbol: "cross", key: "N" }),
    );
  }
  return [
    keypad(),
    row(
      button("I don't know", () => send("unknown", { seat: state.question.seat }), { kind: "small" }),
      sayable ? reveal("Said it: show me", { key: "Space" }) : reveal("Skip the answers"),
    ),
  ];
}

function keypad() {
  const key = (shortcut, face, onclick, attributes) =>
    h("button.button", { "aria-keyshortcuts": shortcut, onclick, ...attributes }, face);
  const digit = (each) => key(each, each, () => type((digits) => (digits + each).replace(/^0+(?=.)/, "")));
  return h(
    "div.keypad",
    { role: "group", "aria-label": "Keypad" },
    [..."12345"].map(digit),
    key("Backspace", icon("erase"), () => type((digits) => digits.slice(0, -1)), { "aria-label": "Rub out" }),
    [..."67890"].map(digit),
    key("Enter", "OK", submit, { class: "primary" }),
  );
}

const racing = () => state?.question?.can_buzz ?? [];
const buzz = (seat) => racing().includes(seat) && send("buzz", { seat });

export function buzzer({ seat, name }) {
  // A finger buzzes as it lands, below. A click with no pointer behind it is the keyboard's.
  const onclick = (event) => event.detail === 0 && buzz(seat);
  return button("Buzz!", onclick, {
    kind: ["buzzer", "big"],
    symbol: "bolt",
    key: BUZZER_KEYS[seat],
    "aria-label": `Buzz! ${name}`,
  });
}

// Each racer's whole half of the screen is their buzzer.
document.querySelector("main").addEventListener("pointerdown", (event) => {
  if (!racing().length || event.target.closest("button:not(.buzzer)")) return;
  const distance = (panel) => {
    const { x, y, width, height } = panel.getBoundingClientRect();
    return Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
  };
  const [nearest] = [...document.querySelectorAll(".panel")].sort((a, b) => distance(a) - distance(b));
  buzz(nearest.dataset.seat);
});
