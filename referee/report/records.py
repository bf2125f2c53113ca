"""Every game in a folder of journals, counted once, and the children who played them."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from referee.errors import RefereeError
from referee.game.wording import listed
from referee.match.facts import Fact, facts_met
from referee.match.history import History
from referee.match.journal_format import SavedGame, journal_folder, journal_paths, read_journals
from referee.report.child import Child, name_key, tidy_name


@dataclass(frozen=True)
class Seat:
    """What one player met in one game."""

    seat: str
    name: str | None
    facts: list[Fact]

    def alone(self, started: datetime | None = None) -> Child:
        """This game's record, joined to no other."""
        child = Child()
        child.add_game(self.name or self.seat.capitalize(), self.facts, started.date() if started else None)
        return child


@dataclass(frozen=True)
class PlayedGame:
    started: datetime
    deck: str
    seats: list[Seat]


@dataclass
class Records:
    games: list[PlayedGame] = field(default_factory=list)  # oldest first
    children: dict[str, Child] = field(default_factory=dict)  # by `name_key`, in its order
    skipped: list[str] = field(default_factory=list)  # a line for each journal that could not be used

    def child(self, name: str) -> Child:
        if child := self.children.get(name_key(name)):
            return child
        known = listed([child.name for child in self.children.values()], "or")
        remedy = f"Try {known}." if known else "Name the players first, on the page or with --players."
        raise RefereeError(f"No saved game has sums by {tidy_name(name)!r}. {remedy}")


def seats_of(history: History) -> list[Seat]:
    facts, names = facts_met(history), history.names
    return [
        Seat(seat, tidy_name(names.get(seat, "")) or None, [fact for fact in facts if fact.seat == seat])
        for seat in history.seats
    ]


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
    records = Records()
    copies: dict[str, tuple[int, PlayedGame]] = {}
    for saved in saved_games(folder, records.skipped.append):
        game_id, length = saved.history.id, len(saved.actions)
        if game_id not in copies or length > copies[game_id][0]:
            copies[game_id] = (
                length,
                PlayedGame(saved.started, saved.history.settings.deck, seats_of(saved.history)),
            )
    games = (game for _, game in copies.values() if any(seat.facts for seat in game.seats))
    records.games = sorted(games, key=lambda game: game.started)

    children: dict[str, Child] = defaultdict(Child)
    for game in records.games:
        for seat in game.seats:
            if seat.name and seat.facts:
                children[name_key(seat.name)].add_game(seat.name, seat.facts, game.started.date())
    records.children = dict(sorted(children.items()))
    return records
