"""Checking the camera, choosing another, and the profile that overrides what is automatic."""

import threading
from collections import deque
from typing import Any

import numpy as np
from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from referee.errors import UsageError
from referee.io.webcams import list_webcams
from referee.learning import open_deck
from referee.messages.detection import Reading
from referee.messages.phrase import Phrase
from referee.placement import Advice, Placement, Profile, check_picture, lasting_advice, shelf
from referee.runtime.table import Table
from referee.text import ENGLISH
from referee.ui.page.pictures import data_url, newest_picture
from referee.ui.page.requests import json_route
from referee.watcher.watcher import Reader

PREVIEW_SIDE = 240
THINNEST_AREA = 0.15  # of the picture's width or height; less is a slip of the finger


class CheckCamera(Struct):
    first: bool = False  # forget the checks before it


class SaveProfile(Struct):
    profile: dict[str, Any]
    name: str | None = None  # of the profile that a person agreed to change; else a new one is made


class RenameProfile(Struct):
    name: str
    to: str
    replace: bool = False


class DeleteProfile(Struct):
    name: str


class CameraRoutes:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._one_at_a_time = threading.Lock()
        self._checks: deque[list[Advice]] = deque(maxlen=3)
        # A reader apart from the game's, which is busy. Any lesson may have replaced its deck.
        self._opened: dict[tuple[str, int], tuple[str, Reader]] = {}

    def routes(self) -> list[web.RouteDef]:
        return [
            json_route("/camera/check", self._check, CheckCamera),
            json_route("/camera/list", self._cameras),
            json_route("/camera/profiles", lambda _: _profiles(self._in_force())),
            json_route("/camera/save", self._save, SaveProfile),
            json_route("/camera/rename", self._rename, RenameProfile),
            json_route("/camera/delete", self._delete, DeleteProfile),
        ]

    def _check(self, request: CheckCamera) -> object:
        image, placement = newest_picture(self._table), Placement(self._in_force() or Profile())
        kind, reading = self._read(image, placement)
        if request.first:
            self._checks.clear()
        outside = Advice("outside", Phrase("placement.outside", name=placement.profile.name))
        self._checks.append([outside] if placement.only_outside else check_picture(image, reading, kind))
        advice = lasting_advice(list(self._checks))
        if placement.profile is not self._table.profile and self._table.profile:
            advice.insert(0, Advice("moved", Phrase("placement.moved", name=placement.profile.name)))
        read, (height, width) = sum(card.rank is not None for card in reading.cards), image.shape[:2]
        return {
            "advice": advice,
            "read": read,
            "width": width,
            "height": height,
            "profile": placement.profile,
        }

    def _cameras(self, _: object) -> object:
        source, view = self._table.state.settings.camera or "", self._table.view
        found = [_choice(source, Phrase("placement.camera.in_use"), view.frame.image if view else None)]
        with self._one_at_a_time:
            for camera in list_webcams(int(source) if source.isdecimal() else None):
                label = (
                    camera.problem or camera.name or Phrase("placement.camera.numbered", number=camera.number)
                )
                found.append(_choice(str(camera.number), label, camera.picture))
        return {"cameras": found}

    def _save(self, request: SaveProfile) -> object:
        name = request.name or shelf.unused_name(ENGLISH("placement.profile.first_name"))
        before = shelf.load_profile(name) if request.name else Profile()
        profile = shelf.profile_from(request.profile | {"name": name, "about": before.about})
        left, top, right, bottom = profile.area or (0, 0, 1, 1)
        if round(min(right - left, bottom - top), 3) < THINNEST_AREA and profile.area != before.area:
            raise UsageError(Phrase("placement.profile.sliver"))
        if profile.area or profile.seats:
            # Places hold only while the camera stays put, so the profile remembers how the table looks.
            image = newest_picture(self._table)
            shelf.save_profile(profile, image, self._read(image, Placement(Profile()))[1])
        else:
            shelf.save_profile(profile)
        self._table.use_profile(name)
        return _profiles(self._table.profile)

    def _rename(self, request: RenameProfile) -> object:
        to = request.to.strip()
        moves = shelf.profile_path(to) != shelf.profile_path(request.name)
        if moves and shelf.profile_path(to).exists() and not request.replace:
            return {"taken": True}
        shelf.save_profile(replace(shelf.load_profile(request.name), name=to))
        self._table.use_profile(to)
        if moves:
            shelf.delete_profile(request.name)
        return {"taken": False}

    def _delete(self, request: DeleteProfile) -> None:
        shelf.delete_profile(request.name)
        in_use = self._table.profile
        if in_use and shelf.profile_path(in_use.name) == shelf.profile_path(request.name):
            self._table.use_profile(None)

    def _in_force(self) -> Profile | None:
        """The chosen profile, without its area and seats if play has dropped them."""
        chosen, view = self._table.profile, self._table.view
        return view.profile if chosen and chosen.view and view and view.profile == chosen.moved() else chosen

    def _read(self, image: np.ndarray, placement: Placement) -> tuple[str, Reading]:
        """The kind of deck in play, and what it reads in `image`."""
        deck = self._table.settings.deck, self._table.lessons
        with self._one_at_a_time:
            if deck not in self._opened:
                self._opened = {deck: open_deck(deck[0])}
            kind, reader = self._opened[deck]
            return kind, placement.reader(reader).read(image)


def _profiles(in_force: Profile | None) -> object:
    names = shelf.profile_names()
    own = in_force and {shelf.profile_path(n): n for n in shelf.own_profile_names()}.get(
        shelf.profile_path(in_force.name)
    )
    return {"names": names, "own": own, "profile": in_force or Profile()}


def _choice(source: str, label: Phrase | str, picture: np.ndarray | None) -> object:
    preview = None if picture is None else data_url(picture, PREVIEW_SIDE)
    return {"source": source, "label": label, "preview": preview}
