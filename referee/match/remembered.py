"""What was chosen on the page, kept for next time so that a parent never needs a flag."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from referee.errors import RefereeError
from referee.fields import Fields
from referee.match.names import name_key
from referee.match.settings import Settings
from referee.storage import config_folder, save_atomically

VERSION = 1
MOST_NAMES = 200


class Remembered:
    def __init__(self, warn: Callable[[str], None], writable: bool = True) -> None:
        """A file that cannot be used is named once through `warn`, and is left as it is."""
        self.path: Path = config_folder() / "settings.json"
        self.settings = Settings()
        self.names: list[str] = []  # everybody who has been named, the latest first
        self.profile: str | None = None
        self.warn, self._writable = warn, writable
        try:
            if _exists(self.path):
                self._load(Fields.read(self.path))
        except RefereeError as error:
            self._writable = False
            warn(str(error))

    def _load(self, fields: Fields) -> None:
        fields.check_format(VERSION, known=("settings", "names", "profile"))
        self.names = fields.get("names", _are_names, "a list of names")
        self.profile = fields.get("profile", lambda name: isinstance(name, str), "a name", optional=True)
        chosen = fields.get("settings", lambda chosen: isinstance(chosen, dict), "an object")
        try:
            self.settings = Settings.from_json(chosen)
        except RefereeError as error:
            raise fields.complaint("settings", f"cannot be used ({str(error).rstrip('.')})") from error

    def keep(self, changes: Mapping[str, Any], now: Settings) -> None:
        """Keeps these changes alone where they make sense alone, so that one run's flags are not kept."""
        try:
            self.settings = self.settings.changed(changes)
        except RefereeError:
            self.settings = now
        if _holds_a_secret(self.settings.camera):
            self.settings = self.settings.changed({"camera": None})
        spellings = {name_key(name): name for name in (*self.names, *now.names) if name}
        latest_first = dict.fromkeys(name_key(name) for name in (*now.names, *self.names) if name)
        self.names = [spellings[name] for name in latest_first][:MOST_NAMES]
        self._save()

    def keep_profile(self, name: str | None) -> None:
        self.profile = name
        self._save()

    def forget_name(self, is_theirs: Callable[[str], bool]) -> None:
        if not any(is_theirs(name) for name in (*self.names, *self.settings.names) if name):
            return
        self.names = [name for name in self.names if not is_theirs(name)]
        blanked = ["" if name and is_theirs(name) else name for name in self.settings.names]
        self.settings = self.settings.changed({"names": blanked})
        self._save()

    def _save(self) -> None:
        if not self._writable:
            return
        kept = {"settings": self.settings.to_json(), "names": self.names, "profile": self.profile}
        try:
            save_atomically(
                self.path, json.dumps({"version": VERSION} | kept, indent=2, ensure_ascii=False) + "\n"
            )
        except RefereeError as error:
            self._writable = False
            self.warn(f"Your choices will not be remembered. {error}")


def _exists(path: Path) -> bool:
    with suppress(OSError):
        return path.exists()
    return False


def _are_names(names: object) -> bool:
    return isinstance(names, list) and all(isinstance(name, str) for name in names)


def _holds_a_secret(camera: str | None) -> bool:
    """Cameras take a password before an "@", or in a query or other "key=value" part."""
    return camera is not None and any(mark in camera for mark in "@?=")
