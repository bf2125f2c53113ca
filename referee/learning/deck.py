"""A learned deck, as it is stored by name in the user's data folder."""

import base64
import io
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import cv2
import msgspec
import numpy as np

from referee.documents import FieldError, named_file, names_in, read_document, write_document
from referee.errors import UsageError
from referee.messages.phrase import Phrase, series
from referee.ranks import RANKS
from referee.storage import data_folder, safe_name

VERSION = 1
BACK = "back"
PICTURE_SIZE, PICTURE_MARGIN = 128, 8  # pixels: a picture's side, and the table kept around its card
CARD_SIDE = PICTURE_SIZE - 2 * PICTURE_MARGIN
MOST_CARDS = 500


class Example(NamedTuple):
    rank: str  # or BACK
    picture: np.ndarray  # BGR; the card is stretched to a square, whichever way up it lay


class StoredCard(msgspec.Struct):
    """The deck checks both fields, so that a complaint can say which card is at fault."""

    rank: Any = None
    picture: Any = None  # a JPEG in Base64


class LearnedDeck(msgspec.Struct, forbid_unknown_fields=True, dict=True):
    name: str
    kind: str  # which of RANKS it has
    cards: Annotated[list[StoredCard], msgspec.Meta(min_length=1, max_length=MOST_CARDS)]

    def __post_init__(self) -> None:
        if self.kind not in RANKS:
            raise FieldError("kind")
        self.examples = [self._example(f"cards[{number}]", card) for number, card in enumerate(self.cards)]

    def _example(self, field: str, card: StoredCard) -> Example:
        from PIL import Image  # Pillow is large, and only a learned deck needs it

        ranks = (*RANKS[self.kind], BACK)
        if card.rank not in ranks:
            raise FieldError(f"{field}.rank", Phrase("learning.deck.bad_rank", ranks=series(ranks)))
        with suppress(OSError, TypeError, ValueError, Image.DecompressionBombError):
            picture = Image.open(io.BytesIO(base64.b64decode(card.picture, validate=True)), formats=["JPEG"])
            if picture.size == (PICTURE_SIZE, PICTURE_SIZE):
                return Example(card.rank, cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR))
        raise FieldError(f"{field}.picture", Phrase("learning.deck.bad_picture", size=PICTURE_SIZE))


def deck_names() -> list[str]:
    return names_in(data_folder() / "decks")


def deck_kind(name: str) -> str:
    """Whether a shipped or learned deck has the "standard" or the "printed" ranks."""
    return name if name in RANKS else load_deck(name).kind


def load_deck(name: str) -> LearnedDeck:
    if not _path(name).exists():
        raise UsageError(Phrase("learning.deck.unknown", name=name, known=series([*RANKS, *deck_names()])))
    return read_document(_path(name), LearnedDeck, VERSION, "learning.fields")


def check_name(name: str) -> bool:
    """Whether saving would replace a deck. Raises for a bad name, and for a damaged or newer file."""
    if not name.strip() or not name.isprintable():
        raise UsageError(Phrase("learning.deck.bad_name"))
    if safe_name(name) in RANKS:
        raise UsageError(Phrase("learning.deck.shipped", name=name))
    return _path(name).exists() and bool(load_deck(name))


def save_deck(name: str, kind: str, examples: Sequence[Example]) -> None:
    check_name(name)
    jpegs = [(rank, cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, 92])[1]) for rank, bgr in examples]
    cards = [StoredCard(rank, base64.b64encode(jpeg.tobytes()).decode()) for rank, jpeg in jpegs]
    write_document(_path(name), LearnedDeck(name, kind, cards), VERSION)


def _path(name: str) -> Path:
    return named_file(data_folder() / "decks", name)
