"""Where each player's cards go. Places are x + iy in the table's frame."""

import itertools
import math
from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from referee.table.track import Track

_DIRECTIONS = {"left": -1 + 0j, "top": -1j, "right": 1 + 0j, "bottom": 1j}
_SPOTS_KEPT = 32


def middle(places: Iterable[complex]) -> complex:
    listed = list(places)
    return sum(listed) / len(listed)


def middle_of(cards: Iterable[Track]) -> complex:
    return middle(card.pose.center for card in cards)


def name_seats(spreads: Sequence[complex]) -> list[str]:
    """The word for each spread, by where it lies among the others in the picture."""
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


class SeatMap:
    def __init__(self, homes: Mapping[str, complex], lost: bool = False) -> None:
        self.homes = {seat: homes[seat] for seat in in_order(homes)}  # they follow the play as it drifts
        self.lost = lost  # the camera has moved by an unknown amount since the last turn
        self.spots: deque[complex] = deque(maxlen=_SPOTS_KEPT)  # where single cards were lately played
        self.heaps: deque[complex] = deque(maxlen=_SPOTS_KEPT)  # where face-up winnings lay meanwhile
        self._latest = dict(self.homes)
        self._inward: dict[str, complex] = {}  # of length 1, from a seat's row toward those opposite; or 0

    def distance(self, seat: str, place: complex, displaced: bool) -> float:
        """A war's cards go near the last ones, which may be far from home by the second war."""
        if not displaced:
            return abs(place - self.homes[seat])
        offsets = place - self.homes[seat], place - self._latest[seat]
        inward = self._inward.get(seat, 0j).conjugate()
        # Children make room to the side or nearer themselves, not on a neighbour's side of the table.
        return min(abs(offset) + max(0.0, (offset * inward).real) for offset in offsets)

    def learn(self, hands: Mapping[str, Sequence[Track]], displaced: bool) -> None:
        for seat, hand in hands.items():
            self._latest[seat] = spread = middle_of(hand)
            if not displaced:
                self.homes[seat] += (1.0 if self.lost else 0.25) * (spread - self.homes[seat])
                self.spots.extend(card.pose.center for card in hand)
                self._inward[seat] = _across(hand, middle(self.homes.values()) - spread)
        self.lost &= displaced


def _across(hand: Sequence[Track], to_middle: complex) -> complex:
    """The unit vector from a hand's row toward the table's middle, or 0 if the children sit in one row."""
    rows = (a.pose.center - b.pose.center for a, b in itertools.combinations(hand, 2))
    row = max(rows, key=abs, default=hand[0].pose.across * hand[0].indexed)
    side = 1j * row / abs(row) if row else 0j
    toward = (to_middle * side.conjugate()).real
    return math.copysign(1, toward) * side if abs(toward) > 0.4 * abs(to_middle) else 0j
