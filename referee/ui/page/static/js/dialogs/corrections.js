// Putting the referee right.

import { button, nameTag, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, range } from "../core/dom.js";
import { lastTurn, playerAt, state } from "../core/state.js";
import { t, tNodes } from "../core/text.js";
import { card, rankName } from "../play/cards.js";

// Every other rank is typed as it is written.
const KEYS = { 10: "0", 11: "J", 12: "Q", JOKER: "*" };

function rankPad(onpick, current) {
  const choice = (rank) =>
    card(rank, rankName(rank), () => onpick(rank), {
      "aria-current": rank === current && "true",
      "aria-keyshortcuts": KEYS[rank] ?? rank,
    });
  return h(
    "div.rank-pad",
    { role: "group", "aria-label": t("page.correct.ranks") },
    state.game.ranks.map(choice),
  );
}

export function changeCard(turn, seat, index) {
  const dialog = openDialog(t("page.correct.whose_card", { name: playerAt(state, seat).name }));
  dialog.show(
    rankPad((rank) => dialog.finish("change", { turn: turn.id, seat, index, rank }), turn.hands[seat][index]),
  );
}

export function nameCard(id) {
  const dialog = openDialog(t("page.correct.which_card"));
  dialog.show(
    rankPad((rank) => dialog.finish("name_card", { card: id, rank })),
    row(
      button(t("page.correct.ignore"), () => dialog.finish("ignore_card", { card: id }), {
        symbol: "cross",
      }),
    ),
  );
}

/** Enter the next turn, or the cards of one that was `missed`. */
export function enterTurn(missed = null) {
  const dialog = openDialog(t("page.bar.enter"));
  const players = state.players.filter(({ seat, turning }) => (missed ? missed.due.includes(seat) : turning));
  if (!players.length) return dialog.show(h("p", t("page.correct.over")));
  const size = state.game.hand_size;
  const ranks = range(players.length * size).map(() => null);
  const handOf = (position) => ranks.slice(position * size, (position + 1) * size);
  let next = 0;
  if (!missed) dialog.closeIfChanged(({ turns }) => turns.length, t("page.correct.overtaken"));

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
      const whose = { name: player.name, number: index + 1 };
      const label = rank
        ? t("page.correct.chosen", { ...whose, rank: rankName(rank) })
        : t("page.correct.not_chosen", whose);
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
        button(t("page.correct.score"), save, {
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
  const dialog = openDialog(t("page.correct.who_caught"));
  const claim = (catcher, slipped) =>
    button(tNodes("page.correct.claim", { catcher: nameTag(catcher), slipped: nameTag(slipped) }), () =>
      dialog.finish("caught", { turn: turn.id, slipped: slipped.seat, catcher: catcher.seat }),
    );
  const claims = (catcher) =>
    state.players
      .filter((other) => other !== catcher && turn.hands[other.seat])
      .map((slipped) => claim(catcher, slipped));
  dialog.show(h("p", t("page.correct.catcher_takes")), h("div.tiles.claims", state.players.map(claims)));
}
