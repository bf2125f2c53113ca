"""A table profile: what a person has fixed, which would otherwise be found from the play."""

from typing import Annotated, Literal

import msgspec

from referee.documents import FieldError
from referee.messages.detection import Point
from referee.messages.phrase import Phrase
from referee.placement.fingerprint import Fingerprint

VERSION = 1
Fraction = Annotated[float, msgspec.Meta(ge=0, le=1)]
PlayArea = tuple[Fraction, Fraction, Fraction, Fraction]  # left, top, right, bottom
SEATS = ("left", "top", "right", "bottom")


class Profile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Places are fractions of the picture's width and height, once it has been rotated and mirrored."""

    name: str = "default"
    about: str = ""
    rotate: Literal[0, 90, 180, 270] = 0  # degrees clockwise
    mirror: bool | None = None  # True flips the picture, False trusts it, None leaves it to the cards
    area: PlayArea | None = None
    seats: dict[str, tuple[Fraction, Fraction]] | None = None
    view: Fingerprint | None = None

    def __post_init__(self) -> None:
        given = self.seats or {}
        seats = {seat: given[seat] for seat in SEATS if seat in given}
        if self.area and not (self.area[0] < self.area[2] and self.area[1] < self.area[3]):
            raise FieldError("area")
        if len(set(seats.values())) != len(given):
            raise FieldError("seats")
        if not all(map(self.in_play, seats.values())):
            raise FieldError("seats", Phrase("placement.profile.seats_outside"))
        if self.view and len(set(map(len, self.view))) > 1:
            raise FieldError("view")
        msgspec.structs.force_setattr(self, "seats", seats or None)

    def moved(self) -> "Profile":
        """What still holds once the camera has moved."""
        return msgspec.structs.replace(self, area=None, seats=None, view=None)

    def in_play(self, place: Point) -> bool:
        """Whether a place is inside the play area. With no area, every place is."""
        area = self.area
        return not area or (area[0] <= place[0] <= area[2] and area[1] <= place[1] <= area[3])
