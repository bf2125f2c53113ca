"""Learned decks by name, in the user's data folder."""

import json
from pathlib import Path

from referee.errors import UsageError
from referee.fields import Fields, named_file, names_in
from referee.learning.deck import LearnedDeck
from referee.ranks import RANKS
from referee.storage import data_folder, safe_name, save_atomically


def deck_names() -> list[str]:
    return names_in(_folder())


def deck_kind(name: str) -> str:
    """Whether a shipped or learned deck has the "standard" or the "printed" ranks."""
    return name if name in RANKS else load_deck(name).kind


def load_deck(name: str) -> LearnedDeck:
    if not _path(name).exists():
        raise UsageError(
            f"There is no deck called {name!r}. Choose from {', '.join([*RANKS, *deck_names()])}, "
            "or teach it with `referee learn NAME`."
        )
    return LearnedDeck.from_fields(Fields.read(_path(name)))


def check_name(name: str) -> bool:
    """Whether saving would replace a deck. Raises for a bad name, and for a damaged or newer file."""
    if not name.strip() or not name.isprintable():
        raise UsageError("A deck needs a name in plain text, such as dinosaurs.")
    if safe_name(name) in RANKS:
        raise UsageError(f"{name!r} is the name of a shipped deck. Choose another.")
    return _path(name).exists() and bool(load_deck(name))


def save_deck(deck: LearnedDeck) -> Path:
    check_name(deck.name)
    save_atomically(_path(deck.name), json.dumps(deck.to_json(), indent=1, ensure_ascii=False) + "\n")
    return _path(deck.name)


def _path(name: str) -> Path:
    return named_file(_folder(), name)


def _folder() -> Path:
    return data_folder() / "decks"
