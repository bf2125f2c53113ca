// Putting the referee right.

import { button, nameTag, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, range } from "../core/dom.js";
import { lastTurn, playerAt, state } from "../core/state.js";
import { card, rankName } from "../play/cards.js";

// Every other rank is typed as it is written.
const KEYS = { 10: "0", 11: "J", 12: "Q", JOKER: "*" };

function rankPad(onpick, current) {
  const choice = (rank) =>
    card(rank, rankName(rank), () => onpick(rank), {
      "aria-current": rank === current && "true",
      "aria-keyshortcuts": KEYS[rank] ?? rank,
    });
  return h("div.rank-pad", { role: "group", "aria-label": "Cards" }, state.game.ranks.map(choice));
}

export function changeCard(turn, seat, index) {
  const dialog = openDialog(`What is ${playerAt(state, seat).name}'s card?`);
  dialog.show(
    rankPad((rank) => dialog.finish("change", { turn: turn.id, seat, index, rank }), turn.hands[seat][index]),
  );
}

export function nameCard(id) {
  const dialog = openDialog("Which card is that?");
  dialog.show(
    rankPad((rank) => dialog.finish("name_card", { card: id, rank })),
    row(
      button("It is not in play: ignore it", () => dialog.finish("ignore_card", { card: id }), {
        symbol: "cross",
      }),
    ),
  );
}

/** Enter the next turn, or the cards of one that was `missed`. */
export function enterTurn(missed = null) {
  const dialog = openDialog("Enter a turn");
  const players = state.players.filter(({ seat, turning }) => (missed ? missed.due.includes(seat) : turning));
  if (!players.length) return dialog.show(h("p", "The game is over. Keep playing, or play again."));
  const size = state.game.hand_size;
  const ranks = range(players.length * size).map(() => null);
  const handOf = (position) => ranks.slice(position * size, (position + 1) * size);
  let next = 0;
  if (!missed)
    dialog.closeIfChanged(({ turns }) => turns.length, "A turn came in meanwhile, so yours was not entered.");

  function choose(slot) {
    next = slot;
    draw();
  }

  function pick(rank) {
    ranks[next] = rank;
    choose(ranks.includes(null) ? ranks.indexOf(null) : next);
  }

  function places(player, position) {
    const place = (rank, index) => {
      const slot = position * size + index;
      const label = `${player.name}'s card ${index + 1}: ${rank ? rankName(rank) : "not chosen"}`;
      return card(rank, label, () => choose(slot), { "aria-current": slot === next && "true" });
    };
    return h("div.entry", nameTag(player), h("div.hand", handOf(position).map(place)));
  }

  function draw() {
    const hands = Object.fromEntries(players.map(({ seat }, position) => [seat, handOf(position)]));
    const save = () => dialog.finish("enter", { hands, turn: missed?.id });
    dialog.show(
      h("div.entries", players.map(places)),
      rankPad(pick),
      row(
        button("Score this turn", save, {
          kind: "primary",
          symbol: "tick",
          key: "Enter",
          disabled: ranks.includes(null),
        }),
      ),
    );
  }
  draw();
}

export function caughtOut(turn = lastTurn(state)) {
  const dialog = openDialog("Who caught a wrong answer?");
  const claim = (catcher, slipped) =>
    button([nameTag(catcher), " caught ", nameTag(slipped)], () =>
      dialog.finish("caught", { turn: turn.id, slipped: slipped.seat, catcher: catcher.seat }),
    );
  const claims = (catcher) =>
    state.players
      .filter((other) => other !== catcher && turn.hands[other.seat])
      .map((slipped) => claim(catcher, slipped));
  dialog.show(
    h("p", "The catcher takes every card on the table."),
    h("div.tiles.claims", state.players.map(claims)),
  );
}
