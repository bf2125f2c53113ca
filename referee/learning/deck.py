"""A learned deck, and the JSON that it is stored as."""

import base64
import binascii
import io
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from PIL import Image

from referee.fields import Fields
from referee.ranks import RANKS

VERSION = 1
BACK = "back"
PICTURE_SIZE = 128
PICTURE_MARGIN = 8  # pixels of table kept around the card
MOST_CARDS = 500


@dataclass(frozen=True)
class Example:
    rank: str  # or BACK
    picture: np.ndarray  # BGR; the card is stretched to a square, whichever way up it lay


@dataclass(frozen=True)
class LearnedDeck:
    name: str
    kind: str  # "standard" or "printed": which ranks it has
    examples: tuple[Example, ...]

    @classmethod
    def from_fields(cls, fields: Fields) -> "LearnedDeck":
        fields.check_format(VERSION, ("name", "kind", "cards"))
        name = fields.get("name", lambda v: isinstance(v, str), "text")
        kind = fields.get("kind", lambda v: isinstance(v, str) and v in RANKS, '"standard" or "printed"')
        cards = fields.get(
            "cards", lambda v: isinstance(v, list) and 0 < len(v) <= MOST_CARDS, f"1 to {MOST_CARDS} cards"
        )
        examples, ranks = [], (*RANKS[kind], BACK)
        for number, card in enumerate(cards):
            if not isinstance(card, dict) or card.get("rank") not in ranks:
                raise fields.complaint(f"cards[{number}].rank", f"should be one of {', '.join(ranks)}")
            picture = _decode(card.get("picture"))
            if picture is None:
                expected = f"should be a JPEG {PICTURE_SIZE} pixels square, in Base64"
                raise fields.complaint(f"cards[{number}].picture", expected)
            examples.append(Example(card["rank"], picture))
        return cls(name, kind, tuple(examples))

    def to_json(self) -> dict[str, Any]:
        cards = [{"rank": example.rank, "picture": _encode(example.picture)} for example in self.examples]
        return {"version": VERSION, "name": self.name, "kind": self.kind, "cards": cards}


def _encode(picture: np.ndarray) -> str:
    return base64.b64encode(
        cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()
    ).decode()


def _decode(text: object) -> np.ndarray | None:
    if not isinstance(text, str):
        return None
    try:
        with Image.open(io.BytesIO(base64.b64decode(text, validate=True)), formats=["JPEG"]) as picture:
            if picture.size == (PICTURE_SIZE, PICTURE_SIZE):
                return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)
    except (binascii.Error, OSError, ValueError, Image.DecompressionBombError):
        pass
    return None
