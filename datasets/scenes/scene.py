"""A seeded, labelled photograph of a table with cards on it."""

from dataclasses import dataclass

import cv2
import numpy as np

from datasets.art.card_art import CardArt
from datasets.art.kit import Kit
from datasets.art.paint import Rng, log_uniform
from datasets.art.table_top import table_top
from datasets.scenes import clutter, lens
from datasets.scenes.hands import draw_hand
from datasets.scenes.posed_hands import HAND_LENGTH, HEIGHT, WIDTH, posed_hand
from datasets.scenes.stage import HAND, OUTSIDE, THING, UNIT_SQUARE, Spot, Stage, project
from referee.reader.crops import OUTSIDE_COLOUR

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
class LabelledScene:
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

    def touch(self, spot: Spot, pinched: CardArt | None = None) -> None:
        """A hand with its fingers on the card at `spot`, or one that pinches a card there."""
        rng, hand = self.rng, posed_hand(self.rng)
        length = log_uniform(rng, 1.2, 3.6) * HEIGHT / HAND_LENGTH
        across, down = ((WIDTH / 2, HEIGHT / 2) - (hand.thumb_tip if pinched else hand.fingertip)) / HEIGHT
        tip = spot.moved(0, 0, rng.uniform(0, 360)).moved(rng.normal(0, 0.12), rng.uniform(-0.25, 0.4))
        arm = tip.moved(across * length, down * length)
        self._lay_hand(hand.image, arm, length)
        if pinched:
            self.lay_card(pinched, spot)
            self._lay_hand(hand.thumb, arm, length)

    def _lay_hand(self, sprite: np.ndarray, arm: Spot, length: float) -> None:
        shadow = cv2.blur(sprite[::4, ::4], (4, 4)) * np.array([0, 0, 0, self.rng.uniform(0, 0.45)])
        self.stage.lay(shadow.astype(np.uint8), arm.moved(*self.rng.normal(0, 0.12, 2)), THING, length)
        self.stage.lay(sprite, arm, HAND, length)

    def photograph(self, window: tuple[int, int, int, int] | None = None) -> LabelledScene:
        """Outside `window` is the flat colour with which the reader pads a picture."""
        middles = np.array([project(placing, np.array([0.5, 0.5]))[0] for _, placing in self.laid])
        picture = lens.photographed(self.stage.picture, self.rng, self.card_length, middles)
        if window:
            outside = np.ones(picture.shape[:2], bool)
            outside[max(window[1], 0) : window[3], max(window[0], 0) : window[2]] = False
            picture[outside], self.stage.owner[outside] = OUTSIDE_COLOUR, OUTSIDE
        cards = tuple(self._label(number + 1, *laid) for number, laid in enumerate(self.laid))
        owner = self.stage.owner[OWNER_STEP // 2 :: OWNER_STEP, OWNER_STEP // 2 :: OWNER_STEP].copy()
        return LabelledScene(lens.compressed(picture, self.rng), cards, owner, self.tilt)

    def _label(self, owner: int, art: CardArt, placing: np.ndarray) -> CardLabel:
        stage, middle = self.stage, (0.5, 0.5, 0.1, 0.1)
        indices = tuple(
            IndexLabel(project(placing, np.array(patch[:2]))[0], stage.showing(placing, owner, patch))
            for patch in art.indices
        )
        on_top = sum(stage.showing(placing, cover, middle) for cover in (owner, THING, HAND)) > 0.5
        number = min((stage.showing(placing, owner, patch) for patch in art.essentials), default=0)
        corners, showing = project(placing, UNIT_SQUARE), stage.showing(placing, owner)
        return CardLabel(owner, art.kind, art.rank, art.letter, corners, showing, on_top, number, indices)
