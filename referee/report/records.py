"""Every game and drill in a folder of journals, counted once, and the children who played them."""

from collections import defaultdict
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from referee.errors import RefereeError
from referee.messages.phrase import Phrase, one_of
from referee.messages.pupils import TABLES
from referee.report.child import Child
from referee.report.facts import Seat, seats_of
from referee.score.log import Log
from referee.score.names import name_key, tidy_name
from referee.store.journal_format import log_in, saved_games
from referee.store.levels import read_levels


class Records(NamedTuple):
    games: list[list[Seat]]  # oldest first; a drill is no game
    children: dict[str, Child]  # those who were named, by `name_key` and in its order
    skipped: list[Phrase]  # a line for each journal that could not be used

    @property
    def last_game(self) -> list[Seat]:
        return self.games[-1] if self.games else []

    def child(self, name: str) -> Child:
        if child := self.children.get(name_key(name)):
            return child
        known = [child.name for child in self.children.values()]
        key = "report.no_child.others" if known else "report.no_child.nobody"
        raise RefereeError(Phrase(key, name=tidy_name(name), known=one_of(known)))


def load_records(folder: Path | None = None, in_play: Log | None = None) -> Records:
    """Of several copies of one game, the one that went furthest is used. Games without sums are left out.

    `in_play` stands in for its own journal, which may hold a call that the children are still working out.
    """
    skipped: list[Phrase] = []
    copies: dict[str, tuple[int, float, list[Seat]]] = {}  # each game's length, start and seats
    for path, content, log, started, _ in saved_games(folder, skipped.append):
        recall = partial(log_in, path, content)
        if in_play and log.id == in_play.id:
            log, recall = in_play, partial(Log.of, in_play.actions)
        if log.id not in copies or len(log.actions) >= copies[log.id][0]:
            copies[log.id] = len(log.actions), started.timestamp(), seats_of(log, recall, started.date())
    oldest_first = sorted(copies.values(), key=lambda copy: copy[1])
    played = [seats for *_, seats in oldest_first if any(seat.facts for seat in seats)]
    named = defaultdict(list)
    for seat in chain(*played):
        if seat.name and seat.facts:
            named[name_key(seat.name)].append(seat)
    tables = {} if folder else _own_tables(skipped)
    children = {key: Child(named[key], tables.get(key, TABLES)) for key in sorted(named)}
    return Records([seats for seats in played if not seats[0].drill], children, skipped)


def _own_tables(skipped: list[Phrase]) -> dict[str, tuple[int, ...]]:
    try:
        return {name_key(name): level.tables for name, level in read_levels().items()}
    except RefereeError as error:
        skipped.append(error.phrase)
        return {}
