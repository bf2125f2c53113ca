"""Where each player's cards go. Places are x + iy in the picture's pixels."""

import itertools
import math
from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from referee.messages.area import Shift

_DIRECTIONS = {"left": -1 + 0j, "top": -1j, "right": 1 + 0j, "bottom": 1j}
_SPOTS_KEPT = 32


def middle(places: Iterable[complex]) -> complex:
    listed = list(places)
    return sum(listed) / len(listed)


def name_seats(spreads: Sequence[complex]) -> list[str]:
    """The word for each spread, by where it lies among the others."""
    if len(spreads) == 1:
        return ["bottom"]
    words = list(_DIRECTIONS)
    if len(spreads) == 2:
        apart = spreads[1] - spreads[0]
        words = ["left", "right"] if abs(apart.real) > abs(apart.imag) else ["top", "bottom"]
    offsets = [spread - middle(spreads) for spread in spreads]
    directions = [offset / max(abs(offset), 1e-6) for offset in offsets]

    def agreement(choice: tuple[str, ...]) -> float:
        return sum((d / _DIRECTIONS[word]).real for d, word in zip(directions, choice, strict=True))

    return list(max(itertools.permutations(words, len(spreads)), key=agreement))


def in_order(seats: Iterable[str]) -> list[str]:
    return sorted(seats, key=list(_DIRECTIONS).index)


def _across(row: complex, to_middle: complex) -> complex:
    """The unit vector from a row toward the table's middle, or 0 if the children sit in one row."""
    side = 1j * row / abs(row) if row else 0j
    toward = (to_middle * side.conjugate()).real
    return math.copysign(1, toward) * side if abs(toward) > 0.4 * abs(to_middle) else 0j


class SeatMap:
    def __init__(self) -> None:
        self.homes: dict[str, complex] = {}  # each seat's place, which follows its cards as children drift
        self.lost = False  # the camera has moved by an unknown amount since the last turn
        self._latest: dict[str, complex] = {}
        self._inward: dict[str, complex] = {}  # of length 1, from a seat's row toward those opposite; or 0
        self.spots: deque[complex] = deque(maxlen=_SPOTS_KEPT)  # where single cards were lately played
        self.heaps: deque[complex] = deque(maxlen=_SPOTS_KEPT)  # where face-up winnings lay meanwhile

    def lose(self) -> None:
        self.lost = True
        self.spots.clear()
        self.heaps.clear()

    def fix(self, homes: Mapping[str, complex]) -> None:
        self.homes = {seat: homes[seat] for seat in in_order(homes)}
        self._latest = dict(self.homes)
        self._inward = {}
        self.spots.clear()
        self.heaps.clear()

    def distance(self, seat: str, place: complex, displaced: bool) -> float:
        """In pixels. A war's cards go near the last ones, which may be far from home by the second war."""
        if not displaced:
            return abs(place - self.homes[seat])
        offsets = (place - spread for spread in (self.homes[seat], self._latest[seat]))
        inward = self._inward.get(seat, 0j)
        # Children make room to the side or nearer themselves, not on a neighbour's side of the table.
        return min(abs(offset) + max(0.0, (offset * inward.conjugate()).real) for offset in offsets)

    def learn(
        self, hands: Mapping[str, Sequence[complex]], rows: Mapping[str, complex], displaced: bool
    ) -> None:
        """`rows` is the direction in which each hand's cards follow one another, or 0 if that is unknown."""
        spreads = {seat: middle(places) for seat, places in hands.items()}
        if not self.homes:
            self.fix(spreads)
        self._latest |= spreads
        if not displaced:
            for seat, spread in spreads.items():
                self.homes[seat] += (1.0 if self.lost else 0.25) * (spread - self.homes[seat])
                self.spots.extend(hands[seat])
                self._inward[seat] = _across(rows[seat], middle(self.homes.values()) - spread)
            self.lost = False

    def shift(self, shift: Shift) -> None:
        self.homes = {seat: shift(place) for seat, place in self.homes.items()}
        self._latest = {seat: shift(place) for seat, place in self._latest.items()}
        self.spots = deque(map(shift, self.spots), maxlen=_SPOTS_KEPT)
        self.heaps = deque(map(shift, self.heaps), maxlen=_SPOTS_KEPT)
