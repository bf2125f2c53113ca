"""A profile at work on a stream of frames."""

import math
from dataclasses import replace

import cv2
import numpy as np

from referee.io.frame import Frame
from referee.messages.detection import Box, Point, Reading
from referee.messages.phrase import Phrase
from referee.placement.fingerprint import Fingerprint, compare
from referee.placement.profile import Profile
from referee.watcher.watcher import Reader

SECONDS_BETWEEN_CHECKS = 0.5
CHECKS_TO_BELIEVE = 4  # in a row, so that an arm across the table is not taken for a move
# How long face-up cards may lie only outside the play area. Won cards do so between turns, so the wait is
# longer once the area has been played in.
SECONDS_OUTSIDE, SECONDS_OUTSIDE_BETWEEN_TURNS = 3, 15
_ROTATIONS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


def orient(image: np.ndarray, profile: Profile) -> np.ndarray:
    if profile.rotate:
        image = cv2.rotate(image, _ROTATIONS[profile.rotate])
    return cv2.flip(image, 1) if profile.mirror else image


class Placement:
    """Once the camera has moved, the area and seats are dropped. Rotation and mirroring stay."""

    def __init__(self, profile: Profile, reader: Reader) -> None:
        self.profile, self._reader = profile, reader
        self.notice: Phrase | None = None  # what a person should know, for as long as it is true
        self._checked_at, self._doubts, self._recognised = -math.inf, 0, False
        self._face_up: dict[Point, bool] = {}  # each card's centre, and whether it is in the play area
        self._outside_since, self._played_in = math.inf, False

    def apply(self, frame: Frame) -> Frame:
        if self.profile.rotate or self.profile.mirror:
            frame = Frame(frame.t, orient(frame.image, self.profile), frame.between)
        if self.profile.area and not frame.between:
            self._check_area(frame.t)
        if self.profile.view and (self.profile.area or self.profile.seats) and not frame.between:
            self._check_camera(self.profile.view, frame)
        return frame

    def read(self, image: np.ndarray, region: Box | None = None, mirrored: bool | None = None) -> Reading:
        """As the deck's reader, without the cards outside the play area. It notes where face-up ones lie."""
        if self.profile.mirror is None:
            reading = self._reader.read(image, region, mirrored)
        else:
            reading = replace(self._reader.read(image, region, False), mirror_evidence=0.0)
        if self.profile.area is None:
            return reading
        size = np.array(image.shape[1::-1])
        inside = [c for c in reading.cards if self.profile.in_play(tuple(c.center / size))]
        left, top, right, bottom = region or (-math.inf, -math.inf, math.inf, math.inf)
        for x, y in [(x, y) for x, y in self._face_up if left <= x <= right and top <= y <= bottom]:
            del self._face_up[x, y]
        self._face_up |= {card.center: card in inside for card in reading.cards if card.rank}
        unsure = sum(card.rank is None and not card.face_down for card in inside)
        return replace(reading, cards=tuple(inside), other_deck=min(reading.other_deck, unsure))

    @property
    def only_outside(self) -> bool:
        """Whether there are face-up cards, and none of them is in the play area."""
        return bool(self._face_up) and not any(self._face_up.values())

    def _check_area(self, t: float) -> None:
        self._played_in |= any(self._face_up.values())
        self._outside_since = min(t, self._outside_since) if self.only_outside else t
        patience = SECONDS_OUTSIDE_BETWEEN_TURNS if self._played_in else SECONDS_OUTSIDE
        overdue = t - self._outside_since >= patience
        self.notice = Phrase("placement.outside", name=self.profile.name) if overdue else None

    def _check_camera(self, saved: Fingerprint, frame: Frame) -> None:
        if 0 <= frame.t - self._checked_at < SECONDS_BETWEEN_CHECKS:
            return
        self._checked_at = frame.t
        verdict = compare(saved, frame.image)
        if verdict == "same":
            self._recognised, self._doubts = True, 0
        elif verdict != "unknown":
            self._doubts += 1
        # A table that was recognised and now looks different is more likely covered than moved.
        patience = 5 if self._recognised and verdict != "shifted" else 1
        if self._doubts >= patience * CHECKS_TO_BELIEVE:
            self.notice = Phrase("placement.moved", name=self.profile.name)
            self.profile = self.profile.moved()
