"""A seeded, labelled photograph of a table with cards on it."""

from dataclasses import dataclass

import cv2
import numpy as np

from datasets import clutter, layouts, lens
from datasets.card_art import CardArt, Deck
from datasets.hands import draw_hand
from datasets.kit import Kit
from datasets.paint import Rng, log_uniform, pick
from datasets.printed_deck import printed_deck
from datasets.stage import HAND, OUTSIDE, THING, UNIT_SQUARE, Spot, Stage, project
from datasets.standard_deck import standard_deck
from datasets.table_top import table_top
from referee.ranks import RANKS
from referee.vision.crops import OUTSIDE_COLOUR

OWNER_STEP = 8


@dataclass(frozen=True)
class IndexLabel:
    point: np.ndarray
    showing: float


@dataclass(frozen=True)
class CardLabel:
    owner: int
    kind: str
    rank: str | None
    letter: str | None
    corners: np.ndarray  # clockwise from the card's own top left
    showing: float
    middle_on_top: bool  # no other card lies on its middle, and that is in view
    number_showing: float  # of a printed card's numeral or underline, whichever shows less
    indices: tuple[IndexLabel, ...]


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    cards: tuple[CardLabel, ...]
    owner: np.ndarray  # what is uppermost, at every `OWNER_STEP` pixels
    tilt: float

    @property
    def image(self) -> np.ndarray:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


