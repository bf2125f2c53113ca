"""Profiles by name: a person's own, in their config folder, and then the presets."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import numpy as np

from referee.errors import RefereeError, UsageError
from referee.fields import Fields
from referee.placement.profile import Profile
from referee.placement.view import view_of
from referee.storage import config_folder, safe_name, save_atomically
from referee.vision.sighting import Reading


def load_profile(name: str) -> Profile:
    path = _find(name)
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
    path = _own_path(profile.name)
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
    names = {}
    for path in [*sorted(_folder().glob("*.json")), *sorted(_presets().glob("*.json"))]:
        name = path.stem
        with suppress(RefereeError):
            name = Fields.read(path).get("name", lambda v: isinstance(v, str), "text")
        if not path.name.startswith("."):
            names.setdefault(path.stem, name if _own_path(name).name == path.name else path.stem)
    return list(names.values())


def _find(name: str) -> Path | None:
    """A file that was copied in is also found by its own name, such as laptop-lid."""
    for folder in (_folder(), _presets()):
        paths = {path.stem.casefold(): path for path in folder.glob("*.json")}
        if path := paths.get(name.casefold()) or paths.get(safe_name(name)):
            return path
    return None


def _own_path(name: str) -> Path:
    found = _find(name)
    return found if found and found.parent == _folder() else _folder() / f"{safe_name(name)}.json"


def _folder() -> Path:
    return config_folder() / "profiles"


def _presets() -> Path:
    return Path(str(files("referee.presets")))
