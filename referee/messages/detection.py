"""What the reader finds in one picture. Plain data, so that `table` can use it without seeing pixels."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

Point = tuple[float, float]
Outline = tuple[Point, Point, Point, Point]
Box = tuple[int, int, int, int]  # left, top, right, bottom


def outline_of(corners: Sequence[Sequence[float]]) -> Outline:
    a, b, c, d = ((x, y) for x, y in corners)
    return a, b, c, d


@dataclass(frozen=True)
class Detection:
    """One physical card, however many of its corners show."""

    outline: Outline  # the whole card, hidden corners too, clockwise in the picture's pixels
    rank: str | None  # None when unsure or face down
    scores: Mapping[str, float] = field(default_factory=dict)  # by rank; the rest, up to 1, is "no rank"
    face_down: bool = False
    face_shows: bool = True  # False when its middle is under something and only a corner was read
    corners: tuple[Point, ...] = ()  # where its corner indices were seen

    @property
    def center(self) -> Point:
        return sum(x for x, _ in self.outline) / 4, sum(y for _, y in self.outline) / 4

    @property
    def length(self) -> float:
        """The longer side, in pixels."""
        a, b, c, d = self.outline
        return max(math.dist(a, b) + math.dist(c, d), math.dist(b, c) + math.dist(d, a)) / 2

    @property
    def best_guess(self) -> str | None:
        return max(self.scores, key=self.scores.__getitem__, default=None)

    @property
    def confidence(self) -> float:
        """The chance that `best_guess` is right."""
        return max(self.scores.values(), default=0.0)


@dataclass(frozen=True)
class Reading:
    """Everything found in one picture, or in the part of it that was asked for."""

    cards: tuple[Detection, ...]  # sure, unsure and face down alike
    other_deck: int = 0  # cards that plainly belong to the other kind of deck; they are unsure in `cards`
    mirror_evidence: float = 0.0  # log odds that the picture is mirrored; add them up over a stream
    skin: tuple[Point, ...] = ()  # a grid of points, `skin_spacing` apart, that look like skin or sleeve
    skin_spacing: float = 16.0

    def moved(self, right: float, down: float) -> "Reading":
        return self._mapped(lambda x, y: (x + right, y + down), corner_order=(0, 1, 2, 3))

    def mirrored(self, width: int) -> "Reading":
        """The same cards, in the mirror image of a picture this wide. Outlines stay clockwise."""
        flipped = self._mapped(lambda x, y: (width - 1 - x, y), corner_order=(1, 0, 3, 2))
        return replace(flipped, mirror_evidence=-self.mirror_evidence)

    def _mapped(self, place: Callable[[float, float], Point], corner_order: Sequence[int]) -> "Reading":
        cards = (
            replace(
                card,
                outline=outline_of([place(*card.outline[i]) for i in corner_order]),
                corners=tuple(place(*corner) for corner in card.corners),
            )
            for card in self.cards
        )
        return replace(self, cards=tuple(cards), skin=tuple(place(*point) for point in self.skin))
