// Waiting for the children: the reveal, the keypad, the buzzers, and right or wrong.

import { button, row } from "../core/controls.js";
import { byId, h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { refresh, state } from "../core/state.js";
import { t } from "../core/text.js";
import { mending } from "./mend.js";
import { reply } from "./replies.js";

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
  reply("answer", question, { value: Number(digits) });
}

export function drawAsk({ question, held, game, players, mend, drill }) {
  // Where the answer wins the cards, it may also be said aloud, shown, and judged by the players.
  const sayable = game.race || Boolean(players[0].piles || drill);
  const facts = question && [
    question.mode,
    question.turn,
    question.seat,
    question.product,
    question.think,
    held,
    sayable,
  ];
  if (question || (mend && drill)) document.body.dataset.asking = mend || question.seat ? "one" : "all";
  else delete document.body.dataset.asking;
  document.body.classList.toggle("racing", racing().length > 0);
  redraw(byId("ask"), mend ?? facts, () => (mend ? mending(mend) : question && controls(question, held, sayable)));
}

function controls(question, held, sayable) {
  const { mode, seat, think, product } = question;
  const reveal = (label, options) =>
    button(label, () => reply("reveal", question), { kind: "small", ...options });
  const judge = (label, right, options) => button(label, () => reply("judge", question, { right }), options);
  if (mode === "think") {
    const countdown = think && !held && h("div.countdown", { style: { "--seconds": `${think}s` } });
    return [
      reveal(t("page.ask.show_winner"), { kind: ["primary", "big"], symbol: "eye", key: "Space" }),
      countdown,
    ];
  }
  if (mode === "aloud") {
    const kind = seat ? ["primary", "big"] : "small";
    const shown = product !== null;
    const unknown = () => reply("unknown", question);
    return [
      row(
        reveal(t("page.ask.show_answer"), { kind, symbol: "eye", key: "Space", disabled: shown }),
        seat && button(t("page.ask.unknown"), unknown, { kind: "small", disabled: shown }),
      ),
      seat &&
        row(
          judge(t("page.ask.right"), true, { kind: ["big", "yes"], symbol: "tick", key: "Y" }),
          judge(t("page.ask.wrong"), false, { kind: "big", symbol: "cross", key: "N" }),
        ),
    ];
  }
  if (!seat) return null; // the buzzers are in the panels
  return [
    keypad(),
    row(
      button(t("page.ask.unknown"), () => reply("unknown", question), { kind: "small" }),
      sayable ? reveal(t("page.ask.said_it"), { key: "Space" }) : reveal(t("page.ask.skip")),
    ),
  ];
}

// The keys mean the same whoever's go it is, so typing never has to wait.
function keypad() {
  const key = (shortcut, face, onclick, attributes) =>
    h("button.button", { "aria-keyshortcuts": shortcut, onclick, ...attributes }, face);
  const digit = (each) => key(each, each, () => type((digits) => (digits + each).replace(/^0+(?=.)/, "")));
  return h(
    "div.keypad",
    { role: "group", "aria-label": t("page.ask.keypad"), "data-about": "typing" },
    [..."12345"].map(digit),
    key("Backspace", icon("erase"), () => type((digits) => digits.slice(0, -1)), {
      "aria-label": t("page.ask.rub_out"),
    }),
    [..."67890"].map(digit),
    key("Enter", t("page.ok"), submit, { class: "primary" }),
  );
}

const racing = () => state?.question?.can_buzz ?? [];
const buzz = (seat) => racing().includes(seat) && reply("buzz", { turn: state.question.turn, seat });

export function buzzer({ seat, name }) {
  // A finger buzzes as it lands, below. A click with no pointer behind it is the keyboard's.
  const onclick = (event) => event.detail === 0 && buzz(seat);
  return button(t("page.ask.buzz"), onclick, {
    kind: ["buzzer", "big"],
    symbol: "bolt",
    key: BUZZER_KEYS[seat],
    "aria-label": t("page.ask.buzzer", { name }),
    "data-about": "buzzing",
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
