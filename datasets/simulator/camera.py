"""Stands in for the watcher and the reader, faults and all."""

import cmath
import random
from dataclasses import dataclass, replace

from datasets.simulator.world import Arm, Card, World
from referee.messages.area import EVERYWHERE, CellMask, Grid, Pose, Shift, share
from referee.messages.detection import Detection, Outline
from referee.messages.observation import Observation

GRID = Grid()
_PICTURE: CellMask = GRID.everything


@dataclass(frozen=True)
class Faults:
    """Chances for each card in each reading, unless said otherwise."""

    misread: float = 0.02  # half of them name the same wrong rank each time
    dropout: float = 0.10
    unsure: float = 0.02
    smudged: float = 1 / 200  # of the cards played
    arm_unseen: float = 0.1  # of the arms that rest on the table
    laid_over_unseen: float = 0.15  # of the cards laid on another of their rank
    jitter: float = 0.008  # card lengths, for each corner
    dropped_frame: float = 0.03


class Camera:
    def __init__(
        self, world: World, ranks: list[str], reach: complex, faults: Faults, rng: random.Random
    ) -> None:
        """`reach` is how far the view must extend across and down from the table's middle."""
        self._world, self._ranks, self._faults, self._rng = world, ranks, faults, rng
        self._squash = rng.choice([1.0, 1.0, rng.uniform(0.55, 1.0)])
        scale = min(600 / reach.real, 330 / (reach.imag * self._squash))
        self._view = Shift(cmath.rect(scale, rng.uniform(-0.05, 0.05)), 640 + 360j)
        self._shaky = rng.random() < 0.05
        self._sway = 0j
        self._shift: Shift | None = None
        self._unsteady_until = 0.0
        self._places: dict[Card | Arm, CellMask] = {}
        self._resting: dict[Arm, bool] = {}  # whether the reader sees it
        self._laid_over: dict[Card, bool] = {}
        self._changed: CellMask = _PICTURE
        self._read_at = -1.0
        self._seen_at = 0.0
        self._moved_at: dict[Card, float] = {}

    def project(self, place: complex) -> complex:
        depth = 1 - place.imag * (1 - self._squash) / 8
        return self._view(complex(place.real, place.imag * self._squash) / depth)

    def knock(self, t: float) -> None:
        rng = self._rng
        turn = cmath.rect(1, rng.uniform(-0.06, 0.06))
        self._move(
            Shift(turn, (640 + 360j) * (1 - turn) + complex(rng.uniform(-40, 40), rng.uniform(-20, 20)))
        )
        self.blind(t, 0.3)

    def blind(self, t: float, seconds: float) -> None:
        """A lamp comes on or the focus hunts: nothing is seen, and then all of it is read again."""
        self._unsteady_until, self._changed = t + seconds, _PICTURE

    def look(self, t: float, again: CellMask) -> Observation:
        if self._rng.random() < self._faults.dropped_frame:
            return Observation(t)
        if t < self._unsteady_until:
            return Observation(t, GRID, unsteady=True)
        if self._shaky:
            sway = 0.8 * self._sway + complex(self._rng.gauss(0, 2), self._rng.gauss(0, 2))
            self._move(Shift(1, sway - self._sway))
            self._sway = sway
        shift, self._shift = self._shift, None
        moving = self._stir(t, everything=shift is not None)
        changed = self._changed & ~moving
        due = again & ~moving
        if not moving or (t - self._read_at >= 0.25 and changed.bit_count() > 6):
            due |= changed
        look = Observation(t, GRID, shift, unseen_s=t - self._seen_at, moving=moving, changed=changed)
        self._seen_at = t
        if not due:
            return look
        self._read_at = t
        read = _grown(due & _PICTURE, round(0.6 * abs(self._view.rotation) / GRID.cell))
        self._changed &= ~read | moving
        occluded = unjudged = 0
        for arm, seen in self._resting.items():
            occluded |= self._places[arm] * seen
        cards, laid_over = list[Detection](), set[int]()
        for card in self._world.cards:
            place = self._places[card]
            if share(place, read) < 0.6 or share(place, moving) > 0.25:
                unjudged |= place
            elif detection := self._detect(card):
                if self._is_laid_over(card):
                    laid_over.add(len(cards))
                cards.append(detection)
        examined = read & ~moving & ~occluded & ~unjudged
        look = replace(look, read=read, examined=examined)
        return replace(look, occluded=occluded, cards=tuple(cards), laid_over=frozenset(laid_over))

    def _move(self, shift: Shift) -> None:
        self._view = self._view.then(shift)
        self._shift = self._shift.then(shift) if self._shift else shift

    def _stir(self, t: float, everything: bool) -> CellMask:
        world, moving = self._world, 0
        for thing in {*world.stirred, *self._places} if everything else world.stirred:
            was, now = self._places.pop(thing, 0), self._area(thing)
            if now or thing in world.cards:
                self._places[thing] = now
            if thing in world.stirred:
                moving |= was | now
                if isinstance(thing, Card):
                    self._changed |= was | now
                    self._laid_over.pop(thing, None)
                    self._moved_at[thing] = t
                elif self._resting.pop(thing, None) is not None:
                    self._changed |= was
        for arm in world.arms:
            if arm not in self._places:
                self._resting.pop(arm, None)
            elif arm not in world.stirred and arm not in self._resting:
                holding = any(card.held for card in world.cards)
                self._resting[arm] = holding or self._rng.random() > self._faults.arm_unseen
                self._changed |= self._places[arm]
        world.stirred = set()
        return moving

    def _area(self, thing: Card | Arm) -> CellMask:
        if isinstance(thing, Card):
            return GRID.inside(self._outline(self._world.corners(thing))) if thing in self._world.cards else 0
        if thing.tip is None or thing.tip == thing.home:
            return 0
        side = 0.35j * (thing.tip - thing.home) / abs(thing.tip - thing.home)
        return GRID.inside(
            self._outline([thing.home - side, thing.tip - side, thing.tip + side, thing.home + side])
        )

    def _outline(self, corners: list[complex]) -> Outline:
        a, b, c, d = ((z.real, z.imag) for z in map(self.project, corners))
        return a, b, c, d

    def _hidden(self, card: Card, place: complex) -> bool:
        world = self._world
        if any(world.contains(upper, place) for upper in world.cards[world.cards.index(card) + 1 :]):
            return True
        for arm in world.arms:
            if arm.tip is not None and arm.tip != arm.home:
                along = (place - arm.tip) / (arm.home - arm.tip) * abs(arm.home - arm.tip)
                if along.real > 0 and abs(along.imag) < 0.35:
                    return True
        return False

    def _detect(self, card: Card) -> Detection | None:
        rng, faults, world = self._rng, self._faults, self._world
        if rng.random() < faults.dropout:
            return None
        corners = world.corners(card)
        face_shows = not self._hidden(card, card.place)
        indexed = card.face_up and world.width < 0.9
        if not face_shows and not (
            indexed and any(not self._hidden(card, 0.8 * c + 0.2 * card.place) for c in corners[::2])
        ):
            return None
        jitter = faults.jitter * (1 if face_shows else 5)
        outline = self._outline([c + complex(rng.gauss(0, jitter), rng.gauss(0, jitter)) for c in corners])
        if not card.face_up:
            return Detection(outline, None, face_down=True)
        rank = card.rank
        if rng.random() < faults.misread:
            rank = rng.choice(
                [self._ranks[self._ranks.index(rank) - 1], rng.choice([r for r in self._ranks if r != rank])]
            )
        if card.smudged or rng.random() < faults.unsure:
            return Detection(
                outline,
                None,
                {rng.choice([rank, rng.choice(self._ranks)]): rng.uniform(0.3, 0.9)},
                face_shows=face_shows,
            )
        return Detection(outline, rank, {rank: 0.99}, face_shows=face_shows, corners=outline[:indexed])

    def _is_laid_over(self, card: Card) -> bool:
        """The watcher can prove it only while a strip of the lower card is left in view."""
        if card not in self._laid_over:
            world = self._world
            pose = Pose(self._outline(world.corners(card)))
            self._laid_over[card] = self._rng.random() > self._faults.laid_over_unseen and any(
                lower.rank == card.rank
                and lower.face_up
                and self._moved_at[lower] < self._moved_at[card]
                and 0.08 < pose.departure(Pose(self._outline(world.corners(lower)))) < 0.6
                for lower in world.cards[: world.cards.index(card)]
            )
        return self._laid_over[card]


def _grown(area: CellMask, cells: int) -> CellMask:
    if area in (EVERYWHERE, _PICTURE):
        return _PICTURE
    for _ in range(cells):
        area |= (area << 1 & ~_FIRST_COLUMN) | (area & ~_FIRST_COLUMN) >> 1
        area |= area << GRID.columns | area >> GRID.columns
    return area & _PICTURE


_FIRST_COLUMN = sum(1 << row * GRID.columns for row in range(GRID.rows + 1))
