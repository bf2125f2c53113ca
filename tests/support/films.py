"""Synthetic games: streamed a turn at a time, and their calls in a form to compare."""

from collections.abc import Iterable
from typing import Any

from datasets.films import Film
from tests.support.streams import MjpegServer, as_jpeg

RATE = 10


class StreamedTable(MjpegServer):
    """A film of RATE frames a second, whose children leave each turn lying until the test lets them go on."""

    def __init__(self, film: Film, login: str | None = None) -> None:
        super().__init__([as_jpeg(frame.image) for frame in film.frames()], RATE, login)
        self._rests = iter([int(turn["clear"] * RATE) + 1 for turn in film.truth["turns"]])
        self.hold_at = 0

    def lay_next_turn(self) -> None:
        self.hold_at = next(self._rests)


def calls(events: Iterable[dict[str, Any]]) -> list[tuple[dict[str, list[str]], str | None, int]]:
    """From the referee's events, or from the turns of a film's truth."""
    turns = [event for event in events if event.get("event", "turn") == "turn"]
    return [
        ({seat: sorted(hand) for seat, hand in turn["hands"].items()}, turn["winner"], turn["takes"])
        for turn in turns
    ]
