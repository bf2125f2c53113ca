"""Cards and arms on a table. A place is x + iy in card lengths; an act yields once a frame."""

import cmath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

FRAME_S = 0.1
Act = Iterator[None]


@dataclass(eq=False)
class Card:
    rank: str
    place: complex
    facing: complex  # of length 1, toward its player
    face_up: bool = False
    held: bool = False
    smudged: bool = False  # unsure in every frame, until it is nudged
    played: tuple[int, int] | None = None  # in which turn, and by which child


@dataclass(eq=False)
class Arm:
    home: complex  # out of the picture
    tip: complex | None = None


@dataclass
class World:
    width: float  # of a card
    cards: list[Card] = field(default_factory=list)  # lowest first
    arms: list[Arm] = field(default_factory=list)
    stirred: set[Card | Arm] = field(default_factory=set)  # since the camera last looked
    patterns: list[Card] = field(default_factory=list)  # on the cloth, and very like cards
    veiled: bool = False  # by something of the table's own colour
    unplugged: bool = False

    def add(self, card: Card) -> Card:
        self.cards.append(card)
        self.stirred.add(card)
        return card

    def remove(self, card: Card) -> None:
        self.cards.remove(card)
        self.stirred.add(card)

    def lift(self, card: Card) -> None:
        self.remove(card)
        self.add(card)

    def corners(self, card: Card) -> list[complex]:
        down, right = card.facing / 2, card.facing / 1j * self.width / 2
        return [card.place + corner for corner in (-right - down, right - down, right + down, down - right)]

    def hides(self, card: Card, place: complex) -> bool:
        """Whether another card or an arm lies over this point of a card."""
        for upper in self.cards[self.cards.index(card) + 1 :]:
            offset = (place - upper.place) / upper.facing
            if abs(offset.real) < 0.5 and abs(offset.imag) < self.width / 2:
                return True
        for arm in self.arms:
            if arm.tip is not None and arm.tip != arm.home:
                along = (place - arm.tip) / (arm.home - arm.tip) * abs(arm.home - arm.tip)
                if along.real > 0 and abs(along.imag) < 0.35:
                    return True
        return False

    def move(
        self, arm: Arm, to: complex, seconds: float, cards: Sequence[tuple[Card, complex, float]] = ()
    ) -> Act:
        """Moves an arm's tip, and with it some cards, each to a place and through an angle."""
        for left in range(max(1, round(seconds / FRAME_S)), 0, -1):
            tip = arm.home if arm.tip is None else arm.tip
            arm.tip = None if left == 1 and to == arm.home else tip + (to - tip) / left
            self.stirred.add(arm)
            for card, place, angle in cards:
                card.place += (place - card.place) / left
                card.facing *= cmath.rect(1, angle / max(1, round(seconds / FRAME_S)))
                self.stirred.add(card)
            yield


def pause(seconds: float) -> Act:
    for _ in range(round(seconds / FRAME_S)):
        yield


def together(*acts: Act) -> Act:
    running = list(acts)
    while running := [act for act in running if next(act, False) is None]:
        yield
