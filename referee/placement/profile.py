"""A table profile: what a person has fixed, which would otherwise be found from the play."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from referee.errors import RefereeError, UsageError
from referee.fields import Fields
from referee.messages.detection import Point
from referee.placement.view import View, is_view

VERSION = 1
SEATS = ("left", "top", "right", "bottom")
ROTATIONS = (0, 90, 180, 270)
Area = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class Profile:
    """Places are fractions of the picture's width and height, once it has been rotated and mirrored."""

    name: str = "default"
    about: str = ""
    rotate: int = 0  # degrees clockwise
    mirror: bool | None = None  # True flips the picture, False trusts it, None leaves it to the cards
    area: Area | None = None
    seats: Mapping[str, Point] | None = None
    view: View | None = None

    @classmethod
    def from_json(cls, data: object, name: str) -> "Profile":
        """From a form or a command line, so the version may be left out."""
        versioned = {"version": VERSION, **data} if isinstance(data, dict) else data
        try:
            return cls.from_fields(Fields(versioned, "the profile", remedy="Try again."), name)
        except RefereeError as error:
            raise UsageError(str(error)) from None

    @classmethod
    def from_fields(cls, fields: Fields, name: str) -> "Profile":
        fields.check_format(VERSION, ("name", "about", "rotate", "mirror", "area", "seats", "view"))
        fields.get("name", _is_text, "text", optional=True)
        area = fields.get("area", _is_area, "[left, top, right, bottom], from 0 to 1", optional=True)
        seats = fields.get(
            "seats",
            _is_seating,
            "one to four of left, top, right and bottom, each at its own [x, y] from 0 to 1",
            optional=True,
        )
        if area and seats and not all(contains(area, place) for place in seats.values()):
            raise fields.complaint("seats", 'should lie inside "area"')
        view = fields.get("view", is_view, "as `referee calibrate` wrote it, or null", optional=True)
        return cls(
            name=name,
            about=fields.get("about", _is_text, "text", optional=True) or "",
            rotate=fields.get("rotate", _is_rotation, "0, 90, 180 or 270", optional=True) or 0,
            mirror=fields.get("mirror", lambda v: isinstance(v, bool), "true, false or null", optional=True),
            area=tuple(area) if area else None,
            seats={seat: tuple(seats[seat]) for seat in SEATS if seat in seats} if seats else None,
            view=tuple(view) if view else None,
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "name": self.name,
            "about": self.about,
            "rotate": self.rotate,
            "mirror": self.mirror,
            "area": list(self.area) if self.area else None,
            "seats": {seat: list(place) for seat, place in self.seats.items()} if self.seats else None,
            "view": list(self.view) if self.view else None,
        }


def contains(area: Area, place: Point) -> bool:
    return area[0] <= place[0] <= area[2] and area[1] <= place[1] <= area[3]


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _is_rotation(value: Any) -> bool:
    return type(value) is int and value in ROTATIONS


def _are_fractions(value: Any, count: int) -> bool:
    return (
        isinstance(value, list | tuple)
        and len(value) == count
        and all(type(number) in (int, float) and 0 <= number <= 1 for number in value)
    )


def _is_area(value: Any) -> bool:
    return _are_fractions(value, 4) and value[0] < value[2] and value[1] < value[3]


def _is_seating(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and all(seat in SEATS and _are_fractions(place, 2) for seat, place in value.items())
        and len({tuple(place) for place in value.values()}) == len(value)
    )
