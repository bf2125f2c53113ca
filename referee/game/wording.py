"""Small pieces of English that rules and calls share."""

from collections.abc import Sequence

RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King", "JOKER": "joker"}


def rank_name(rank: str) -> str:
    return RANK_NAMES.get(rank, rank)


def plural_rank(rank: str) -> str:
    return rank_name(rank) + "s"


def cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def written_sum(factors: Sequence[int]) -> str:
    return " × ".join(map(str, factors))


def spoken_sum(factors: Sequence[int]) -> str:
    return " times ".join(map(str, factors))


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """'a', 'a and b', or 'a, b and c'."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"
