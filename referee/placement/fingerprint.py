"""A coarse fingerprint of the empty table, by which a profile notices that the camera has moved.

Each cell of a grid is lighter than its surroundings (+), darker (-), or neither (a space). That survives a
change of lamp, and is far too little to recognise a person by.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

import cv2
import msgspec
import numpy as np

from referee.messages.detection import Outline

CELLS = 64  # along the longer side
FAINTEST = 0.004  # a cell must differ from its surroundings by this share of their brightness
FEWEST_MARKS = 0.08  # of the cells; a plainer table says nothing about where the camera is
SEARCH = 10  # cells
SAME_PLACE = 1  # cells; a shift this small spoils neither the area nor the seats
_MARKS = "- +"
_Row = Annotated[str, msgspec.Meta(pattern=r"^[-+ ]+\Z", max_length=CELLS)]
Fingerprint = Annotated[tuple[_Row, ...], msgspec.Meta(min_length=1, max_length=CELLS)]


def fingerprint(image: np.ndarray, cards: Sequence[Outline]) -> Fingerprint:
    marks = _marks(image)
    hidden = np.zeros(marks.shape, np.uint8)
    for outline in cards:
        cv2.fillConvexPoly(hidden, np.round(np.array(outline) * CELLS / max(image.shape)).astype(np.int32), 1)
    marks[cv2.dilate(hidden, np.ones((5, 5), np.uint8)) > 0] = 0
    return tuple("".join(_MARKS[int(mark) + 1] for mark in row) for row in marks)


def compare(saved: Fingerprint, image: np.ndarray) -> Literal["same", "shifted", "unlike", "unknown"]:
    then = np.array([[_MARKS.index(mark) - 1 for mark in row] for row in saved], np.float32)
    now = _marks(image)
    if now.shape != then.shape:
        return "unlike"
    if np.abs(then).mean() < FEWEST_MARKS or image[::16, ::16].mean() < 15:
        return "unknown"
    agreement = cv2.matchTemplate(np.pad(now, SEARCH), then, cv2.TM_CCORR) / np.abs(then).sum()
    near = slice(SEARCH - SAME_PLACE, SEARCH + SAME_PLACE + 1)
    here = agreement[near, near].max()
    if agreement.max() > max(0.3, here + 0.1):
        return "shifted"
    return "same" if here > 0.2 else "unlike"


def _marks(image: np.ndarray) -> np.ndarray:
    size = [max(1, round(side * CELLS / max(image.shape))) for side in image.shape[1::-1]]
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    grey = cv2.resize(grey, (4 * size[0], 4 * size[1]), interpolation=cv2.INTER_AREA)
    cells = np.log(cv2.resize(grey.astype(np.float32), size, interpolation=cv2.INTER_AREA) + 4)
    # The median follows the light across the table, and is not dragged about by a white card nearby.
    relief = cv2.GaussianBlur(cells, (0, 0), 0.6) - cv2.medianBlur(cells, 5)
    return np.sign(relief) * (np.abs(relief) > FAINTEST)
