"""Outlines and calls drawn on a picture."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple

import cv2
import numpy as np

from referee.messages.detection import Detection

Style = Literal["sure", "unsure", "spent", "problem"]
Colour = tuple[int, int, int]  # BGR

_COLOURS: dict[Style, Colour] = {
    "sure": (70, 140, 20),
    "unsure": (0, 120, 200),
    "spent": (110, 110, 110),
    "problem": (40, 40, 200),
}
_CAPTION: Colour = (40, 30, 25)


class Annotation(NamedTuple):
    outline: Sequence[tuple[float, float]]
    label: str = ""
    style: Style = "sure"


def card_marks(cards: Iterable[Detection]) -> list[Annotation]:
    """Each face-up card with its rank, or a question mark."""
    faces = (card for card in cards if not card.face_down)
    return [Annotation(card.outline, card.rank or "?", "sure" if card.rank else "unsure") for card in faces]


def annotate(image: np.ndarray, marks: Iterable[Annotation] = (), caption: Sequence[str] = ()) -> np.ndarray:
    """A copy of `image` with labelled outlines, and the caption along the bottom."""
    canvas, annotations = image.copy(), list(marks)
    height, width = canvas.shape[:2]
    size = max(12, round(max(width, height) / 48))
    for annotation in annotations:
        points = np.round(annotation.outline).astype(np.int32)
        cv2.polylines(canvas, [points], True, _COLOURS[annotation.style], max(2, size // 9), cv2.LINE_AA)
    for annotation in annotations:
        if annotation.label:
            tag = _text(annotation.label, size, _COLOURS[annotation.style], width)
            xs, ys = zip(*annotation.outline, strict=True)
            _paste(canvas, tag, (min(xs) + max(xs) - tag.shape[1]) / 2, min(ys) - tag.shape[0])
    bottom = height - size // 3
    for line in reversed([line for line in caption if line]):
        strip = _text(line, size, _CAPTION, width)
        bottom -= strip.shape[0]
        _paste(canvas, strip, (width - strip.shape[1]) / 2, bottom)
    return canvas


@lru_cache(maxsize=64)
def _text(text: str, size: int, background: Colour, widest: int) -> np.ndarray:
    """White text on a strip, shrunk if it would not fit."""
    from PIL import Image, ImageDraw, ImageFont  # Pillow is large, and most games draw nothing

    # Bitstream Vera comes with ReportLab. Before version 5, OpenCV's own font is ASCII only.
    font = ImageFont.truetype(str(files("reportlab") / "fonts" / "VeraBd.ttf"), size)
    text, margin = " ".join(text.split()), size // 3
    strip = Image.new("RGB", (round(font.getlength(text)) + 2 * margin, size + 2 * margin), background)
    ImageDraw.Draw(strip).text((margin, strip.height / 2), text, "white", font, anchor="lm")
    strip.thumbnail((widest, strip.height))
    return np.asarray(strip)


def _paste(canvas: np.ndarray, patch: np.ndarray, x: float, y: float) -> None:
    patch = patch[: canvas.shape[0], : canvas.shape[1]]
    left = min(max(0, round(x)), canvas.shape[1] - patch.shape[1])
    top = min(max(0, round(y)), canvas.shape[0] - patch.shape[0])
    canvas[top : top + patch.shape[0], left : left + patch.shape[1]] = patch
