"""Where each player's cards go. A place is a complex number, in card lengths, with y down the picture."""

import cmath
import itertools
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from datasets.films.script import SEATINGS, Mess, Script

SEAT_WORDS = {"left": -1 + 0j, "top": -1j, "right": 1 + 0j, "bottom": 1j}


@dataclass
class Seat:
    toward_player: complex  # of length 1
    spreads: list[list[complex]]  # the places of a hand, then those of a second one while the first lies
    to_next_card: complex
    pile: complex = 0j
    winnings: complex = 0j

    @property
    def angle(self) -> float:
        """How far a card that faces this player is turned, clockwise in radians."""
        return cmath.phase(self.toward_player / 1j)

    @property
    def center(self) -> complex:
        return sum(self.spreads[0]) / len(self.spreads[0])

    def spread(self, hands_lying: int) -> list[complex]:
        """Later hands go on top of the first two, a little askew."""
        askew = (hands_lying // 2) * (0.1 + 0.12j) * self.toward_player / 1j
        return [place + askew for place in self.spreads[hands_lying % 2]]


def arrange(script: Script, card_width: float, rng: random.Random) -> list[Seat]:
    # A printed card's number is in its middle, so it can bear less overlap than one with an index.
    overlapped = (0.93, 0.98) if script.deck == "printed" else (0.55, 0.8)
    step = card_width * rng.uniform(*(overlapped if Mess.OVERLAPPING in script.mess else (1.12, 1.25)))
    first = [complex((n - (script.hand_size - 1) / 2) * step) for n in range(script.hand_size)]
    span = (script.hand_size - 1) * step + card_width
    shift = {"beside": complex(span + 0.15), "below": 1.12j, "on-top": 0.08 + 0.16j}[script.war]
    spreads = [[place + times * shift - shift.real / 2 for place in first] for times in (0, 1)]
    seats = [
        Seat(
            toward,
            [[origin + place * toward / 1j for place in spread] for spread in spreads],
            step * toward / 1j,
        )
        for origin, toward in _chairs(script, span + shift.real, rng)
    ]
    _place_piles(seats, math.hypot(1, card_width) + 0.2, rng)
    return seats


def seat_words(centers: Sequence[complex]) -> list[str]:
    """What the referee calls the seats whose first spreads lie at these points of the picture."""
    if len(centers) == 1:
        return ["bottom"]
    offsets = [center - sum(centers) / len(centers) for center in centers]
    words = list(SEAT_WORDS)
    if len(centers) == 2:
        words = words[::2] if abs(offsets[0].real) > abs(offsets[0].imag) else words[1::2]

    def agreement(choice: tuple[str, ...]) -> float:
        return sum(math.cos(cmath.phase(o / SEAT_WORDS[w])) for o, w in zip(offsets, choice, strict=True))

    return list(max(itertools.permutations(words, len(centers)), key=agreement))


def _chairs(script: Script, width: float, rng: random.Random) -> list[tuple[complex, complex]]:
    """The middle of each seat's cards, and the way from there to its player."""
    seating = script.seating or SEATINGS[script.seats][0]
    apart = width + rng.uniform(0.8, 1.1)
    if seating == "left-right":
        reach = rng.uniform(0.9, 1.35)
        return [(complex(side * reach, rng.uniform(-0.15, 0.15)), complex(side)) for side in (-1, 1)]
    if seating == "top-bottom":
        reach = rng.uniform(0.8, 0.95)
        return [(complex(rng.uniform(-0.2, 0.2), side * reach), side * 1j) for side in (-1, 1)]
    if seating == "round":
        across, down = width / 2 + rng.uniform(1.2, 1.45), rng.uniform(0.9, 1.1)
        chairs = [(complex(-across), -1 + 0j), (complex(across), 1 + 0j), (down * 1j, 1j), (-down * 1j, -1j)]
        return chairs[: script.seats]
    # Neither a square nor a straight row settles which seat is "top", so these are a little out of true.
    if seating == "two-by-two":
        skew = rng.choice((-0.3, 0.3))
        return [(complex(x * apart + y * skew, y * 0.95), y * 1j) for x in (-0.5, 0.5) for y in (-1, 1)]
    drops = {3: [0, 0.6, 0], 4: [0.25, 0, 0.55, 0.25]}.get(script.seats, [0.0] * script.seats)
    return [(complex(n * apart, drop), 1j) for n, drop in enumerate(drops)]


def _place_piles(seats: list[Seat], clearance: float, rng: random.Random) -> None:
    """Each pile takes the free place that is handiest for its player and widens the picture least."""
    taken = [place for seat in seats for spread in seat.spreads for place in spread]
    middle = sum(seat.center for seat in seats) / len(seats)
    high = max(abs((place - middle).imag) for place in taken)

    def free_place(seat: Seat) -> complex:
        around = [complex(x, y) / 5 * seat.toward_player / 1j for x in range(-20, 21) for y in range(20)]
        free = [p for p in (seat.center + a for a in around) if all(abs(p - t) > clearance for t in taken)]
        place = min(
            free,
            key=lambda p: (
                abs(p - seat.center - seat.toward_player / 2)
                + 1.2 * max(0.0, abs((p - middle).imag) - high)
                + rng.uniform(0, 0.3)
            ),
        )
        taken.append(place)
        return place

    for seat in seats:
        seat.winnings = free_place(seat)
    for seat in seats:
        seat.pile = free_place(seat)
