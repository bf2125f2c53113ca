"""Checking the camera, choosing another, and the profile that overrides what is automatic."""

import threading
from collections import deque

import numpy as np
from aiohttp import web
from msgspec.structs import replace

from referee.io.webcams import list_webcams
from referee.learning import open_deck
from referee.messages.detection import Reading
from referee.placement import (
    Advice,
    Placement,
    Profile,
    check_picture,
    lasting_advice,
    load_profile,
    profile_names,
    save_profile,
)
from referee.placement.shelf import profile_from
from referee.runtime.table import Table
from referee.text import ENGLISH
from referee.ui.page.pictures import data_url, newest_picture
from referee.ui.page.requests import Json, field, json_route
from referee.watcher.watcher import Reader

PREVIEW_SIDE = 240


class CameraRoutes:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._one_at_a_time = threading.Lock()
        self._checks: deque[list[Advice]] = deque(maxlen=3)
        self._opened: dict[str, tuple[str, Reader]] = {}  # a reader apart from the game's, which is busy

    def routes(self) -> list[web.RouteDef]:
        return [
            json_route("/camera/check", self._check),
            json_route("/camera/list", self._cameras),
            json_route("/camera/profiles", self._profiles),
            json_route("/camera/save", self._save),
        ]

    def _check(self, data: Json) -> Json:
        image = newest_picture(self._table)
        kind, reading = self._read(image, self._profile())
        height, width = image.shape[:2]
        if field(data, "first", bool):
            self._checks.clear()
        self._checks.append(check_picture(image, reading, kind))
        return {
            "advice": ENGLISH.render(lasting_advice(list(self._checks))),
            "read": sum(card.rank is not None for card in reading.cards),
            "width": width,
            "height": height,
        }

    def _cameras(self, _: Json) -> Json:
        source, view = self._table.state.settings.camera or "", self._table.view
        in_use = int(source) if source.isdecimal() else None
        found = [(source, "In use", view and view.frame.image)]
        with self._one_at_a_time:
            found += [
                (
                    str(camera.number),
                    (camera.problem and ENGLISH.say(camera.problem))
                    or camera.name
                    or f"Camera {camera.number}",
                    camera.picture,
                )
                for camera in list_webcams(in_use)
            ]
        return {
            "cameras": [
                {
                    "source": source,
                    "label": label,
                    "preview": None if image is None else data_url(image, PREVIEW_SIDE),
                }
                for source, label, image in found
            ]
        }

    def _profiles(self, _: Json) -> Json:
        return {"names": profile_names(), "profile": ENGLISH.render(self._profile())}

    def _save(self, data: Json) -> None:
        profile = profile_from(field(data, "profile", dict) | {"name": field(data, "name", str).strip()})
        if profile.area or profile.seats:
            # Places hold only while the camera stays put, so the profile remembers how the table looks.
            image = newest_picture(self._table)
            save_profile(profile, image, self._read(image, Profile())[1])
        else:
            save_profile(replace(profile, view=None))
        self._table.use_profile(profile.name)

    def _profile(self) -> Profile:
        name = self._table.state.profile
        return load_profile(name) if name else Profile()

    def _read(self, image: np.ndarray, profile: Profile) -> tuple[str, Reading]:
        """The kind of deck in play, and what it reads in `image`."""
        deck = self._table.settings.deck
        with self._one_at_a_time:
            if deck not in self._opened:
                self._opened = {deck: open_deck(deck)}
            kind, reader = self._opened[deck]
            return kind, Placement(profile).reader(reader).read(image)
