"""Profiles by name: a person's own, in their config folder, and then the presets."""

import json
import re
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import numpy as np

from referee.errors import RefereeError, UsageError
from referee.fields import Fields, named_file, names_in
from referee.messages.detection import Reading
from referee.placement.profile import Profile
from referee.placement.view import view_of
from referee.storage import config_folder, save_atomically


def load_profile(name: str) -> Profile:
    path = next(filter(Path.exists, (named_file(_folder(), name), named_file(_presets(), name))), None)
    if path is None:
        raise RefereeError(
            f"There is no profile called {name!r}. Choose from {', '.join(profile_names())}, "
            "or make it with `referee calibrate --save NAME`."
        )
    return Profile.from_fields(Fields.read(path), name)


def save_profile(profile: Profile, image: np.ndarray | None = None, reading: Reading | None = None) -> Path:
    """With `image`, already rotated and mirrored, the profile will notice when the camera has moved."""
    if not profile.name.strip() or not profile.name.isprintable():
        raise UsageError("A profile needs a name in plain text, such as kitchen.")
    path = named_file(_folder(), profile.name)
    if path.exists():
        Profile.from_fields(Fields.read(path), profile.name)  # a damaged or newer one is left as it is
    if image is not None:
        profile = replace(profile, view=view_of(image, [c.outline for c in reading.cards] if reading else []))
    text = json.dumps(profile.to_json(), indent=2, ensure_ascii=False)
    numbers_on_one_line = re.sub(
        r"\[\n([-\d.e,\s]+)\]", lambda found: f"[{' '.join(found[1].split())}]", text
    )
    save_atomically(path, numbers_on_one_line.encode(errors="replace") + b"\n")
    return path


def profile_names() -> list[str]:
    return list(dict.fromkeys(names_in(_folder()) + names_in(_presets())))


def _folder() -> Path:
    return config_folder() / "profiles"


def _presets() -> Path:
    return Path(str(files("referee.presets")))
