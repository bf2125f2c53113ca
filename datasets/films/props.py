"""A film's cards, arms and table: drawn when first needed, at the size they are seen, lit and shadowed."""

from dataclasses import dataclass

import cv2
import numpy as np

from datasets.art.kit import Kit
from datasets.art.table_top import table_top
from datasets.films.lens import Lens
from datasets.films.pack import Pack, rng_for
from datasets.films.pieces import Piece
from datasets.films.script import Script
from datasets.scenes.hands import draw_hand

HAND_WIDTH = 1.7  # card lengths across the picture of a hand, which has room at its sides
ARM_LENGTH = 8.0


@dataclass(frozen=True)
class Sprite:
    image: np.ndarray  # BGRA, multiplied by its opacity, with its shadow
    box: tuple[complex, complex]  # the image's top left and bottom right, in card lengths from its grip


@dataclass
class Props:
    script: Script
    kit: Kit
    pixels_per_length: float
    pack: Pack
    table_picture: np.ndarray | None = None

    def __post_init__(self) -> None:
        self._sprites: dict[tuple[object, ...], Sprite] = {}
        rng = rng_for(self.script, "light")
        warmth = rng.uniform(-0.02, 0.07)
        self._light = rng.uniform(0.88, 0.97) * np.array([1 - warmth, 1 - warmth / 3, 1], np.float32)

    def table(self, lens: Lens) -> np.ndarray:
        width, height = lens.size
        top = self.table_picture
        if top is None:
            top = table_top(rng_for(self.script, "table"), self.kit, width, height)
        if self.script.tilt:
            inverse = np.linalg.inv(lens.matrix)
            seen = cv2.perspectiveTransform(np.array([[(0, 0), (width, 0), (0, height)]], float), inverse)[0]
            (left, upper), (right, _), (_, lower) = seen
            step = max((right - left) / top.shape[1], (lower - upper) / top.shape[0])
            matrix = lens.matrix @ np.array([[step, 0, left], [0, step, upper], [0, 0, 1]])
            top = cv2.warpPerspective(top, matrix, lens.size, borderMode=cv2.BORDER_REFLECT)
        y, x = np.mgrid[-1:1:9j, -1:1:16j]
        light = (255 * (1 - 0.1 * (x * x + y * y))[..., None] * self._light).astype(np.uint8)
        return cv2.multiply(cv2.resize(top, lens.size), cv2.resize(light, lens.size), scale=1 / 255)

    def sprite(self, piece: Piece, face_up: bool) -> Sprite:
        key: tuple[object, ...] = piece.rank, piece.copy % 4, piece.glared
        if piece.rank and not face_up:
            key = (self.pack.backs_differ() and piece.rank,)
        if key not in self._sprites:
            if piece.rank is None:
                self._sprites[key] = self._hand(piece.copy)
            elif face_up:
                self._sprites[key] = self._card(self.pack.face(piece.rank, piece.copy, piece.glared))
            else:
                self._sprites[key] = self._card(self.pack.back(piece.rank))
        return self._sprites[key]

    def _card(self, image: np.ndarray) -> Sprite:
        length = round(self.pixels_per_length * 1.25)
        size = round(length * self.pack.width), length
        if image.shape[2] == 3:
            image = cv2.cvtColor(np.ascontiguousarray(image), cv2.COLOR_BGR2BGRA)
        lit, border = self._lit(image, size, shadow=0.012 * length, depth=0.45)
        half = complex(size[0] / 2 + border, length / 2 + border) / length
        return Sprite(lit, (-half, half))

    def _hand(self, seat: int) -> Sprite:
        image = draw_hand(rng_for(self.script, f"hand {seat}"))
        image = image[cv2.boundingRect(np.ascontiguousarray(image[..., 3]))[1] :]
        unit = self.pixels_per_length * 0.8
        size = round(HAND_WIDTH * unit), round(HAND_WIDTH * unit * len(image) / image.shape[1])
        lit, border = self._lit(image, size, shadow=0.06 * unit, depth=0.3)
        lit = lit[: size[1] - border]
        arm = max(0, round(ARM_LENGTH * unit) - len(lit))
        lit = cv2.copyMakeBorder(lit, 0, arm, 0, 0, cv2.BORDER_REPLICATE)
        half = lit.shape[1] / 2 / unit
        return Sprite(lit, (complex(-half, -border / unit), complex(half, (len(lit) - border) / unit)))

    def _lit(
        self, image: np.ndarray, size: tuple[int, int], shadow: float, depth: float
    ) -> tuple[np.ndarray, int]:
        """Returns the picture with a shadow `shadow` pixels soft, and the border that this added."""
        border = 1 + round(2.5 * shadow)
        image = cv2.resize(np.ascontiguousarray(image), size, interpolation=cv2.INTER_AREA)
        image = np.pad(image, ((border, border), (border, border), (0, 0))).astype(np.float32)
        opacity = image[..., 3] / 255
        image[..., :3] *= opacity[..., None] * self._light
        image[..., 3] = 255 * (opacity + (1 - opacity) * depth * cv2.GaussianBlur(opacity, (0, 0), shadow))
        return image.clip(0, 255).astype(np.uint8), border
