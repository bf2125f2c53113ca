"""A class at play: its tables, the teacher's orders, and the record that brings it back after a crash."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from referee.classroom.register import rearranged
from referee.classroom.station import Station
from referee.errors import RefereeError, UsageError, refusal
from referee.game import GAMES
from referee.learning import deck_names
from referee.messages import classroom as orders
from referee.messages.commands import FinishNow
from referee.messages.events import Keep, Remember
from referee.messages.phrase import Phrase
from referee.messages.settings import Settings
from referee.runtime.table import Changed, News, with_deck_kind
from referee.score.settings import changed, settings_of
from referee.store.classroom import ClassFile, LessonRecord, TableRecord, read_class, save_class

LESSON_SECONDS = 3600  # after a longer silence, other children are at the tables
USUAL_TABLES = 6


class Classroom:
    """Make it while the class's file is reserved."""

    def __init__(self, count: int | None, with_flags: Callable[[Settings], Settings]) -> None:
        """`with_flags` lays the command's options over those that a table had last time."""
        self.stopped, self.dismissed = threading.Event(), False
        self._queue, self._saving = ThreadPoolExecutor(1, "class"), False  # orders and saves, one at a time
        self._unsaved: Phrase | None = None
        record = _as_of_now(read_class())
        lesson, flags = record.lesson or LessonRecord(), asdict(with_flags(Settings()))
        count = count or len(lesson.games) or USUAL_TABLES
        self.record = replace(
            record, tables=record.tables + [TableRecord() for _ in range(count - len(record.tables))]
        )
        self.lesson = replace(lesson, flags=flags)
        # The same command again must not undo what the teacher has chosen since.
        same_command = msgspec.json.encode(flags) == msgspec.json.encode(lesson.flags)
        self.stations = []
        for number, table in enumerate(self.record.tables[:count], 1):
            settings = _settings(table)
            settings = settings if same_command and table.settings else with_flags(settings)
            self.stations.append(Station(number, settings, self.stopped))

    def carry_on(self) -> None:
        """Takes up the lesson that was cut short, if any."""
        for station, game in zip(self.stations, self.lesson.games, strict=False):
            station.keeper.carry_on(game)
        for station in self.stations:
            station.keeper.peers = [each.keeper for each in self.stations]
            station.keeper.rename_in_class = self._rename
            station.table.update(learned_decks=tuple(deck_names()))
            station.hold(self.lesson.held)
            station.table.listen(partial(self._note, station.number))

    def watch(self) -> None:
        for station in self.stations:
            station.start()

    def close(self) -> None:
        for station in self.stations:
            station.close()
        self._do(lambda: None)

    def obey(self, order: orders.Order) -> None:
        self._do(partial(self._obey, order))

    def note_serving(self, ports: tuple[int, int], shared_by_teacher: bool = False) -> None:
        def note() -> None:
            self.record = replace(self.record, ports=ports)
            self.lesson = replace(self.lesson, shared=self.lesson.shared or shared_by_teacher)

        self._do(note)

    def board(self) -> orders.Board:
        record, first = self.record, self.stations[0].table.state
        tables = [station.on_board(self._group_of(station)) for station in self.stations]
        total, held = sum(self.lesson.hands.values()), self.lesson.held
        return orders.Board(
            tables, total, held, record.roster, record.absent, first.games, first.decks, self._unsaved
        )

    def _do(self, change: Callable[[], None]) -> None:
        def change_and_save() -> None:
            change()
            self._save()

        self._queue.submit(change_and_save).result()

    def _rename(self, name: str, to: str) -> bool:
        known = self.record.knows(name)
        self._do(lambda: setattr(self, "record", self.record.renamed(name, to)))
        return known

    def _obey(self, order: orders.Order) -> None:
        match order:
            case orders.SetGame(changes, number):
                self._set_game(self._chosen(number), with_deck_kind(changes))
            case orders.StartGames(number):
                self._start(self._chosen(number))
                self._hold(self.lesson.held and number is not None)
            case orders.HoldGames(held):
                self._hold(held)
            case orders.EndGames():
                self._hold(True)
                for station in self.stations:
                    with suppress(UsageError):  # it has not begun, or is over
                        station.table.send(FinishNow())
            case orders.QuitClass():
                self.dismissed = True
                self.stopped.set()
            case _:
                self.record = rearranged(self.record, order, [station.sizes for station in self.stations])

    def _chosen(self, number: int | None) -> list[Station]:
        return [station for station in self.stations if number in (None, station.number)]

    def _group_of(self, station: Station) -> list[str]:
        return self.record.tables[station.number - 1].group

    def _set_game(self, stations: list[Station], changes: dict[str, Any]) -> None:
        """At every table or at none. Nobody can tell which of too many names will play, so they all go."""
        games = [GAMES[changed(station.table.settings, changes).game] for station in stations]
        for station, game in zip(stations, games, strict=True):
            names = station.table.settings.names
            unnamed = {"names": ()} if names and len(names) not in game.players else {}
            station.table.command({"do": "settings", "settings": changes | unnamed})

    def _start(self, stations: list[Station]) -> None:
        for station in stations:
            count, sizes = len(self._group_of(station)), station.sizes
            if count and count not in sizes:
                fault = "classroom.too_few" if count < sizes[0] else "classroom.too_many"
                raise refusal(fault, table=station.number, count=count, fewest=sizes[0], most=sizes[-1])
        for station in stations:
            station.seat(self._group_of(station))

    def _hold(self, held: bool) -> None:
        self.lesson = replace(self.lesson, held=held)
        for station in self.stations:
            station.hold(held)

    def _note(self, number: int, news: News) -> None:
        """On a table's own thread."""
        other_game = (
            isinstance(news, Changed) and [news.open_games[0]] != self.lesson.games[number - 1 : number]
        )
        if (other_game or isinstance(news, Keep | Remember)) and not self._saving:
            self._saving = True
            self._queue.submit(self._save)

    def _save(self) -> None:
        """Tables that this run does not have keep what they had."""
        self._saving, count = False, len(self.stations)
        states = [station.table.state for station in self.stations]
        hands = self.lesson.hands | {
            state.game.id: sum(len(turn.hands) for turn in state.turns) for state in states
        }
        games = [state.game.id for state in states] + self.lesson.games[count:]
        self.lesson = replace(self.lesson, at=time.time(), games=games, hands=hands)
        tables = [
            replace(table, settings=asdict(station.table.settings))
            for table, station in zip(self.record.tables, self.stations, strict=False)
        ]
        self.record = replace(self.record, tables=tables + self.record.tables[count:])
        try:
            save_class(replace(self.record, lesson=None if self.dismissed else self.lesson))
            self._unsaved = None
        except RefereeError as error:  # play goes on
            self._unsaved = error.phrase


def _as_of_now(record: ClassFile) -> ClassFile:
    """Between lessons tables lose their names, or other children's games would be filed under them."""
    if record.lesson and time.time() - record.lesson.at < LESSON_SECONDS:
        return record
    unnamed = [replace(t, settings=afresh(t.settings)) for t in record.tables]
    return replace(record, lesson=None, absent=[], tables=unnamed)


def afresh(settings: dict[str, Any]) -> dict[str, Any]:
    """For other children. A table listens to them only if the teacher says so anew."""
    answers = settings.get("answers")
    return settings | {"names": (), "players": None, "answers": "aloud" if answers == "listen" else answers}


def _settings(table: TableRecord) -> Settings:
    try:
        return settings_of(with_deck_kind(table.settings))
    except RefereeError:  # such as a learned deck that is gone
        return Settings()
