"""A profile at work on a stream of frames."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.io.frame import Frame
from referee.messages.detection import Box, Reading
from referee.placement.profile import Profile, contains
from referee.placement.view import compare
from referee.watcher.watcher import Reader

SECONDS_BETWEEN_CHECKS = 0.5
CHECKS_TO_BELIEVE = 4  # in a row, so that an arm across the table is not taken for a move
_ROTATIONS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


def orient(image: np.ndarray, profile: Profile) -> np.ndarray:
    if profile.rotate:
        image = cv2.rotate(image, _ROTATIONS[profile.rotate])
    return cv2.flip(image, 1) if profile.mirror else image


class Placement:
    """Once the camera has moved, the area and seats are dropped. Rotation and mirroring stay."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._notice: str | None = None
        self._checked_at = -math.inf
        self._doubts = 0
        self._recognised = False

    def apply(self, frame: Frame) -> Frame:
        if self.profile.rotate or self.profile.mirror:
            frame = Frame(frame.t, orient(frame.image, self.profile), frame.between)
        if not frame.between:
            self._check_view(frame)
        return frame

    def reader(self, reader: Reader) -> Reader:
        return _PlacedReader(reader, self)

    def take_notice(self) -> str | None:
        notice, self._notice = self._notice, None
        return notice

    def _check_view(self, frame: Frame) -> None:
        view, fixed = self.profile.view, self.profile.area or self.profile.seats
        if not (view and fixed) or 0 <= frame.t - self._checked_at < SECONDS_BETWEEN_CHECKS:
            return
        self._checked_at = frame.t
        verdict = compare(view, frame.image)
        if verdict == "same":
            self._recognised, self._doubts = True, 0
        elif verdict != "unknown":
            self._doubts += 1
        # A table that was recognised and now looks unlike itself is more likely covered than moved.
        patience = 5 if self._recognised and verdict != "shifted" else 1
        if self._doubts >= patience * CHECKS_TO_BELIEVE:
            self._notice = (
                f"The camera has moved since the profile {self.profile.name!r} was saved, so the play area "
                "and seats are automatic again. Save it anew with `referee calibrate`."
            )
            self.profile = replace(self.profile, area=None, seats=None, view=None)


@dataclass(frozen=True)
class _PlacedReader:
    reader: Reader
    placement: Placement

    def read(self, image: np.ndarray, region: Box | None = None, mirrored: bool | None = None) -> Reading:
        profile = self.placement.profile
        if profile.mirror is None:
            reading = self.reader.read(image, region, mirrored)
        else:
            reading = replace(self.reader.read(image, region, False), mirror_evidence=0.0)
        if profile.area is None:
            return reading
        height, width = image.shape[:2]
        inside = [
            c for c in reading.cards if contains(profile.area, (c.center[0] / width, c.center[1] / height))
        ]
        unsure = sum(card.rank is None and not card.face_down for card in inside)
        return replace(reading, cards=tuple(inside), other_deck=min(reading.other_deck, unsure))
