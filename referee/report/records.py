"""Every game in a folder of journals, counted once, and the children who played them."""

from collections import defaultdict
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from referee.errors import RefereeError
from referee.messages.phrase import Phrase, one_of
from referee.report.child import Child
from referee.report.facts import Seat, seats_of
from referee.score.log import Log
from referee.score.names import name_key, tidy_name
from referee.store.journal_format import log_in, saved_games


class Records(NamedTuple):
    games: list[list[Seat]]  # oldest first
    children: dict[str, Child]  # those who were named, by `name_key` and in its order
    skipped: list[Phrase]  # a line for each journal that could not be used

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
        if log.id not in copies or len(log.actions) > copies[log.id][0]:
            copies[log.id] = len(log.actions), started.timestamp(), seats_of(log, recall, started.date())
    oldest_first = sorted(copies.values(), key=lambda copy: copy[1])
    games = [seats for *_, seats in oldest_first if any(seat.facts for seat in seats)]
    named = defaultdict(list)
    for seat in chain(*games):
        if seat.name and seat.facts:
            named[name_key(seat.name)].append(seat)
    return Records(games, {key: Child(named[key]) for key in sorted(named)}, skipped)
