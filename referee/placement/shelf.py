"""Profiles by name: a person's own, in their config folder, and then the presets."""

from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from referee.documents import FieldError, convert, named_file, names_in, read_document, write_document
from referee.errors import RefereeError, UsageError
from referee.messages.detection import Reading
from referee.messages.phrase import Phrase, series
from referee.placement.fingerprint import fingerprint
from referee.placement.profile import VERSION, Profile
from referee.storage import cannot_write, config_folder

FIELDS = "placement.fields"


def load_profile(name: str) -> Profile:
    path = next(filter(Path.exists, (profile_path(name), named_file(_presets(), name))), None)
    if path is None:
        raise RefereeError(Phrase("placement.profile.unknown", name=name, known=series(profile_names())))
    return replace(read_document(path, Profile, VERSION, FIELDS), name=name)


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


def profile_names() -> list[str]:
    return list(dict.fromkeys(own_profile_names() + names_in(_presets())))


def own_profile_names() -> list[str]:
    return names_in(config_folder() / "profiles")


def unused_name(stem: str) -> str:
    """The first of "stem", "stem 2", "stem 3"… that no profile has."""
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not profile_path(name).exists())


def profile_path(name: str) -> Path:
    """Where a person's own profile of this name is, or would be."""
    return named_file(config_folder() / "profiles", name)


def _presets() -> Path:
    return Path(str(files("referee.presets")))
