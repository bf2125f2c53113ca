"""The generated game that the figures share: 720p at 30 frames a second, with a sensor's noise."""

from functools import cache

from datasets.films import Film, Mess, Script
from tests.support.streams import as_jpeg

RATE = 30


@cache
def short_game() -> Film:
    return Film(Script(seed=1, max_turns=4, fps=RATE, linger=2, mess=frozenset({Mess.NOISE})))


@cache
def short_game_jpegs() -> list[bytes]:
    return [as_jpeg(frame.image) for frame in short_game().frames()]
