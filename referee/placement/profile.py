"""Table profiles: what a person has fixed, which would otherwise be found from the play.

They go by name: a person's own, in their config folder, and then the presets.
"""

from collections.abc import Callable
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec.structs import replace

from referee.documents import FieldError, convert, named_file, names_in, read_document, write_document
from referee.errors import RefereeError, UsageError
from referee.messages.actions import SEATS
from referee.messages.detection import Point, Reading
from referee.messages.phrase import Phrase, series
from referee.placement.fingerprint import Fingerprint, fingerprint
from referee.storage import cannot_write, config_folder

VERSION = 1
FIELDS = "placement.fields"
PRESETS = Path(str(files("referee.presets")))
Fraction = Annotated[float, msgspec.Meta(ge=0, le=1)]
PlayArea = tuple[Fraction, Fraction, Fraction, Fraction]  # left, top, right, bottom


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
        return replace(self, area=None, seats=None, view=None)

    def in_play(self, place: Point) -> bool:
        """Whether a place is inside the play area. With no area, every place is."""
        area = self.area
        return not area or (area[0] <= place[0] <= area[2] and area[1] <= place[1] <= area[3])


def load_profile(name: str) -> Profile:
    path = next(filter(Path.exists, (profile_path(name), named_file(PRESETS, name))), None)
    if path is None:
        raise RefereeError(Phrase("placement.profile.unknown", name=name, known=series(profile_names())))
    return replace(read_document(path, Profile, VERSION, FIELDS), name=name)


def remembered_profile(name: str | None, warn: Callable[[Phrase], object]) -> Profile | None:
    """Play goes on without one that can no longer be loaded."""
    try:
        return load_profile(name) if name else None
    except RefereeError as error:
        warn(Phrase("play.notice.no_profile", why=error.phrase))
        return None


def profile_from(choices: dict[str, Any]) -> Profile:
    """From a form or a command line."""
    try:
        return convert(choices, Profile, FIELDS)
    except FieldError as error:
        raise UsageError(error.phrase("placement.profile.bad_choice")) from None


def save_profile(profile: Profile, image: np.ndarray | None = None, reading: Reading | None = None) -> Path:
    """With `image`, already rotated and mirrored, the profile will notice when the camera has moved."""
    if not profile.name.strip() or not profile.name.isprintable():
        raise UsageError(Phrase("placement.profile.bad_name"))
    path = profile_path(profile.name)
    if path.exists():
        load_profile(profile.name)  # raises for a damaged or newer file, which is left as it is
    if image is not None:
        cards = [card.outline for card in reading.cards] if reading else []
        profile = replace(profile, view=fingerprint(image, cards))
    write_document(path, profile, VERSION)
    return path


def delete_profile(name: str) -> None:
    """Presets cannot be deleted. One that the profile had taken the place of comes back."""
    try:
        profile_path(name).unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(profile_path(name), error) from error


def profile_names(presets: bool = True) -> list[str]:
    return [*dict.fromkeys(names_in(config_folder() / "profiles") + (names_in(PRESETS) if presets else []))]


def unused_name(stem: str) -> str:
    """The first of "stem", "stem 2", "stem 3"… that no profile has."""
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not profile_path(name).exists())


def profile_path(name: str) -> Path:
    """Where a person's own profile of this name is, or would be."""
    return named_file(config_folder() / "profiles", name)
