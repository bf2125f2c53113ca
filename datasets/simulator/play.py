"""The children play a dealt game, untidily. Plain ones wait for the referee only after a slip."""

import cmath
import itertools
import random
from collections.abc import Sequence

from datasets.simulator.child import Child
from datasets.simulator.levels import Level, happens
from datasets.simulator.rules import Dealt, Game
from datasets.simulator.seating import WAR_PLACES, free_place, seat_children, war_offset
from datasets.simulator.world import Act, Card, World, pause, together

_SLIPS = {"stray": 0.01, "copies": 0.01, "extra": 0.01, "absent": 0.005}
_NOTICED_S = 12  # a slip that the referee does not mention is mended after this


class Play:
    def __init__(self, game: Game, level: Level, rng: random.Random) -> None:
        self.game, self._level, self._rng = game, level, rng
        self.world = World(1.0 if game.printed and rng.random() < 0.6 else 0.72)
        self._war_place = rng.choice(WAR_PLACES)
        cramped = happens(rng, level.cramped)
        self.children, self._taken = seat_children(
            self.world, game.players, game.hand_size, self._war_place, cramped, rng
        )
        self.turns = game.deal(rng)
        self._lying: list[Card] = []
        self._hands_lying = 0
        self._sweep: Act = iter(())
        for child in self.children:
            if not cramped and happens(rng, level.sloppy):
                child.aim, child.step = rng.uniform(0.16, 0.3), child.step * rng.uniform(1, 1.3)
        while happens(rng, level.patterned_cloth):
            place = rng.choice(self.children).home + complex(rng.uniform(-2, 2), rng.uniform(-2, 2))
            self.world.patterns.append(Card(rng.choice(game.deck), place, cmath.rect(1, rng.uniform(0, 6))))
        self.world.unplugged = happens(rng, level.late_start)

        self.begun = 0  # how many turns have been begun, laid in full, and left clear of arms
        self.laid = 0
        self.clear = 0
        self.gathered = 0  # and how many have been swept
        self.done = 0  # and called, or given up
        self.slips: list[tuple[int, str]] = []
        self.unmentioned = 0
        self.asked: set[str] = set()  # the kinds of problem that the referee is showing
        self.unread: list[Card] = []  # the cards that it says it cannot read

    def act(self) -> Act:
        yield from self._deal_out()
        for turn in self.turns:
            self.begun += 1
            hasty = self.begun > 1 and turn.winner is not None and self._rng.random() < self._level.hasty
            yield from self._turn(turn, hasty)
            if turn.winner is not None:
                yield from self._take(self.children[turn.winner], at_once=hasty)
        yield from self._sweep
        yield from pause(2)

    def _deal_out(self) -> Act:
        rng, dealer = self._rng, self.children[0]
        if rng.random() < 0.3:
            for rank in rng.choices(self.game.deck, k=6):  # a shuffle in which faces show
                card = Card(rank, 0j, 1j)
                yield from dealer.lay(card, dealer.scatter(0.7), face_up=rng.random() < 0.6)
                yield from pause(rng.choice([0, 0.2, 0.8]))
                yield from dealer.take_back(card)
        if happens(rng, self._level.riffled):
            yield from together(*(self._riffle(child) for child in self.children[:2]))
        if happens(rng, self._level.strays_aside):
            strays, place = self._wrong_ranks("stray", self.turns[0]), free_place(dealer, self._taken, rng)
            for n in range(2 * bool(strays)):
                yield from dealer.lay(Card(rng.choice(strays), 0j, 1j), place + 0.5 * n * dealer.right)
        for child in self.children:
            yield from dealer.lay(Card(self.game.deck[0], 0j, 1j), child.stock, face_up=False)
        yield from dealer.withdraw()
        yield from pause(rng.uniform(0.3, 2))

    def _riffle(self, child: Child) -> Act:
        for rank in self._rng.choices(self.game.deck, k=4):
            yield from child.wave(Card(rank, 0j, 1j), child.home)
        yield from child.withdraw()

    def _turn(self, turn: Dealt, hasty: bool) -> Act:
        rng = self._rng
        hands = {
            n: [self._card(rank, n, smudged=rng.random() < self._level.smudged) for rank in hand]
            for n, hand in turn.hands.items()
        }
        places = {n: self.children[n].places(self._offset(self.children[n])) for n in hands}
        if any(card.smudged for hand in hands.values() for card in hand):
            self.slips.append((self.begun, "unreadable"))
        culprit = rng.choice(list(hands))
        child, slip = self.children[culprit], None if hasty else self._choose_slip(turn)
        sweep, self._sweep = self._sweep, iter(())
        if slip or rng.random() < 0.04:
            yield from sweep
            if not slip and not turn.stakes:
                early = rng.random() < 0.2
                rank = hands[culprit][0].rank if early else rng.choice(self._wrong_ranks("extra", turn))
                mistake = self._card(rank, culprit)
                yield from child.lay(mistake, places[culprit][0])
                yield from child.withdraw()
                yield from pause(rng.uniform(0.3, 2.5))
                yield from child.take_back(mistake)
        acts = {n: self._lay_hand(n, hands[n], places[n], turn.stakes, sweep) for n in hands}
        if self.begun == 1 and len(hands) > 2 and happens(rng, self._level.slow_child):
            acts[culprit] = itertools.chain(pause(rng.uniform(2, 8)), acts[culprit])
        if slip:
            self.world.unplugged = False
            self.slips.append((self.begun, slip))
            others = together(*(act for n, act in acts.items() if n != culprit))
            yield from self._slip_up(slip, turn, culprit, hands[culprit], places[culprit], others)
        else:
            cards = [card for hand in hands.values() for card in hand]
            sweeping = [sweep] if not any(self.children[n].arm.tip is not None for n in hands) else []
            for _ in together(*acts.values(), *sweeping):
                if all(card in self._lying for card in cards):
                    self.laid = self.begun
                if self.world.unplugged and rng.random() < 0.02:
                    self.world.unplugged = False
                yield
        if self.world.unplugged:
            self.world.unplugged, hasty = False, False
        self.laid = self.begun
        self._hands_lying += 1
        if hasty:
            self.slips.append((self.begun, "missed"))
            yield from pause(rng.uniform(0, 0.5) if self._level.patience_s else 0)
            return
        for n, hand in hands.items():
            for card in hand:
                if card.smudged:
                    yield from self._until_asked()
                    yield from self.children[n].nudge(card)
        self.clear = self.begun
        yield from self._until_called()
        yield from pause(rng.uniform(1.5, 4))
        yield from self._fidget(child, rng.choice(hands[culprit]))
        yield from self._disturb(child)

    def _card(self, rank: str, child: int, smudged: bool = False) -> Card:
        return Card(rank, 0j, 1j, smudged=smudged, played=(self.begun, child))

    def _offset(self, child: Child) -> complex:
        if self.begun > 1 and not self._hands_lying and happens(self._rng, self._level.elsewhere):
            return self._rng.uniform(0.4, 1) * war_offset(child, self._war_place, 1)
        return war_offset(child, self._war_place, self._hands_lying)

    def _lay_hand(
        self, n: int, cards: Sequence[Card], places: Sequence[complex], stakes: int, sweep: Act
    ) -> Act:
        child, rng = self.children[n], self._rng
        if child.arm.tip is not None:
            yield from sweep  # they are the one who is sweeping
        for _ in range(stakes):
            stake = Card(rng.choice(self.game.deck), 0j, 1j)
            yield from child.lay(stake, places[0] + 0.15 * child.toward, face_up=False)
            self._lying.append(stake)
        for card, place in zip(cards, places, strict=True):
            yield from child.dawdle()
            if happens(rng, self._level.waved):
                yield from child.wave(card, place)
            yield from child.lay(card, place, hover_s=rng.uniform(0.5, 3) * (rng.random() < 0.05))
            self._lying.append(card)
            if rng.random() < 0.04:
                yield from child.rest_on(card, rng.uniform(0.5, 3))
            if rng.random() < 0.05 and not card.smudged:
                yield from child.withdraw()
                yield from child.nudge(card)
        yield from child.withdraw()

    def _choose_slip(self, turn: Dealt) -> str | None:
        chosen = [kind for kind, chance in _SLIPS.items() if self._rng.random() < chance * self._level.slips]
        possible = self.begun > 1 and not self._hands_lying
        return next((k for k in chosen if possible and (k == "absent" or self._wrong_ranks(k, turn))), None)

    def _wrong_ranks(self, slip: str, turn: Dealt) -> list[str]:
        left = turn.copies_left
        if slip == "stray":
            return [rank for rank in self.game.deck if rank not in left]
        return [rank for rank in left if (left[rank] == 0) == (slip == "copies")]

    def _slip_up(
        self, slip: str, turn: Dealt, n: int, hand: list[Card], places: list[complex], others: Act
    ) -> Act:
        child, none = self.children[n], iter(())
        if slip == "absent":
            yield from others
            yield from self._until_asked()
            yield from self._lay_hand(n, hand, places, 0, none)
            return
        wrong = self._card(self._rng.choice(self._wrong_ranks(slip, turn)), n)
        if slip == "extra":
            yield from self._lay_hand(
                n, [*hand, wrong], [*places, places[-1] + child.step * child.right], 0, none
            )
            yield from others
        else:
            yield from together(others, self._lay_hand(n, [*hand[:-1], wrong], places, 0, none))
        yield from self._until_asked()
        self._lying.remove(wrong)
        self.laid = self.begun
        yield from child.take_back(wrong)
        if slip != "extra":
            yield from self._lay_hand(n, hand[-1:], places[-1:], 0, none)
        yield from child.withdraw()

    def _until_asked(self) -> Act:
        for _ in pause(_NOTICED_S):
            if self.asked:
                yield from pause(self._rng.uniform(0.5, 2))
                return
            yield
        self.unmentioned += 1

    def _until_called(self) -> Act:
        """A card that the referee cannot read is given a nudge."""
        for _ in range(2):
            for _ in pause(self._level.patience_s):
                if self.done >= self.begun or self.unread:
                    break
                yield
            for card in self.unread if self._level.patience_s else ():
                if card.played and card in self._lying:
                    yield from self.children[card.played[1]].nudge(card)

    def _disturb(self, child: Child) -> Act:
        rng, level, world = self._rng, self._level, self.world
        if happens(rng, level.pushed):
            own = [card for card in self._lying if abs(card.place - child.home) < child.span / 2 + 0.3]
            by = cmath.rect(rng.uniform(0.1, 0.9), rng.uniform(0, cmath.tau))
            yield from child.push(rng.choice([own or self._lying, self._lying]), by)
            yield from pause(rng.uniform(0.5, 3))
        if happens(rng, level.veiled):
            for world.veiled in True, False:
                yield from pause(rng.uniform(1, 3))
        if happens(rng, level.outage):
            world.unplugged = True
            yield from pause(2.5)
            if rng.random() < 0.3:
                yield from child.push(self._lying, child.scatter(0.4))
                world.unplugged = False
                yield from pause(2)

    def _fidget(self, child: Child, card: Card) -> Act:
        roll = self._rng.random()
        if roll < 0.06:
            yield from child.rest_on(card, self._rng.uniform(0.5, 3))
        elif roll < 0.12:
            yield from child.nudge(card)
        elif roll < 0.18:
            yield from child.fiddle()

    def _take(self, winner: Child, at_once: bool) -> Act:
        rng = self._rng
        if self._hands_lying == 1 and not at_once and rng.random() < 0.04:
            return  # left lying, to go with the next turn's
        cards, self._lying, self._hands_lying = self._lying, [], 0
        self.gathered = self.begun
        if happens(rng, self._level.left_behind):
            self._lying.append(cards.pop())
        yield from winner.gather(cards)
        self._sweep = winner.bank(cards, under_stock=self.game.classic)
        if rng.random() > 0.15:  # or else the others begin while the winner is still busy
            yield from self._sweep
            yield from pause(rng.uniform(0, 1.5))
        else:
            next(self._sweep, None)
            yield
