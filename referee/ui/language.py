"""Whose language is being spoken: the terminal's, or that of the screen whose request is being answered."""

import re
from contextvars import ContextVar

from referee.text import LANGUAGES, Catalogue, catalogue_of

_flag: str | None = None  # --language
_screen = ContextVar[str | None]("language", default=None)


def words() -> Catalogue:
    return catalogue_of(_screen.get() or _flag or "en", _screen.get() is None)


def choose_language(flag: str | None) -> None:
    global _flag
    _flag = flag


def answer_in(picked: str | None, accepted: str) -> None:
    """For the rest of this request. What was `picked` on a screen beats the flag, which beats the browser."""
    wanted = [picked, _flag, *re.findall(r"(?:^|,)\s*([a-z]+)", accepted.lower())]
    _screen.set(next((each for each in wanted if each in LANGUAGES), "en"))
