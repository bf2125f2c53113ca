import { button, nameTag, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { playerAt, state } from "../core/state.js";
import { chain, t, tNodes } from "../core/text.js";
import { card, rankName } from "../play/cards.js";
import { caughtOut, changeCard, enterTurn, openAboutTurn } from "./corrections.js";

export function openHistory() {
  openDialog(t("page.history.title"), { wide: true }).follow(
    ({ turns, players }) => [turns, players.map(({ name }) => name)],
    ({ turns }) =>
      turns.length
        ? [h("p", t("page.history.how")), h("ol.history", [...turns].reverse().map(entry))]
        : h("p", t("page.history.empty")),
  );
}

function entry(turn) {
  const marks = [
    turn.by === "person" && t("page.history.by_hand"),
    turn.corrected && t("page.history.corrected"),
    turn.outcome === "given" && t("page.history.given"),
  ].filter(Boolean);
  return h(
    "li",
    h("span.number", turn.number),
    h(
      "div.spreads",
      Object.keys(turn.hands).map((seat) => spread(turn, playerAt(state, seat))),
    ),
    h("p.outcome", turn.call, marks.length > 0 && h("small", chain("common.join.series", marks))),
    h(
      "button.button.round",
      { "aria-label": t("page.history.change_turn", { number: turn.number }), onclick: () => openTurn(turn) },
      icon("pencil"),
    ),
  );
}

function spread(turn, player) {
  const { seat, name } = player;
  const changeable = (rank, index) =>
    card(
      rank,
      t("page.history.change_card", { number: turn.number, name, rank: rankName(rank) }),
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
  const dialog = openAboutTurn(turn, t("page.bar.turn", { number: turn.number }));
  const instead = (open) => () => {
    dialog.close();
    open(turn);
  };
  const give = (player) =>
    button(tNodes("page.history.give", { name: nameTag(player) }), () =>
      dialog.finish("give", { turn: turn.id, seat: player.seat }),
    );
  const contested = !turn.missed && state.players.length > 1;
  dialog.show(
    h("p", turn.call),
    row(
      turn.missed && button(t("page.history.enter"), instead(enterTurn), { symbol: "pencil" }),
      contested && state.players.filter(({ seat }) => seat !== turn.winner).map(give),
      contested &&
        state.game.multiplies &&
        button(t("page.history.caught"), instead(caughtOut), { symbol: "flag" }),
      button(t("page.history.remove"), () => dialog.finish("remove", { turn: turn.id }), { symbol: "cross" }),
    ),
  );
}
