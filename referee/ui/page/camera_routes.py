"""Checking the camera, choosing another, and the profile that overrides what is automatic."""

import threading
from collections import deque
from functools import lru_cache
from typing import Any

import numpy as np
from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from referee.errors import UsageError
from referee.io.webcams import list_webcams
from referee.learning import open_deck
from referee.messages.phrase import Phrase
from referee.placement import Profile, load_profile, save_profile
from referee.placement.advice import Advice
from referee.placement.checkup import Check, check_up, lasting_advice
from referee.placement.profile import delete_profile, profile_from, profile_names, profile_path, unused_name
from referee.runtime.table import Table
from referee.ui.language import words
from referee.ui.page.access import rationed
from referee.ui.page.pictures import data_url, newest_picture
from referee.ui.page.requests import Named, json_route

PREVIEW_SIDE = 240
CHECKS_A_SECOND = 2  # each reads the whole picture
THINNEST_AREA = 0.15  # of the picture's width or height; less is a slip of the finger


class SaveProfile(Struct):
    profile: dict[str, Any]
    name: str | None = None  # of the profile that a person agreed to change; else a new one is made


class RenameProfile(Named):
    to: str
    replace: bool = False


class CameraRoutes:
    def __init__(self, table: Table) -> None:
        self._table, self._one_at_a_time = table, threading.Lock()
        self._checks: deque[list[Advice]] = deque(maxlen=3)
        # A reader apart from the game's, which is busy. Any lesson may have replaced its deck.
        self._open_deck = lru_cache(maxsize=1)(lambda name, _lessons: open_deck(name))

    def check_route(self) -> web.RouteDef:
        route = json_route("/camera/check", lambda asked: self._check(afresh=bool(asked.get("first"))))
        return rationed(route, CHECKS_A_SECOND)

    def routes(self) -> list[web.RouteDef]:
        return [
            json_route("/camera/list", self._cameras),
            json_route("/camera/profiles", lambda _: _profiles(self._in_force())),
            json_route("/camera/save", self._save, SaveProfile),
            json_route("/camera/rename", self._rename, RenameProfile),
            json_route("/camera/delete", self._delete, Named),
        ]

    def _check(self, afresh: bool) -> object:
        check = self._check_up(profile := self._in_force() or Profile())
        if afresh:
            self._checks.clear()
        outside = Advice("outside", Phrase("placement.outside", name=profile.name))
        self._checks.append([outside] if check.only_outside else check.advice)
        advice = lasting_advice(list(self._checks))
        if self._table.profile and profile is not self._table.profile:
            advice.insert(0, Advice("moved", Phrase("placement.moved", name=profile.name)))
        size = check.image.shape[1::-1]
        return {"advice": advice, "read": len(check.ranks), "size": size, "profile": profile}

    def _cameras(self, _: object) -> object:
        source, view = self._table.state.settings.camera or "", self._table.view
        found = [_choice(source, Phrase("placement.camera.in_use"), view.frame.image if view else None)]
        with self._one_at_a_time:
            webcams = list_webcams(int(source) if source.isdecimal() else None)
        for camera in webcams:
            label = camera.problem or camera.name or Phrase("placement.camera.numbered", number=camera.number)
            found.append(_choice(str(camera.number), label, camera.picture))
        return {"cameras": found}

    def _save(self, request: SaveProfile) -> object:
        name = request.name or unused_name(words()("placement.profile.first_name"))
        before = load_profile(name) if request.name else Profile()
        profile = profile_from(request.profile | {"name": name, "about": before.about})
        left, top, right, bottom = profile.area or (0, 0, 1, 1)
        if round(min(right - left, bottom - top), 3) < THINNEST_AREA and profile.area != before.area:
            raise UsageError(Phrase("placement.profile.sliver"))
        if profile.area or profile.seats:  # these hold only while the camera stays put
            check = self._check_up(Profile())
            save_profile(profile, check.image, check.reading)
        else:
            save_profile(profile)
        self._table.use_profile(name)
        return _profiles(self._table.profile)

    def _rename(self, request: RenameProfile) -> object:
        moves = profile_path(to := request.to.strip()) != profile_path(request.name)
        if moves and profile_path(to).exists() and not request.replace:
            return {"taken": True}
        save_profile(replace(load_profile(request.name), name=to))
        self._table.use_profile(to)
        if moves:
            delete_profile(request.name)
        return {"taken": False}

    def _delete(self, request: Named) -> None:
        delete_profile(request.name)
        if (in_use := self._table.profile) and profile_path(in_use.name) == profile_path(request.name):
            self._table.use_profile(None)

    def _in_force(self) -> Profile | None:
        """The chosen profile, without its area and seats if play has dropped them."""
        chosen, view = self._table.profile, self._table.view
        return view.profile if chosen and chosen.view and view and view.profile == chosen.moved() else chosen

    def _check_up(self, profile: Profile) -> Check:
        with self._one_at_a_time:
            deck = self._open_deck(self._table.settings.deck, self._table.lessons)
            return check_up(newest_picture(self._table), profile, *deck)


def _profiles(in_force: Profile | None) -> object:
    path = in_force and profile_path(in_force.name)
    own = next((name for name in profile_names(presets=False) if profile_path(name) == path), None)
    return {"names": profile_names(), "own": own, "profile": in_force or Profile()}


def _choice(source: str, label: Phrase | str, picture: np.ndarray | None) -> object:
    preview = None if picture is None else data_url(picture, PREVIEW_SIDE)
    return {"source": source, "label": label, "preview": preview}
