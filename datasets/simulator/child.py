"""One child's place at the table, habits, and the things that their arm can do."""

import cmath
import random
from collections.abc import Sequence

from datasets.simulator.world import Act, Arm, Card, World, pause


class Child:
    def __init__(
        self, world: World, home: complex, toward: complex, hand_size: int, rng: random.Random
    ) -> None:
        self.world, self.home, self.toward, self.hand_size, self.rng = world, home, toward, hand_size, rng
        self.right = toward / 1j
        self.arm = Arm(home + 7 * toward + rng.uniform(-1, 1) * self.right)
        world.arms.append(self.arm)
        self.pace = rng.uniform(0.7, 1.6)
        self.dawdle_s = rng.choice([0.0, 0.3, 1.0, 3.0])
        self.aim = rng.uniform(0.03, 0.16)  # how far a hand lands from its usual place
        overlaps = rng.random() < 0.25 and world.width < 0.9
        self.step = world.width * (rng.uniform(0.6, 0.9) if overlaps else rng.uniform(1.08, 1.3))
        self.piles_face_up = rng.random() < 0.35
        self.stock = self.winnings = 0j

    @property
    def span(self) -> float:
        return (self.hand_size - 1) * self.step + self.world.width

    def scatter(self, by: float) -> complex:
        return complex(*(max(-2 * by, min(2 * by, self.rng.gauss(0, by))) for _ in range(2)))

    def places(self, offset: complex) -> list[complex]:
        """Where this turn's cards will go, in the order that they are laid."""
        middle = self.home + offset + self.scatter(self.aim)
        steps = [n - (self.hand_size - 1) / 2 for n in range(self.hand_size)]
        return [middle + step * self.step * self.right + self.scatter(0.03) for step in steps]

    def reach(
        self, place: complex, cards: Sequence[tuple[Card, complex, float]] = (), seconds: float = 0.4
    ) -> Act:
        return self.world.move(self.arm, place, seconds * self.rng.uniform(0.8, 1.3) / self.pace, cards)

    def withdraw(self) -> Act:
        if self.arm.tip is not None:
            yield from self.reach(self.arm.home)

    def dawdle(self) -> Act:
        if (seconds := self.rng.uniform(0, self.dawdle_s)) > 0.3:
            yield from self.withdraw()
        yield from pause(seconds)

    def lay(self, card: Card, place: complex, face_up: bool = True, hover_s: float = 0.0) -> Act:
        yield from self.reach(self.stock)
        card.place, card.facing, card.face_up = self.stock, self.toward, face_up
        self.world.add(card)
        if hover_s:
            card.held = True
            yield from self.carry(card, place + 0.25 * self.toward)
            yield from pause(hover_s)
            card.held = False
        yield from self.carry(card, place, self.rng.gauss(0, 0.1))

    def wave(self, card: Card, near: complex) -> Act:
        """Shows a card in the air, and holds it still now and then."""
        yield from self.reach(self.stock)
        card.place, card.facing, card.face_up, card.held = self.stock, self.toward, True, True
        self.world.add(card)
        for _ in range(self.rng.randint(1, 4)):
            yield from self.carry(card, near + self.scatter(0.3), self.rng.gauss(0, 0.3), 0.25)
            yield from pause(self.rng.choice([0.1, 0.3, 0.6, 1.5]))
        yield from self.carry(card, self.stock)
        self.world.remove(card)
        card.held = False

    def push(self, cards: Sequence[Card], by: complex) -> Act:
        yield from self.reach(cards[0].place)
        moves = [(card, card.place + by + self.scatter(0.04), self.rng.gauss(0, 0.1)) for card in cards]
        yield from self.reach(cards[0].place + by, moves)
        yield from self.withdraw()

    def carry(self, card: Card, place: complex, angle: float = 0.0, seconds: float = 0.4) -> Act:
        return self.reach(place + 0.15 * self.toward, [(card, place, angle)], seconds)

    def take_back(self, card: Card) -> Act:
        yield from self.reach(card.place)
        self.world.lift(card)
        yield from self.carry(card, self.stock)
        self.world.remove(card)

    def nudge(self, card: Card) -> Act:
        yield from self.reach(card.place + 0.15 * self.toward)
        push = cmath.rect(self.rng.uniform(0.05, 0.22), self.rng.uniform(0, cmath.tau))
        card.smudged = False
        yield from self.carry(card, card.place + push, self.rng.gauss(0, 0.12), 0.2)
        yield from self.withdraw()

    def rest_on(self, card: Card, seconds: float) -> Act:
        yield from self.reach(card.place - 0.6 * self.toward)
        yield from pause(seconds)
        yield from self.withdraw()

    def gather(self, cards: Sequence[Card]) -> Act:
        """Drags the cards into a heap, and now and then rests with it there."""
        rng = self.rng
        yield from self.reach(max((card.place for card in cards), key=lambda place: abs(place - self.home)))
        heap = self.home + self.scatter(0.3)
        for card in rng.sample(cards, 2) if len(cards) > 1 else cards:
            self.world.lift(card)
        yield from self.reach(
            heap + 0.3 * self.toward, [(c, heap + self.scatter(0.15), rng.gauss(0, 0.3)) for c in cards]
        )
        if rng.random() < 0.2:
            yield from pause(rng.uniform(0.3, 1.5))

    def bank(self, cards: Sequence[Card], under_stock: bool) -> Act:
        """Takes a heap to the winnings pile, perhaps by way of their lap."""
        rng, world = self.rng, self.world
        if rng.random() < 0.15:
            yield from self.reach(self.arm.home, [(card, self.arm.home, 0.0) for card in cards])
            yield from pause(rng.uniform(0.3, 2.0))
        to = self.stock if under_stock else self.winnings
        for card in cards:
            card.face_up &= self.piles_face_up and not under_stock
            world.lift(card)
        yield from self.reach(to, [(card, to + self.scatter(0.06), 0.0) for card in cards])
        # Only the top of a pile can ever be seen again.
        for card in cards if under_stock else [c for c in world.cards if abs(c.place - to) < 0.3][:-4]:
            world.remove(card)
        yield from self.withdraw()

    def fiddle(self) -> Act:
        """Squares up the winnings, which brings another card to the top."""
        pile = [card for card in self.world.cards if abs(card.place - self.winnings) < 0.3]
        if pile:
            yield from self.reach(self.winnings)
            self.world.lift(pile[0])
            yield from self.reach(self.winnings, [(c, self.winnings + self.scatter(0.05), 0.0) for c in pile])
            yield from self.withdraw()
