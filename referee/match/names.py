"""The players' names: which may be given, and which are one child's."""

import functools
import unicodedata

from referee.errors import UsageError

LONGEST_NAME = 40


@functools.lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The same for names that differ only in case or spacing."""
    return "".join(unicodedata.normalize("NFKC", tidy_name(name)).casefold().split())


@functools.lru_cache(maxsize=1024)
def tidy_name(name: str) -> str:
    """On one line, and with nothing in it that a terminal would obey."""
    kept = (letter for letter in " ".join(name.split()) if unicodedata.category(letter) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", "".join(kept)).strip()


def tidy_names(names: object) -> tuple[str, ...]:
    """Names in seat order, with "" for an unnamed seat, or () when nobody is named."""
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise UsageError("The players' names must be a list of words.")
    tidied = tuple(map(_checked, names))
    seen = set()
    for name in filter(None, tidied):
        if name_key(name) in seen:
            raise UsageError(f"Two players are called {name}: add an initial to tell them apart.")
        seen.add(name_key(name))
    return tidied if seen else ()


@functools.lru_cache(maxsize=1024)
def _checked(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > LONGEST_NAME:
        raise UsageError(f"A name may have {LONGEST_NAME} letters at most: shorten it.")
    if name != tidy_name(name):
        raise UsageError(f"The name {name!a} holds something that cannot be shown: type it again.")
    return name
