"""Stands in for the watcher, faults and all."""

import cmath
import random
from collections.abc import Iterator
from dataclasses import replace

from datasets.simulator.levels import Level, happens
from datasets.simulator.reader import SURE, Reader, Sighting
from datasets.simulator.world import Arm, Card, World
from referee.messages.area import EVERYWHERE, CellMask, Grid, Pose, Shift, share
from referee.messages.detection import Detection, Outline
from referee.messages.observation import Observation

GRID = Grid()
_PICTURE: CellMask = GRID.everything


class Camera:
    def __init__(
        self, world: World, ranks: list[str], reach: complex, level: Level, rng: random.Random
    ) -> None:
        """`reach` is how far the view must extend across and down from the table's middle."""
        self._world, self._level, self._rng = world, level, rng
        self.reader = Reader(world, ranks, level, rng)
        self.sources: dict[Outline, Card] = {}  # what each detection really was
        self._slow = happens(rng, level.slow_device)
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
        self._veiled = self._misplaced = False

    def project(self, place: complex) -> complex:
        depth = 1 - place.imag * (1 - self._squash) / 8
        return self._view(complex(place.real, place.imag * self._squash) / depth)

    def knock(self, t: float, measured: bool = True) -> None:
        rng = self._rng
        turn = cmath.rect(1, rng.uniform(-0.06, 0.06))
        self._move(
            Shift(turn, (640 + 360j) * (1 - turn) + complex(rng.uniform(-40, 40), rng.uniform(-20, 20)))
        )
        if not measured:
            self._move(Shift(1, complex(rng.uniform(-60, 60), rng.uniform(-40, 40))))
            self._shift, self._misplaced = None, True
        self.blind(t, 0.3 if measured else 1.5)

    def blind(self, t: float, seconds: float) -> None:
        """A lamp comes on or the focus hunts: nothing is seen, and then all of it is read again."""
        self._unsteady_until, self._changed = t + seconds, _PICTURE

    def look(self, t: float, again: CellMask) -> Observation:
        if self._rng.random() < self._level.dropped_frame:
            return Observation(t)
        if t < self._unsteady_until:
            return Observation(t, GRID, unsteady=True)
        if self._shaky:
            sway = 0.8 * self._sway + complex(self._rng.gauss(0, 2), self._rng.gauss(0, 2))
            self._move(Shift(1, sway - self._sway))
            self._sway = sway
        shift, self._shift = self._shift, None
        moving = self._stir(t, everything=shift is not None or self._misplaced)
        self._misplaced = False
        if self._veiled != self._world.veiled:
            self._veiled, self._changed = self._world.veiled, _PICTURE
        changed = self._changed & ~moving
        due = again & ~moving
        if not moving or (t - self._read_at >= 0.25 and changed.bit_count() > 6):
            due |= changed
        look = Observation(t, GRID, shift, unseen_s=t - self._seen_at, moving=moving, changed=changed)
        self._seen_at = t
        if not due or (self._slow and moving and t - self._read_at < 1.5):
            return look
        self._read_at = t
        read = _grown(due & _PICTURE, round(0.6 * abs(self._view.rotation) / GRID.cell))
        self._changed &= ~read | moving
        return self._read(look, read)

    def _read(self, look: Observation, read: CellMask) -> Observation:
        occluded = unjudged = background = 0
        if not happens(self._rng, self._level.fingers_unseen):
            for arm, seen in self._resting.items():
                occluded |= self._places[arm] * seen
        cards, laid_over = list[Detection](), set[int]()
        for card in () if self._veiled else self._world.cards:
            place = self._places[card]
            if share(place, read) < 0.6 or share(place, look.moving) > 0.25:
                unjudged |= place
            elif sighting := self.reader.see(card):
                if self._is_laid_over(card):
                    laid_over.add(len(cards))
                cards.append(self._detection(sighting))
                self.sources[cards[-1].outline] = card
                if impression := self.reader.impressions.get(card):
                    background |= _grown(place, 1) if impression.camouflaged else 0
                    if impression.echo and (echo := self.reader.imagine(impression.echo, face_shows=False)):
                        cards.append(self._detection(echo))
        for place, detection in self._patterns(read & ~look.moving & ~occluded):
            background |= place
            cards.append(detection)
        examined = read & ~look.moving & ~occluded & ~unjudged
        look = replace(look, read=read, examined=examined, occluded=occluded, foreground=~background)
        return replace(look, cards=tuple(cards), laid_over=frozenset(laid_over))

    def _patterns(self, in_view: CellMask) -> Iterator[tuple[CellMask, Detection]]:
        """The watcher sets aside any that the reader does not name."""
        for pattern in self._world.patterns:
            place = GRID.inside(self._outline(self._world.corners(pattern)))
            bare = all(abs(card.place - pattern.place) > 0.9 for card in self._world.cards)
            if bare and share(place, in_view) > 0.9 and (seen := self.reader.imagine(pattern, True)):
                detection = self._detection(seen)
                if detection.rank or self._rng.random() < 0.2:
                    yield GRID.inside(detection.outline), detection

    def _detection(self, seen: Sighting) -> Detection:
        outline = self._outline(seen.corners)
        rank = next((rank for rank, score in seen.scores.items() if score >= SURE), None)
        return Detection(
            outline, rank, seen.scores, not seen.scores, seen.face_shows, corners=outline[: seen.indexed]
        )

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
                    self.reader.impressions.pop(thing, None)
                    self._moved_at[thing] = t
                elif self._resting.pop(thing, None) is not None:
                    self._changed |= was
        for arm in world.arms:
            if arm not in self._places:
                self._resting.pop(arm, None)
            elif arm not in world.stirred and arm not in self._resting:
                holding = any(card.held for card in world.cards)
                self._resting[arm] = holding or self._rng.random() > self._level.arm_unseen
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
        a, b, c, d = map(self.project, corners)
        return (a.real, a.imag), (b.real, b.imag), (c.real, c.imag), (d.real, d.imag)

    def _is_laid_over(self, card: Card) -> bool:
        """The watcher can prove it only while a strip of the lower card is left in view."""
        if card not in self._laid_over:
            world = self._world
            pose = Pose(self._outline(world.corners(card)))
            self._laid_over[card] = self._rng.random() > self._level.laid_over_unseen and any(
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
