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

/** A dialog about one turn closes if the turn is taken back. */
export function openAboutTurn(turn, title) {
  const dialog = openDialog(title);
  dialog.closeIfChanged(({ turns }) => turns.some(({ id }) => id === turn.id), t("page.correct.turn_gone"));
  return dialog;
}

export function changeCard(turn, seat, index) {
  const dialog = openAboutTurn(turn, t("page.correct.whose_card", { name: playerAt(state, seat).name }));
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
  const dialog = missed ? openAboutTurn(missed, t("page.bar.enter")) : openDialog(t("page.bar.enter"));
  const players = state.players.filter(({ seat, turning }) => (missed ? missed.due.includes(seat) : turning));
  if (!players.length) return dialog.show(h("p", t("page.correct.over")));
  if (!missed) dialog.closeIfChanged(({ turns }) => turns.length, t("page.correct.overtaken"));
  askForHands(dialog, players, (hands) => dialog.finish("enter", { hands, turn: missed?.id }));
}

/** Enter a turn that was played while the camera was out. */
export function enterUnseenTurn() {
  const dialog = openDialog(t("page.outage.title"));
  const players = state.players.filter(({ seat }) => state.outage.due.includes(seat));
  const entered = ({ outage, turns }) => outage && turns.filter(({ by }) => by === "person").length;
  dialog.closeIfChanged(entered, t("page.outage.answered"));
  const forgotten = button(t("page.outage.forgotten"), () => dialog.finish("outage", { missed: 1 }));
  askForHands(dialog, players, (hands) => dialog.finish("outage", { hands }), forgotten);
}

export function askForHands(dialog, players, onsave, otherWay = null) {
  const size = state.game.hand_size;
  const ranks = range(players.length * size).map(() => null);
  const handOf = (position) => ranks.slice(position * size, (position + 1) * size);
  let next = 0;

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
    const save = () => onsave(hands);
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
        otherWay,
      ),
    );
  }
  draw();
}

export function caughtOut(turn = lastTurn(state)) {
  const dialog = openAboutTurn(turn, t("page.correct.who_caught"));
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
