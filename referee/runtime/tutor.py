"""Tells a table what the records know of its children, and keeps their levels."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date

from referee.errors import RefereeError
from referee.messages.events import EndEvent, KeepDrill, LevelFound
from referee.messages.inputs import KnownPupils
from referee.messages.pupils import Level, Pupil
from referee.runtime.table import Changed, News, Table
from referee.score.names import name_key
from referee.store.levels import read_levels, save_level
from referee.store.visits import VisitReader


class Tutor:
    """It has a queue of its own, so that reading old games never holds up the writing of this one."""

    def __init__(self, table: Table, until_saved: Callable[[], None]) -> None:
        self._table, self._until_saved = table, until_saved
        self._queue, self._reader = ThreadPoolExecutor(1, "tutor"), VisitReader()
        self._unsaved: dict[str, Level] = {}  # levels that hold for this run only
        self._loaded_for: object = None
        self._told = KnownPupils(0, {})
        if table.attended:  # a replay gives the same events whoever has played before
            table.listen(self._note)

    def flush(self) -> None:
        self._queue.submit(lambda: None).result()

    def levels(self) -> dict[str, Level]:
        return read_levels() | self._unsaved

    def set_level(self, name: str, level: Level) -> None:
        """Raises RefereeError if it cannot be saved."""
        if self._table.surroundings.saving:
            save_level(name, level)
        else:
            self._unsaved[name] = level
        self.reload()

    def reload(self) -> None:
        self._queue.submit(self._load)

    def _note(self, news: News) -> None:
        match news:
            case Changed(games) if (games[0], self._table.settings.names) != self._loaded_for:
                self._loaded_for = games[0], self._table.settings.names
                self.reload()
            case EndEvent(finished=True) | KeepDrill():
                self.reload()
            case LevelFound():
                self._queue.submit(self._keep_level, news)

    def _keep_level(self, found: LevelFound) -> None:
        try:
            self.set_level(found.name, found.level)
        except RefereeError as error:
            self._table.notify(error.phrase, "levels")

    def _load(self) -> None:
        keys = [key for key in map(name_key, self._table.settings.names) if key]
        if not keys or self._table.stopped.is_set():
            return
        self._until_saved()
        try:
            levels = {name_key(name): level for name, level in self.levels().items()}
        except RefereeError as error:
            self._table.notify(error.phrase, "levels")
            levels = {}
        visits = self._reader.visits(keys)
        pupils = {key: Pupil(levels.get(key, Level()), visits[key]) for key in keys}
        known = KnownPupils(date.today().toordinal(), {k: p for k, p in pupils.items() if p != Pupil()})
        if known.pupils != self._told.pupils:
            self._told = known
            self._table.send(known)
