"""Paints the pieces on the table, redrawing only those that moved."""

import cmath
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from datasets.films.lens import Lens
from datasets.films.pieces import Piece, Pose
from datasets.films.props import Props, Sprite

SHUTTER = 1 / 120  # seconds
Placed = tuple[Piece, Pose]


class _Patch(NamedTuple):
    left: int
    top: int
    colour: np.ndarray  # already multiplied by its opacity
    through: np.ndarray  # how much of what lies beneath shows


def corners(sprite_box: tuple[complex, complex], pose: Pose) -> list[complex]:
    """The table places of a box's corners, clockwise from the top left, when its card has this pose."""
    low, high = sprite_box
    narrowing = max(0.04, abs(2 * pose.face - 1))
    turn = cmath.rect(1 + 0.13 * pose.lift, pose.angle)
    box = [low, complex(high.real, low.imag), high, complex(low.real, high.imag)]
    return [pose.place + complex(corner.real * narrowing, corner.imag) * turn for corner in box]


class Painter:
    def __init__(self, pieces: Sequence[Piece], props: Props, lens: Lens) -> None:
        self.pieces, self.props, self.lens = pieces, props, lens
        self._table = props.table(lens)
        self._resting: list[Placed] = []
        self._resting_picture = self._table.copy()
        self._patches: dict[Piece, tuple[Pose, _Patch | None]] = {}
        self._shown: list[Placed] | None = None
        self._picture = self._table

    def paint(self, t: float) -> np.ndarray:
        """The same array comes back for as long as nothing moves."""
        states = [(piece, *state) for piece in self.pieces if (state := piece.at(t))]
        states.sort(key=lambda state: state[1].layer)
        placed = [(piece, pose) for piece, pose, _ in states]
        if placed != self._shown:
            still = next((n for n, (p, _, moving) in enumerate(states) if moving or not p.rank), len(states))
            self._rest(placed[:still])
            self._shown, self._picture = placed, self._resting_picture.copy()
            for piece, pose, moving in states[still:]:
                earlier = piece.at(t - SHUTTER) if moving else None
                smear = pose.place - earlier[0].place if earlier else 0j
                _paste(self._picture, self._patch(piece, pose, smear))
        return self._picture

    def _rest(self, resting: list[Placed]) -> None:
        """Brings the picture of everything that lies beneath the lowest moving piece up to date."""
        kept = len(self._resting)
        if resting[:kept] != self._resting:
            self._resting_picture, kept = self._table.copy(), 0
        for piece, pose in resting[kept:]:
            _paste(self._resting_picture, self._patch(piece, pose))
        self._resting = resting

    def _patch(self, piece: Piece, pose: Pose, smear: complex = 0j) -> _Patch | None:
        if not smear and piece in self._patches and self._patches[piece][0] == pose:
            return self._patches[piece][1]
        sprite = self.props.sprite(piece, face_up=pose.face > 0.5)
        if piece.rank:
            quad = self.lens.project(corners(sprite.box, pose))
        else:  # an arm is above the table, so the table's perspective does not apply to it
            at, right, down = self.lens.project([pose.place, pose.place + 1, pose.place + 0.01j])
            across = right - at
            along = (down - at) * 50 + np.array([-across[1], across[0]]) / 2
            offsets = np.array(corners(sprite.box, pose)) - pose.place
            quad = at + np.outer(offsets.real, across) + np.outer(offsets.imag, along)
        patch = self._warp(sprite, quad, smear * self.lens.scale)
        if not smear:
            self._patches[piece] = pose, patch
        return patch

    def _warp(self, sprite: Sprite, quad: np.ndarray, smear: complex) -> _Patch | None:
        low = np.maximum(np.floor(quad.min(axis=0)), 0).astype(int)
        width, height = np.minimum(np.ceil(quad.max(axis=0)), self.lens.size).astype(int) - low
        if width <= 0 or height <= 0:
            return None
        rows, columns = sprite.image.shape[:2]
        source = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], np.float32)
        matrix = cv2.getPerspectiveTransform(source, (quad - low).astype(np.float32))
        warped = cv2.warpPerspective(sprite.image, matrix, (width, height))
        if abs(smear) > 2:
            warped = cv2.blur(warped, (1 + int(abs(smear.real)), 1 + int(abs(smear.imag))))
        through = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(warped, 3)), cv2.COLOR_GRAY2BGR)
        return _Patch(low[0], low[1], cv2.cvtColor(warped, cv2.COLOR_BGRA2BGR), through)


def _paste(picture: np.ndarray, patch: _Patch | None) -> None:
    if patch is not None:
        height, width = patch.colour.shape[:2]
        beneath = picture[patch.top : patch.top + height, patch.left : patch.left + width]
        cv2.add(cv2.multiply(beneath, patch.through, scale=1 / 255), patch.colour, dst=beneath)
