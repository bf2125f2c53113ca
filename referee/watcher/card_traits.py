"""Features other than rank: the colour of the ink, which way up a numeral lies, and the back."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.messages.area import Pose
from referee.messages.detection import Detection, Point
from referee.messages.observation import BackAppearance
from referee.reader.crops import Pyramid, face_crop

_RED, _BLACK = 0.6, 0.88  # red light that the ink absorbs, as a share of the green that it absorbs
_LEAST_INK = 0.08
_MATCHES, _FAR_BETTER = 0.6, 0.12  # correlations; low, since an outline is never exact


@dataclass(frozen=True)
class Traits:
    pose: Pose
    red: bool | None  # of a card with corner indices; None if there is no telling
    numeral: np.ndarray | None  # the straightened face of a card without corner indices

    @classmethod
    def of(cls, card: Detection, picture: Pyramid) -> "Traits":
        pose = Pose(card.outline)
        if card.corners:
            colours = {_is_red(picture.level(0), glyph, pose.length) for glyph in card.corners}
            return cls(pose, colours.pop() if len(colours) == 1 else None, None)
        face = face_crop(picture, np.array(card.outline))
        return cls(pose, None, cv2.pyrDown(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY)))

    def differ_from(self, other: "Traits") -> bool:
        """True only on clear evidence, since fingers, glare and blur change how one card looks."""
        return {self.red, other.red} == {True, False} or self._is_upside_down_to(other)

    def _is_upside_down_to(self, other: "Traits") -> bool:
        if self.numeral is None or other.numeral is None:
            return False
        # An outline may start at any corner. These are the other's top side after each quarter turn.
        sides = [other.pose.across, other.pose.along, -other.pose.across, -other.pose.along]
        turns = int(np.argmax([(side / abs(side) * self.pose.across.conjugate()).real for side in sides]))
        upright, upside_down = (
            cv2.matchTemplate(
                np.rot90(other.numeral, n).copy(), self.numeral[4:-4, 4:-4], cv2.TM_CCOEFF_NORMED
            ).max()
            for n in (turns, turns + 2)
        )
        return bool(upside_down > max(_MATCHES, upright + _FAR_BETTER))


def back_appearance(card: Detection, image: np.ndarray) -> BackAppearance:
    pose, steps = Pose(card.outline), np.linspace(-0.35, 0.35, 24)
    points = (pose.center + steps * pose.across + steps[:, None] * pose.along).astype(np.complex64)
    pixels = cv2.remap(image, points.real, points.imag, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    greys = pixels.mean(2)
    return BackAppearance(tuple(pixels.mean((0, 1)).tolist()), float(greys.std() / (greys.mean() + 10)))


def _is_red(image: np.ndarray, glyph: Point, card_length: float) -> bool | None:
    side = 2 * max(2, round(0.04 * card_length)) + 1
    pixels = cv2.getRectSubPix(image, (side, side), glyph).reshape(-1, 3) + 1.0
    paper = pixels[np.argsort(pixels[:, 1])[-len(pixels) // 5 :]].mean(0)
    _, green, red = 1 - pixels.mean(0) / paper
    if green < _LEAST_INK or _RED < red / green < _BLACK:
        return None
    return bool(red / green <= _RED)
