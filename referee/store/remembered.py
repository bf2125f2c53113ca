"""What was chosen on the page, kept for next time so that a parent never needs a flag."""

import json
import os
import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from referee.documents import read_document, write_document
from referee.errors import RefereeError, UsageError
from referee.messages.phrase import Phrase
from referee.messages.settings import Settings
from referee.score.names import name_key
from referee.score.settings import changed, settings_of
from referee.storage import config_folder
from referee.store.journal_format import Warn
from referee.store.locks import changing

VERSION = 1
MOST_NAMES = 200
# What camera apps call their streams. Any other word in an address's path may be a password.
_STREAM_WORD = (
    r"(video|feed|stream|live|cam|camera|m?jpe?g|h26[45]|ulaw|pcm|sdp|cgi|main|sub|ch|channel|media)"
)
_PLAIN_PATH = re.compile(rf"([/._-]*({_STREAM_WORD}|\d{{1,3}}(?!\d)))*/?", re.IGNORECASE)


class SettingsFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    settings: dict[str, Any]  # a `Settings`, in which null means "not given"
    names: list[str]  # everybody who has been named, the latest first
    profile: str | None = None


class Remembered:
    """Each change is made to the file as it is then, since another referee may have changed it too."""

    def __init__(self, warn: Warn, writable: bool = True) -> None:
        """A file that cannot be used is named once through `warn`, and is left as it is."""
        self.path: Path = config_folder() / "settings.json"
        self.warn, self._writable = warn, writable
        self.choices = SettingsFile({}, [])
        try:
            self.choices = self._read()
        except RefereeError as error:
            self._writable = False
            warn(error.phrase)
        for name in [name for name in self.choices.settings if name not in Settings.__struct_fields__]:
            (near,) = get_close_matches(name.lower(), Settings.__struct_fields__, n=1, cutoff=0)
            warn(Phrase("store.settings.unknown", file=self.path, name=json.dumps(name[:40]), near=near))

    @property
    def settings(self) -> Settings:
        return settings_of(self.choices.settings)

    def keep(self, changes: Mapping[str, Any], now: Settings) -> None:
        """Keeps these changes alone where they make sense alone, so that one run's flags are not kept."""

        def change(old: SettingsFile) -> SettingsFile:
            before = settings_of(old.settings)
            try:
                settings = changed(before, changes)
            except UsageError:
                settings = replace(now, camera=before.camera, names=now.names if "names" in changes else ())
            named = [*(now.names if "names" in changes else ()), *old.names]
            return replace(old, settings=old.settings | asdict(settings), names=named)

        self._update(change)

    def keep_profile(self, name: str | None) -> None:
        self._update(lambda old: replace(old, profile=name))

    def keep_camera(self, source: str | None) -> None:
        self._update(lambda old: replace(old, settings=old.settings | {"camera": source}))

    def knows(self, name: str) -> bool:
        return name_key(name) in map(name_key, (*self.choices.names, *self.settings.names))

    def rename(self, name: str, to: str) -> None:
        """To "" forgets the name."""

        def swap(names: list[str]) -> list[str]:
            return [to if name_key(each) == name_key(name) else each for each in names]

        def change(old: SettingsFile) -> SettingsFile:
            seated = swap(old.settings.get("names") or [])
            return replace(old, settings=old.settings | {"names": seated}, names=swap(old.names))

        self._update(change)

    def _read(self) -> SettingsFile:
        if not os.path.exists(self.path):  # noqa: PTH110  (pathlib's raises in a folder that may not be entered)
            return SettingsFile({}, [])
        choices = read_document(self.path, SettingsFile, VERSION, "store.settings.wanted")
        try:
            settings_of(choices.settings)
        except UsageError as error:
            raise RefereeError(Phrase("store.settings.unusable", file=self.path, why=error.phrase)) from error
        return choices

    def _update(self, change: Callable[[SettingsFile], SettingsFile]) -> None:
        if not self._writable:
            self.choices = _tidied(change(self.choices))
            return
        try:
            with changing(self.path):
                self.choices = _tidied(change(self._read()))
                write_document(self.path, self.choices, VERSION)
        except RefereeError as error:
            self._writable = False
            self.warn(Phrase("store.settings.unsaved", why=error.phrase))


def _tidied(choices: SettingsFile) -> SettingsFile:
    """Each child once, under the latest spelling, and no camera address that may hold a password."""
    spellings: dict[str, str] = {}
    for name in filter(name_key, choices.names):
        spellings.setdefault(name_key(name), name)
    camera = choices.settings.get("camera")
    settings = choices.settings | ({"camera": None} if camera and _may_hold_a_secret(camera) else {})
    return replace(choices, settings=settings, names=list(spellings.values())[:MOST_NAMES])


def _may_hold_a_secret(camera: str) -> bool:
    """Cameras take a password before an "@", in a query, or in the path."""
    _, _, path = camera.partition("://")[2].partition("/")
    return any(mark in camera for mark in "@?=") or len(path) > 40 or not _PLAIN_PATH.fullmatch(path)
