"""Keeps each seat with its child when the picture turns, or the camera is changed or restarted."""

from itertools import permutations

from referee.messages.actions import SEATS, Places
from referee.messages.detection import Point
from referee.messages.inputs import Orientation
from referee.table.seats import middle, name_seats

Size = tuple[int, int]  # a picture's width and height, without which places give no true directions
USUAL_PLACES = {"left": (0.25, 0.5), "top": (0.5, 0.25), "right": (0.75, 0.5), "bottom": (0.5, 0.75)}


def reoriented(place: Point, was: Orientation, now: Orientation) -> Point:
    x, y = place
    x = 1 - x if was.mirror else x
    for _ in range((now.rotate - was.rotate) // 90 % 4):
        x, y = 1 - y, x
    return 1 - x if now.mirror else x, y


def matched(found: Places, known: Places, size: Size) -> dict[str, str]:
    """The known seat for each one that was found afresh: that on the same side of the table."""
    new, old = _offsets(found, size), _offsets(known, size)

    def distance(order: tuple[str, ...]) -> float:
        return sum(abs(new[seat] - old[other]) ** 2 for seat, other in zip(found, order, strict=True))

    return dict(zip(found, min(permutations(known), key=distance), strict=True))


def in_picture_order(places: Places, size: Size) -> list[str]:
    """The seats as a first turn would find them: left, top, right, bottom."""
    words = name_seats([*_offsets(places, size).values()])
    return [seat for _, seat in sorted(zip(map(SEATS.index, words), places, strict=True))]


def _offsets(places: Places, size: Size) -> dict[str, complex]:
    pixels = {seat: complex(x * size[0], y * size[1]) for seat, (x, y) in places.items()}
    return {seat: place - middle(pixels.values()) for seat, place in pixels.items()}
