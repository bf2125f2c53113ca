"""The players' names: which may be given, and which are one child's."""

import functools
import unicodedata
from collections.abc import Sequence

from referee.errors import refusal

LONGEST_NAME = 40
# Keyboards and autocorrection choose among these, not the person who types.
_ALIKE = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02bb\u02bc\u2032`\u00b4", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u0130\u0131", "i")  # Turkish has two more letters i, which change case differently
    | dict.fromkeys(map(chr, range(0xFE00, 0xFE10)), "")  # variation selectors
)


@functools.lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The same for spellings that people take for one name. Accents and gaps between words still count."""
    folded = unicodedata.normalize("NFKC", tidy_name(name).translate(_ALIKE)).casefold()
    visible = "".join(letter for letter in folded if unicodedata.category(letter) != "Cf")
    return " ".join(visible.replace("i\u0307", "i").split())


@functools.lru_cache(maxsize=1024)
def tidy_name(name: str) -> str:
    """On one line, and with nothing in it that a terminal would obey."""
    kept = (letter for letter in " ".join(name.split()) if unicodedata.category(letter) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", "".join(kept)).strip()


def tidy_names(names: Sequence[str]) -> tuple[str, ...]:
    """Names in seat order, with "" for an unnamed seat, or () when nobody is named."""
    tidied = tuple(map(_checked, names))
    return tidied if any(tidied) else ()


def split_names(typed: str) -> list[str]:
    """A comma after two or more names is a slip. Any other gap is an unnamed seat, as in "Ada,"."""
    names = typed.split(",")
    while len(names) > 2 and not names[-1].strip():
        names.pop()
    return names


def check_distinct(names: Sequence[str]) -> None:
    """For names as they are typed. Stored ones stand, though they may match by today's rules."""
    keys = [name_key(name) for name in names]
    for at, key in enumerate(keys):
        if key and key in keys[:at]:
            raise refusal("same_name", name=names[at])


@functools.lru_cache(maxsize=1024)
def _checked(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > LONGEST_NAME:
        raise refusal("long_name", most=LONGEST_NAME)
    if name != tidy_name(name):
        raise refusal("unshowable_name", name=name)
    return name if name_key(name) else ""
