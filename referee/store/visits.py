"""What the saved games and drills say about a few children, without replaying everybody else's."""

import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from referee.errors import RefereeError
from referee.messages.actions import Names
from referee.messages.pupils import Visit
from referee.score.facts import fact_practised, facts_met, stars
from referee.score.history import History
from referee.score.names import name_key
from referee.store.journal_format import SavedGame, journal_folder, journal_paths, parse_journal

_NAMES_LINE = re.compile(rb'^.*"names".*$', re.MULTILINE)


class _Read(NamedTuple):
    started: datetime
    length: int
    visits: dict[str, Visit]  # by `name_key`


class VisitReader:
    """It reads a journal again only when that has changed. A damaged one is for the reports to name."""

    def __init__(self) -> None:
        self._named: dict[object, set[str]] = {}
        self._read: dict[object, _Read | None] = {}

    def visits(self, keys: Collection[str]) -> dict[str, tuple[Visit, ...]]:
        """The oldest first. Of several copies of a game, that which went furthest."""
        found = defaultdict[str, dict[str, tuple[datetime, Visit]]](dict)
        journals = filter(None, (self._journal(path, keys) for path in journal_paths(journal_folder())))
        for started, _, visits in sorted(journals, key=lambda read: read.length):
            for key, visit in visits.items():
                found[key][visit.id] = started, visit
        return {
            key: tuple(v for _, v in sorted(found[key].values(), key=lambda each: each[0])) for key in keys
        }

    def _journal(self, path: Path, keys: Collection[str]) -> _Read | None:
        with suppress(OSError, RefereeError, ValueError):
            version = path, (stat := path.stat()).st_size, stat.st_mtime_ns
            if version not in self._named:
                lines = _NAMES_LINE.findall(path.read_bytes())
                names = msgspec.json.decode(lines[-1], type=Names).names if lines else ()
                self._named[version] = {*map(name_key, names)}
            if not self._named[version].isdisjoint(keys):
                if version not in self._read:
                    game = parse_journal(path, path.read_bytes())
                    self._read[version] = game and _Read(game.started, len(game.log.actions), _of(game))
                return self._read[version]
        return None


def _of(game: SavedGame) -> dict[str, Visit]:
    log, day = game.log, game.started.toordinal()
    keys = {seat: name_key(name) for seat, name in log.names.items()}
    if log.practice:
        first, facts = log.practice[0], [*map(fact_practised, log.practice)]
        return dict.fromkeys(keys.values(), Visit(log.id, day, first.kind, first.operator, facts))
    ending, met, earned = History.of(log.actions).ending, facts_met(log), stars(log)
    company, rules = frozenset(map(name_key, log.given_names)), log.rules
    return {
        key: Visit(log.id, day, rules.name, rules.operator, met[seat], earned[seat], company, won)
        for seat, key in keys.items()
        for won in [seat in ending.winners if ending else None]
        if log.sheet.entries
    }
