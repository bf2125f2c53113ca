"""Something to be said, before it has a language."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

from referee.ranks import LETTERED


class Phrase:
    """An entry of the catalogue, such as "play.call.takes", and its values: text, numbers or more phrases.

    It is no struct, so that encoding a message hands each phrase to the catalogue.
    """

    __slots__ = ("key", "language", "values")

    def __init__(self, key: str, /, **values: Any) -> None:
        self.key, self.values = key, values
        self.language = ""  # the reader's own, unless `spoken_in` gives it one

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and (self.key, self.values) == (other.key, other.values)

    def __repr__(self) -> str:
        return f"Phrase({self.key!r}, **{self.values!r})"


def verbatim(text: object) -> Phrase:
    """A name, a number, or words that were made elsewhere."""
    return Phrase("common.verbatim", text=text)


def spoken_in(language: str | None, phrase: Phrase) -> Phrase:
    """For a child who has a language of their own."""
    wrapped = verbatim(phrase)
    wrapped.language = language or ""
    return wrapped


def chain(key: str, items: Iterable[Any]) -> Phrase:
    """Joins the items with an entry that has {first} and {second}."""
    first, *rest = [*items] or [""]
    return reduce(lambda joined, item: Phrase(key, first=joined, second=item), rest, verbatim(first))


def sentences(*parts: Phrase | None) -> Phrase:
    return chain("common.join.sentences", filter(None, parts))


def series(items: Iterable[Any]) -> Phrase:
    """As in "a, b, c"."""
    return chain("common.join.series", items)


def all_of(items: Sequence[Any]) -> Phrase:
    return chain("common.join.and", [series(items[:-1]), items[-1]] if len(items) > 1 else items)


def one_of(items: Sequence[Any]) -> Phrase:
    return chain("common.join.or", [series(items[:-1]), items[-1]] if len(items) > 1 else items)


def cards(count: int) -> Phrase:
    return Phrase("common.cards", count=count)


def rank_name(rank: str) -> Phrase:
    return Phrase(f"common.rank.{rank if rank in LETTERED else 'number'}", rank=rank)


def plural_rank(rank: str) -> Phrase:
    return Phrase(f"common.ranks.{rank if rank in LETTERED else 'number'}", rank=rank)


def written_sum(operands: Iterable[int], operator: str = "times") -> Phrase:
    return chain(f"common.operator.{operator}.written", operands)


def spoken_sum(operands: Iterable[int], operator: str = "times") -> Phrase:
    return chain(f"common.operator.{operator}.spoken", operands)
