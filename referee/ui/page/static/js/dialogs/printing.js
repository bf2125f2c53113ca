import { checkbox, download, labelled, select } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, range } from "../core/dom.js";
import { state } from "../core/state.js";

const PAPERS = [
  ["any", "A4 or Letter"],
  ["a4", "A4"],
  ["letter", "Letter"],
];

export function openPrinting() {
  const dialog = openDialog("Print", { anyGame: true });
  const choices = { paper: "any", up_to: 12, backs: false };

  const set = (key) => (value) => {
    choices[key] = value;
    draw();
  };

  function draw() {
    const sheet = (label, name) => download(label, `/download/${name}.pdf?${new URLSearchParams(choices)}`);
    const highest = range(11, 2)
      .reverse()
      .map((number) => [number, `1 to ${number}`]);
    dialog.show(
      h(
        "div.fields",
        labelled("Paper", select(PAPERS, choices.paper, set("paper"), { "data-id": "paper" })),
        labelled("Cards", select(highest, choices.up_to, set("up_to"), { "data-id": "up_to" })),
      ),
      checkbox("Card backs, for thin paper (print on both sides)", choices.backs, set("backs")),
      h(
        "div.tiles",
        sheet("Number cards", "cards"),
        sheet(`Rules: ${state.game.title}`, "rules"),
        sheet("12 × 12 chart", "chart"),
      ),
    );
  }
  draw();
}
