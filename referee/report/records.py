"""Every game in a folder of journals, counted once, and the children who played them."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from referee.errors import RefereeError
from referee.game.wording import listed
from referee.match.journal_format import SavedGame, journal_folder, journal_paths, read_journals, record_in
from referee.match.names import name_key, tidy_name
from referee.report.child import Child, children_in
from referee.report.played import Seat, seats_of


class PlayedGame(NamedTuple):
    started: datetime
    seats: list[Seat]


class Records(NamedTuple):
    games: list[PlayedGame]  # oldest first
    children: dict[str, Child]  # by `name_key`, in its order
    skipped: list[str]  # a line for each journal that could not be used

    def child(self, name: str) -> Child:
        if child := self.children.get(name_key(name)):
            return child
        known = listed([child.name for child in self.children.values()], "or")
        remedy = f"Try {known}." if known else "Name the players first, on the page or with --players."
        raise RefereeError(f"No saved game has sums by {tidy_name(name)!r}. {remedy}")


def saved_games(folder: Path | None, warn: Callable[[str], None]) -> Iterator[SavedGame]:
    """The journals in and below a folder that a person named, or else the user's own."""
    if folder is not None and not folder.is_dir():
        raise RefereeError(f"There is no folder {folder}. Name the one that the journals were copied into.")
    return read_journals(journal_paths(folder or journal_folder(), warn), warn)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The garbage collector would search the growing pile of facts again and again, for nothing."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@_collector_paused()
def load_records(folder: Path | None = None) -> Records:
    """Of several copies of one game, the one that went furthest is used. Games without sums are left out."""
    skipped: list[str] = []
    copies: dict[str, tuple[int, PlayedGame]] = {}
    for _, content, actions, record, started in saved_games(folder, skipped.append):
        if record.id not in copies or len(actions) > copies[record.id][0]:
            seats = seats_of(record, partial(record_in, content), started.date())
            copies[record.id] = len(actions), PlayedGame(started, seats)
    games = [game for _, game in copies.values() if any(seat.facts for seat in game.seats)]
    games.sort(key=lambda game: game.started.timestamp())
    return Records(games, children_in(seat for game in games for seat in game.seats), skipped)
