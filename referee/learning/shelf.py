"""Learned decks by name, in the user's data folder."""

from pathlib import Path

from referee.documents import named_file, names_in, read_document, write_document
from referee.errors import UsageError
from referee.learning.deck import VERSION, LearnedDeck
from referee.messages.phrase import Phrase, series
from referee.ranks import RANKS
from referee.storage import data_folder, safe_name


def deck_names() -> list[str]:
    return names_in(_folder())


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


def save_deck(deck: LearnedDeck) -> Path:
    check_name(deck.name)
    write_document(_path(deck.name), deck, VERSION)
    return _path(deck.name)


def _path(name: str) -> Path:
    return named_file(_folder(), name)


def _folder() -> Path:
    return data_folder() / "decks"
