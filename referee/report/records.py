"""Every game in a folder of journals, counted once, and the children who played them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from referee.errors import RefereeError
from referee.messages.phrase import Phrase, one_of
from referee.report.child import Child, children_in
from referee.report.played import Seat, seats_of
from referee.score.log import Log
from referee.score.names import name_key, tidy_name
from referee.store.journal_format import log_in, saved_games


class PlayedGame(NamedTuple):
    started: datetime
    seats: list[Seat]


class Records(NamedTuple):
    games: list[PlayedGame]  # oldest first
    children: dict[str, Child]  # by `name_key`, in its order
    skipped: list[Phrase]  # a line for each journal that could not be used

    def child(self, name: str) -> Child:
        if child := self.children.get(name_key(name)):
            return child
        known = [child.name for child in self.children.values()]
        key = "report.no_child.others" if known else "report.no_child.nobody"
        raise RefereeError(Phrase(key, name=tidy_name(name), known=one_of(known)))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Loading makes many objects and no cycles, so garbage collection would only cost time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@_collector_paused()
def load_records(folder: Path | None = None, in_play: Log | None = None) -> Records:
    """Of several copies of one game, the one that went furthest is used. Games without sums are left out.

    `in_play` stands in for its own journal, which may hold a call that the children are still working out.
    """
    skipped: list[Phrase] = []
    copies: dict[str, tuple[int, PlayedGame]] = {}
    for path, content, log, started, _ in saved_games(folder, skipped.append):
        recall = partial(log_in, path, content)
        if in_play and log.id == in_play.id:
            log, recall = in_play, partial(Log.of, in_play.actions)
        if log.id not in copies or len(log.actions) > copies[log.id][0]:
            copies[log.id] = len(log.actions), PlayedGame(started, seats_of(log, recall, started.date()))
    games = [game for _, game in copies.values() if any(seat.facts for seat in game.seats)]
    games.sort(key=lambda game: game.started.timestamp())
    return Records(games, children_in(seat for game in games for seat in game.seats), skipped)
