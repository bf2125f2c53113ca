"""Keeps a table's games and choices, on a queue of its own, so that a slow disk never holds up play."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from referee.errors import RefereeError, refusal
from referee.messages.events import Keep, KeepDrill, Remember
from referee.messages.inputs import LastGame, Reassign, Resume
from referee.messages.phrase import Phrase
from referee.runtime.table import Changed, Chosen, News, Table
from referee.runtime.tutor import Tutor
from referee.score.history import History
from referee.score.narration import standing
from referee.store import children, games_file
from referee.store.classroom import rename_in_class
from referee.store.journal import Journal, is_unfinished, latest_copies
from referee.store.journal_format import SavedGame, saved_games
from referee.store.levels import rename_level
from referee.store.remembered import Remembered

T = TypeVar("T")


class Keeper:
    def __init__(self, table: Table, remembered: Remembered | None = None, saving: bool = True) -> None:
        self._table, self._remembered = table, remembered
        self._journal = Journal(table.notify)
        self._queue = ThreadPoolExecutor(1, "disk")
        self._open_games: tuple[str, ...] = ()
        table.listen(self._note)  # ahead of the tutor, who reads what has just been kept
        self.tutor = Tutor(table, self.flush)
        # A class sets these, since any of its tables may have a game that is to be changed.
        self.peers, self.rename_in_class = [self], rename_in_class
        if remembered:
            remembered.warn = table.notify
        table.update(saving=saving, known_names=tuple(remembered.choices.names) if remembered else ())

    def flush(self) -> None:
        """Returns once all that has happened so far is on the disk."""
        self._do(lambda: None)

    def close(self) -> None:
        self.tutor.flush()
        self._do(self._journal.close)

    def offer_latest(self) -> bool:
        """True if there is a game to carry on with."""

        def offer() -> None:
            if actions := self._journal.latest():
                self._table.send(LastGame(actions))
            self._journal.keep_only(self._open_games)

        self._do(offer)
        return self._table.state.resume is not None

    def carry_on(self, game_id: str) -> None:
        """Takes up the game that a crash cut short, if it had begun."""

        def take_up() -> None:
            with suppress(RefereeError):
                saved = self._journal.take_up(self._copies(game_id)[-1].path)
                if saved and saved.log.sheet.entries:
                    self._table.send(LastGame(saved.log.actions))
                    self._table.send(Resume(saved.log.actions))

        self._do(take_up)

    def unfinished(self) -> dict[str, Phrase]:
        """The games that can be carried on with, by id, the newest first."""
        self.flush()
        games = latest_copies() if self._table.surroundings.saving else []
        played = [(game, History.of(game.log.actions)) for game in games]
        others = [(game, history) for game, history in played if history.id != self._table.state.game.id]
        return {past.id: describe_saved(game, past) for game, past in others if is_unfinished(past)}

    def resume(self, game_id: str) -> None:
        def take_up() -> None:
            saving = self._table.surroundings.saving
            saved = self._journal.take_up(self._copies(game_id)[-1].path) if saving else None
            if saved is None or not is_unfinished(History.of(saved.log.actions)):
                raise refusal("no_offer")
            self._table.send(Resume(saved.log.actions))

        self._do(take_up)

    def reassign(self, game_id: str, names: Iterable[str]) -> None:
        """Gives a saved game back to its real players."""
        self._flush_all()
        copies = self._do(lambda: self._copies(game_id))
        self._do(lambda: self._give([(game, children.checked_players(game.log, names)) for game in copies]))
        self._flush_all()

    def rename(self, name: str, to: str) -> None:
        def rename() -> None:
            changes = children.renamed(saved_games(), name, to)
            children.check_free(game for game, _ in changes if not self._holder_of(game))
            if not (self.rename_in_class(name, to) or changes):
                raise refusal("no_such_child", name=name)
            rename_level(name, to)
            self._give(changes)
            self._remember(lambda remembered: remembered.rename(name, to))
            for table in (peer._table for peer in self.peers):
                if seated := children.with_rename(table.settings.names, name, to):
                    table.send(Reassign(table.state.game.id, seated))

        self._flush_all()
        self._do(rename)
        self._flush_all()

    def take_in(self, content: bytes, name: str) -> games_file.TakenIn:
        """Adds the games of a file that was saved on another device."""
        self._flush_all()
        taken = self._do(lambda: games_file.take_in(content, name))
        for peer in self.peers:
            peer.tutor.reload()
        return taken

    def _flush_all(self) -> None:
        for peer in self.peers:
            peer.flush()

    def _holder_of(self, game: SavedGame) -> Table | None:
        return next((peer._table for peer in self.peers if peer._journal.holds(game.path)), None)

    def _do(self, work: Callable[[], T]) -> T:
        return self._queue.submit(work).result()

    def _note(self, news: News) -> None:
        match news:
            case Keep(game, action) if self._table.surroundings.saving:
                self._queue.submit(self._journal.append, game, action)
            case KeepDrill(drill, actions) if self._table.surroundings.saving:
                self._queue.submit(self._journal.rewrite, drill, actions)
            case Remember(changes, settings):
                self._queue.submit(self._remember, lambda remembered: remembered.keep(changes, settings))
            case Chosen("profile", name):
                self._queue.submit(self._remember, lambda remembered: remembered.keep_profile(name))
            case Chosen("camera", source):
                self._queue.submit(self._remember, lambda remembered: remembered.keep_camera(source))
            case Changed(games) if games != self._open_games:
                self._open_games = games
                # A game may be taken up while this waits its turn.
                self._queue.submit(lambda: self._journal.keep_only({*games, *self._open_games}))

    def _remember(self, change: Callable[[Remembered], None]) -> None:
        if self._remembered:
            change(self._remembered)
            self._table.update(known_names=tuple(self._remembered.choices.names))

    def _copies(self, game_id: str) -> list[SavedGame]:
        """The one that went furthest comes last."""
        copies = [game for game in saved_games() if game.log.id == game_id]
        if not copies:
            raise refusal("no_such_saved_game")
        return sorted(copies, key=lambda game: len(game.log.actions))

    def _give(self, changes: list[tuple[SavedGame, tuple[str, ...]]]) -> None:
        """A game that is open is changed through the match, which would otherwise not know."""
        children.check_free(game for game, _ in changes if not self._holder_of(game))
        for game, names in changes:
            if table := self._holder_of(game):
                table.send(Reassign(game.log.id, names))
            else:
                children.give_to(game.path, names)


def describe_saved(game: SavedGame, history: History) -> Phrase:
    day = f"{game.started:%Y-%m-%d %H:%M}"
    return Phrase("play.saved.listed", day=day, game=history.rules.title, standing=standing(history))
