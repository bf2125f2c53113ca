"""What one player can do with one hand. Each action starts at the child's own clock, and advances it."""

import cmath
import math
import random
from collections import Counter
from collections.abc import Sequence

from datasets.films.pieces import Piece, Pose
from datasets.films.seating import Seat

HAND_LAYER = 1e6
PILE_DEPTH = 3  # cards drawn for a pile of any height


class Stage:
    """Everything that is ever in the film."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self._copies: Counter[str] = Counter()

    def card(self, rank: str, t: float, pose: Pose) -> Piece:
        self._copies[rank] += 1
        self.pieces.append(Piece(rank, self._copies[rank]).appear(t, pose))
        return self.pieces[-1]


class Child:
    def __init__(
        self, number: int, seat: Seat, out_of_view: complex, pace: float, stage: Stage, rng: random.Random
    ) -> None:
        self.seat, self.pace, self.stage, self.rng = seat, pace, stage, rng
        self.t = 0.0
        self.pile: list[Piece] = []
        self.cards_left = 0
        self._home = Pose(out_of_view, seat.angle, layer=HAND_LAYER + number)
        self._shoulder = out_of_view + seat.toward_player * (2 + 1j * rng.uniform(-1, 1))
        self.hand = Piece(None, number).appear(0.0, self._home)
        stage.pieces.append(self.hand)

    def wait(self, seconds: float) -> None:
        self.t += seconds

    def wait_until(self, t: float) -> None:
        self.t = max(self.t, t)

    def take_pile(self, cards: int, rank: str) -> None:
        self.cards_left = cards
        self.pile = [
            self.stage.card(rank, self.t, self._askew(self.seat.pile, 0.03)._replace(layer=self.t + n / 100))
            for n in range(PILE_DEPTH)
        ]

    def reach(self, place: complex, seconds: float = 0.35) -> None:
        self._move_hand(self._holding(place), seconds)

    def withdraw(self) -> None:
        self._move_hand(self._home, 0.35)

    def draw(self, rank: str) -> Piece:
        """Takes hold of the top card of the pile."""
        self.reach(self.seat.pile)
        top = self.pile[-1].last if self.pile else Pose(self.seat.pile, self.seat.angle)
        self.cards_left -= 1
        if self.pile and self.cards_left < len(self.pile):
            self.pile.pop().gone = self.t
        return self.stage.card(rank, self.t, top._replace(layer=self.t))

    def put_back(self, card: Piece) -> None:
        self.reach(card.last.place)
        self.carry(card, Pose(self.seat.pile, card.last.angle))
        self.cards_left += 1
        self.pile.append(card)

    def lay(self, card: Piece, place: complex, face: float = 1.0, hover: float = 0.0) -> None:
        """Turns a card over on the way to its place, and may hold it still there before letting go."""
        laid = self._askew(place, 0.035)._replace(face=face)
        self.carry(card, laid._replace(place=laid.place + 0.2 * self.seat.toward_player, lift=1.0), 0.4)
        self.wait(hover)
        self.carry(card, laid, 0.18)

    def wave(self, card: Piece, over: complex) -> None:
        """Shows a card about, in the air, with a pause at the end of each swing."""
        for _ in range(self.rng.randint(2, 4)):
            self.carry(card, self._askew(over, 0.3)._replace(face=1.0, lift=1.0), 0.25)
            self.wait(self.rng.uniform(0.0, 0.5))

    def leaf_through(self, ranks: Sequence[str]) -> None:
        """Holds a packet face up and nearly still, and lets its cards go by one at a time."""
        held = self._askew(self.seat.center, 0.1)._replace(face=1.0, lift=1.0, layer=1000)
        self.reach(held.place)
        for rank in ranks:
            card = self.stage.card(rank, self.t, held)
            self.wait(self.rng.uniform(0.2, 1.0))
            card.gone = self.t
        self.withdraw()

    def carry(self, card: Piece, to: Pose, seconds: float = 0.4) -> None:
        start = self.t
        self.reach(to.place, seconds)
        card.move(start, self.t, to._replace(layer=start + (1000 if to.lift else 0)))

    def rest_on(self, card: Piece, seconds: float) -> None:
        self.reach(card.last.place - 0.85 * self.seat.toward_player, 0.25)
        self.wait(seconds)

    def nudge(self, card: Piece) -> None:
        self.reach(card.last.place)
        start, push = self.t, cmath.rect(self.rng.uniform(0.06, 0.14), self.rng.uniform(0, math.tau))
        pushed = card.last._replace(
            place=card.last.place + push, angle=card.last.angle + self.rng.uniform(-0.15, 0.15)
        )
        self.reach(pushed.place, 0.25)
        card.move(start, self.t, pushed)

    def sweep(self, cards: Sequence[Piece], to: complex, face: float) -> None:
        """Drags the cards into a heap, farthest first, and takes the heap away."""
        cards = sorted(cards, key=lambda card: card.last.layer)
        nearest, *_, farthest = sorted([c.last.place for c in cards] * 2, key=lambda place: abs(place - to))
        self.reach(farthest, 0.45)
        start = self.t
        self.reach(nearest, 0.45)
        gathered = self.t
        self.reach(to, 0.45)
        for order, card in enumerate(cards):
            heap = self._askew(nearest, 0.12, near=card.last.angle)
            card.move(start, gathered, heap._replace(face=card.last.face, layer=card.last.layer))
            piled = self._askew(to, 0.07, near=card.last.angle)
            card.move(gathered, self.t, piled._replace(face=face, layer=gathered + order / 1000))

    def _askew(self, place: complex, by: float, near: float | None = None) -> Pose:
        angle = self.seat.angle + self.rng.gauss(0, 1.6 * by)
        if near is not None:
            angle += math.pi * round((near - angle) / math.pi)
        return Pose(place + complex(self.rng.uniform(-by, by), self.rng.uniform(-by, by)), angle)

    def _holding(self, place: complex) -> Pose:
        """The pose of a hand whose fingertips are on the near half of a card."""
        arm = self._shoulder - place
        lean = cmath.phase(arm / self.seat.toward_player)
        return self._home._replace(place=place + 0.12 * arm / abs(arm), angle=self.seat.angle + lean)

    def _move_hand(self, pose: Pose, seconds: float) -> None:
        start = self.t
        self.t += seconds * self.rng.uniform(0.85, 1.2) / self.pace
        self.hand.move(start, self.t, pose)
