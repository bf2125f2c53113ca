import { button, nameTag, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { playerAt, state } from "../core/state.js";
import { card, rankName } from "../play/cards.js";
import { caughtOut, changeCard, enterTurn } from "./corrections.js";

export function openHistory() {
  openDialog("Turns so far", { wide: true }).follow(
    ({ turns, players }) => [turns, players.map(({ name }) => name)],
    ({ turns }) =>
      turns.length
        ? [
            h("p", "Tap any card to change it. The score follows."),
            h("ol.history", [...turns].reverse().map(entry)),
          ]
        : h("p", "No turns yet. They will be listed here, to check or to change."),
  );
}

function entry(turn) {
  const marks = [turn.by === "person" && "entered by hand", turn.corrected && "corrected"].filter(Boolean);
  return h(
    "li",
    h("span.number", turn.number),
    h(
      "div.spreads",
      Object.keys(turn.hands).map((seat) => spread(turn, playerAt(state, seat))),
    ),
    h("p.outcome", turn.call, marks.length > 0 && h("small", marks.join(", "))),
    h(
      "button.button.round",
      { "aria-label": `Change turn ${turn.number}`, onclick: () => openTurn(turn) },
      icon("pencil"),
    ),
  );
}

function spread(turn, player) {
  const { seat, name } = player;
  const changeable = (rank, index) =>
    card(
      rank,
      `Turn ${turn.number}, ${name}'s ${rankName(rank)}: change it`,
      () => changeCard(turn, seat, index),
      {
        "data-id": `${turn.id}-${seat}-${index}`,
      },
    );
  return h(
    "div.spread",
    { class: turn.winner === seat && "took", "data-seat": seat },
    nameTag(player),
    h("div.hand", turn.hands[seat].map(changeable)),
    state.game.multiplies && turn.revealed && h("strong", `= ${turn.products[seat]}`),
    turn.winner === seat && icon("crown"),
  );
}

function openTurn(turn) {
  const dialog = openDialog(`Turn ${turn.number}`);
  const instead = (open) => () => {
    dialog.close();
    open(turn);
  };
  const give = (player) =>
    button(["Give the cards to ", nameTag(player)], () =>
      dialog.finish("give", { turn: turn.id, seat: player.seat }),
    );
  const contested = !turn.missed && state.players.length > 1;
  dialog.show(
    h("p", turn.call),
    row(
      turn.missed && button("Enter its cards", instead(enterTurn), { symbol: "pencil" }),
      contested && state.players.filter(({ seat }) => seat !== turn.winner).map(give),
      contested &&
        state.game.multiplies &&
        button("Caught a wrong answer", instead(caughtOut), { symbol: "flag" }),
      button("Remove this turn", () => dialog.finish("remove", { turn: turn.id }), { symbol: "cross" }),
    ),
  );
}
