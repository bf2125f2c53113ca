"""A learned deck, as it is stored."""

import base64
import io
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

import cv2
import msgspec
import numpy as np
from PIL import Image

from referee.documents import FieldError
from referee.messages.phrase import Phrase, series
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


class StoredCard(msgspec.Struct):
    """The deck checks both fields, so that a complaint can say which card is at fault."""

    rank: Any = None
    picture: Any = None  # a JPEG in Base64

    @classmethod
    def of(cls, example: Example) -> "StoredCard":
        jpeg = cv2.imencode(".jpg", example.picture, [cv2.IMWRITE_JPEG_QUALITY, 92])[1]
        return cls(example.rank, base64.b64encode(jpeg.tobytes()).decode())


class LearnedDeck(msgspec.Struct, forbid_unknown_fields=True, dict=True):
    name: str
    kind: str  # which of RANKS it has
    cards: Annotated[list[StoredCard], msgspec.Meta(min_length=1, max_length=MOST_CARDS)]

    def __post_init__(self) -> None:
        if self.kind not in RANKS:
            raise FieldError("kind")
        self.examples = [self._example(f"cards[{number}]", card) for number, card in enumerate(self.cards)]

    def _example(self, field: str, card: StoredCard) -> Example:
        ranks = (*RANKS[self.kind], BACK)
        if card.rank not in ranks:
            raise FieldError(f"{field}.rank", Phrase("learning.deck.bad_rank", ranks=series(ranks)))
        with suppress(OSError, TypeError, ValueError, Image.DecompressionBombError):
            picture = Image.open(io.BytesIO(base64.b64decode(card.picture, validate=True)), formats=["JPEG"])
            if picture.size == (PICTURE_SIZE, PICTURE_SIZE):
                return Example(card.rank, cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR))
        raise FieldError(f"{field}.picture", Phrase("learning.deck.bad_picture", size=PICTURE_SIZE))