class SceneMaker:
    """Lay cards and things, then take the photograph."""

    def __init__(self, rng: Rng, kit: Kit, size: tuple[int, int], card_length: float, tilt: float) -> None:
        self.rng, self.kit, self.card_length, self.tilt = rng, kit, card_length, tilt
        self.stage = Stage(rng, table_top(rng, kit, *size), card_length, tilt)
        self.laid: list[tuple[CardArt, np.ndarray]] = []

    def anywhere(self, margin: float = 0.08) -> Spot:
        x, y = self.rng.uniform(margin, 1 - margin, 2) * (self.stage.width, self.stage.height)
        square_on = 90 * self.rng.integers(4) + self.rng.normal(0, 6)
        return self.stage.spot_at(x, y, square_on if self.rng.random() < 0.45 else self.rng.uniform(0, 360))

    def lay_card(self, art: CardArt, spot: Spot) -> None:
        placing = self.stage.lay(art.image, spot, len(self.laid) + 1, light=self.rng.uniform(0.93, 1.02))
        if placing is not None:
            self.laid.append((art, placing))

    def lay_thing(self, thing: clutter.Thing, spot: Spot) -> None:
        self.stage.lay(thing[0], spot, THING, thing[1])

    def reach_for(self, spot: Spot) -> None:
        length = self.rng.uniform(4, 7)
        arm = Spot(spot.x, spot.y, self.rng.uniform(0, 360)).moved(0, length * self.rng.uniform(0.3, 0.55))
        self.stage.lay(draw_hand(self.rng), arm, HAND, length)

    def photograph(self, window: tuple[int, int, int, int] | None = None) -> Scene:
        """Outside `window` is the flat colour with which the reader pads a picture."""
        middles = np.array([project(placing, np.array([0.5, 0.5]))[0] for _, placing in self.laid])
        picture = lens.photographed(self.stage.picture, self.rng, self.card_length, middles)
        if window:
            outside = np.ones(picture.shape[:2], bool)
            outside[max(window[1], 0) : window[3], max(window[0], 0) : window[2]] = False
            picture[outside], self.stage.owner[outside] = OUTSIDE_COLOUR, OUTSIDE
        cards = tuple(self._label(number + 1, *laid) for number, laid in enumerate(self.laid))
        owner = self.stage.owner[OWNER_STEP // 2 :: OWNER_STEP, OWNER_STEP // 2 :: OWNER_STEP].copy()
        return Scene(lens.compressed(picture, self.rng), cards, owner, self.tilt)

    def _label(self, owner: int, art: CardArt, placing: np.ndarray) -> CardLabel:
        stage, middle = self.stage, (0.5, 0.5, 0.1, 0.1)
        indices = tuple(
            IndexLabel(project(placing, np.array(patch[:2]))[0], stage.showing(placing, owner, patch))
            for patch in art.indices
        )
        on_top = sum(stage.showing(placing, cover, middle) for cover in (owner, THING, HAND)) > 0.5
        number = (
            min((stage.showing(placing, owner, patch) for patch in art.essentials), default=0) * art.legible
        )
        corners, showing = project(placing, UNIT_SQUARE), stage.showing(placing, owner)
        return CardLabel(owner, art.kind, art.rank, art.letter, corners, showing, on_top, number, indices)


def any_deck(rng: Rng, kit: Kit, kind: str) -> Deck:
    if kind == "standard":
        return standard_deck(rng, kit)
    return printed_deck(rng, kit, bought=rng.random() < 0.3, underlined=rng.random() < 0.94)


def messy_scene(rng: Rng, kit: Kit, size: int = 512) -> Scene:
    """A square scene for training, with everything that makes reading hard."""
    kind = "standard" if rng.random() < 0.66 else "printed"
    tilt = pick(rng, [rng.uniform(0, 20), rng.uniform(0, 35), rng.uniform(20, 55), rng.uniform(0, 70)])
    card_length = log_uniform(rng, 80, 240) if rng.random() < 0.7 else log_uniform(rng, 56, 420)
    maker = SceneMaker(rng, kit, (size, size), card_length * (1 + (tilt / 100) ** 2), tilt)
    for _ in range(pick(rng, [0, 0, 1, 1, 2, 4])):
        maker.lay_thing(clutter.any_thing(rng, kit), maker.anywhere(0))
    deck = any_deck(rng, kit, kind)
    if rng.random() < (0.1 if kind == "printed" else 0.02):
        return _close_up(maker, deck, kind)
    wanted = 0 if rng.random() < 0.04 else min(15, max(1, (size / card_length) ** 2 * rng.uniform(0.3, 0.8)))
    spots = _lay_groups(maker, deck, kind, wanted)
    for _ in range(pick(rng, [0, 0, 0, 0, 1, 2]) if spots else 0):
        maker.lay_thing(clutter.small_thing(rng, kit), pick(rng, spots).moved(*rng.normal(0, 0.3, 2)))
    if rng.random() < 0.2:
        maker.reach_for(pick(rng, spots) if spots else maker.anywhere())
    left, top, right, bottom = (rng.integers(size // 3, size=4) * (rng.random(4) < 0.5)).tolist()
    return maker.photograph((left, top, size - right, size - bottom) if rng.random() < 0.15 else None)


def _lay_groups(maker: SceneMaker, deck: Deck, kind: str, wanted: float) -> list[Spot]:
    rng, spots = maker.rng, list[Spot]()
    rows, columns = deck.face(_any_rank(rng, kind), 0).image.shape[:2]
    while len(spots) < wanted:
        starts = [maker.anywhere(0.15) for _ in range(4)]
        start = max(starts, key=lambda s: min((np.hypot(s.x - o.x, s.y - o.y) for o in spots), default=0))
        face_down, rank, alike = (
            rng.random() < (0.09 if kind == "standard" else 0.14),
            None,
            rng.random() < 0.15,
        )
        for spot in layouts.group(rng, start, columns / rows):
            rank = rank if rank and alike else _any_rank(rng, kind)
            if face_down or rng.random() < 0.02:
                art = deck.back(rank)
            elif rng.random() < (0.01 if kind == "standard" else 0.04):
                art = clutter.novelty_card(rng, maker.kit)
            else:
                art = deck.face(rank, int(rng.integers(4)))
            maker.lay_card(art, spot.moved(0, 0, 180 * rng.integers(2)))
            spots.append(spot)
    return spots


def _any_rank(rng: Rng, kind: str) -> str:
    """Those that are hardest to tell apart come more often."""
    return pick(rng, RANKS[kind] + (("J", "Q", "K") if kind == "standard" else ("6", "9")))


def _close_up(maker: SceneMaker, deck: Deck, kind: str) -> Scene:
    """One card that fills its photograph."""
    rng = maker.rng
    turn = 90 * rng.integers(4) + rng.normal(0, 5)
    maker.lay_card(deck.face(_any_rank(rng, kind), int(rng.integers(4))), Spot(0, 0, turn))
    corners = project(maker.laid[0][1], UNIT_SQUARE)
    margins = rng.uniform(-0.1, 0.08, (2, 2)) * np.ptp(corners, axis=0)
    left, top, right, bottom = (
        np.r_[corners.min(0) - margins[0], corners.max(0) + margins[1]].astype(int).tolist()
    )
    return maker.photograph((left, top, right, bottom))
