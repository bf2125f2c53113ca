"""Naming the cards in a photo."""

import os
from typing import Any, NamedTuple

import numpy as np

from referee.io.photos import load_photo
from referee.learning import open_deck
from referee.messages.detection import Detection


class PhotoReading(NamedTuple):
    record: dict[str, Any]
    image: np.ndarray
    face_up: list[Detection]  # in the image's pixels, from left to right
    looks_like_other_deck: bool


class PhotoReader:
    def __init__(self, deck: str) -> None:
        _, self._reader = open_deck(deck)

    def read(self, source: Any) -> PhotoReading:
        """Raises RefereeError if the file cannot be used."""
        photo = load_photo(source)
        reading = self._reader.read(photo.image)
        face_up = sorted((card for card in reading.cards if not card.face_down), key=lambda card: card.center)
        sure = [{"rank": card.rank} | _evidence(card, photo.scale) for card in face_up if card.rank]
        unsure = [
            {"guess": card.best_guess} | _evidence(card, photo.scale) for card in face_up if not card.rank
        ]
        record = {
            "file": os.fspath(source) if isinstance(source, str | os.PathLike) else None,
            "cards": sure,
            "unsure": unsure,
        }
        return PhotoReading(record, photo.image, face_up, reading.other_deck > len(sure))


def _evidence(card: Detection, scale: float) -> dict[str, Any]:
    x, y = card.center
    return {"confidence": round(float(card.confidence), 3), "center": [round(x * scale), round(y * scale)]}
