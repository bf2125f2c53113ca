"""Naming the cards in a photo."""

import os
from typing import Any, Literal, NamedTuple

import numpy as np

from referee.io.photos import load_photo
from referee.learning import open_deck
from referee.messages.detection import Detection
from referee.ranks import STRAYS

_WORTH_A_GUESS = 0.1


class PhotoReading(NamedTuple):
    record: dict[str, Any]
    image: np.ndarray
    face_up: list[Detection]  # in the image's pixels, from left to right
    advice: Literal["other_deck", "learn"] | None  # when most of its cards were not read


class PhotoReader:
    def __init__(self, deck: str) -> None:
        _, self._reader = open_deck(deck)

    def read(self, source: Any) -> PhotoReading:
        """Raises RefereeError if the file cannot be used."""
        photo = load_photo(source)
        reading = self._reader.read(photo.image)
        face_up = sorted((card for card in reading.cards if not card.face_down), key=lambda card: card.center)
        name = os.fspath(source) if isinstance(source, str | os.PathLike) else None
        record = empty_record(name)
        for card in face_up:
            listed, entry = _entry(card)
            record[listed].append(entry | {"center": [round(place * photo.scale) for place in card.center]})
        named = len(record["cards"])
        if reading.other_deck > named:
            return PhotoReading(record, photo.image, face_up, "other_deck")
        unnamed = sum(card.face_shows and not card.rank for card in face_up)
        return PhotoReading(record, photo.image, face_up, "learn" if unnamed > named else None)


def empty_record(file: str | None) -> dict[str, Any]:
    return {"file": file, "cards": [], "unsure": [], "strays": [], "unreadable": []}


def _entry(card: Detection) -> tuple[str, dict[str, Any]]:
    """Which of the record's lists the card belongs in, and what is said of it there."""
    confidence = round(float(card.confidence), 3)
    if card.rank:
        return "strays" if card.rank in STRAYS else "cards", {"rank": card.rank, "confidence": confidence}
    if confidence < _WORTH_A_GUESS:
        return "unreadable", {}
    return "unsure", {"guess": card.best_guess, "confidence": confidence}
