"""One of a class's tables, refereed on a thread of its own."""

import logging
import threading
from collections import deque
from typing import Literal

from referee.game import GAMES
from referee.io.browser import BROWSER
from referee.messages.classroom import BoardTable
from referee.messages.commands import NewGame
from referee.messages.inputs import DialogHold
from referee.messages.phrase import Phrase
from referee.messages.settings import Settings
from referee.messages.state import State
from referee.runtime.keeper import Keeper
from referee.runtime.live import LiveCamera
from referee.runtime.loop import Loop
from referee.runtime.table import Table


class Station:
    def __init__(self, number: int, settings: Settings, stopped: threading.Event) -> None:
        """Raises RefereeError if the deck's model cannot be loaded."""
        self.number, self.table = number, Table(settings, stopped=stopped)
        self.table.camera = BROWSER
        self.table.update(table=number)
        self.keeper, self._loop, self._camera = Keeper(self.table), Loop(self.table), LiveCamera(self.table)
        self._thread = threading.Thread(target=self._referee, name=f"table {number}", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self.table.stopped.set()
        if self._thread.is_alive():
            self._thread.join()
        self.table.close()

    @property
    def sizes(self) -> range:
        """How many may play its game."""
        return GAMES[self.table.settings.game].players

    def seat(self, group: list[str]) -> None:
        """Starts a game. The same pupils keep the places that they have, whatever the list's order."""
        same = sorted(group) == sorted(self.table.settings.names)
        self.table.send(NewGame(None if same else tuple(group)))
        self.table.update(teacher_called=False)

    def hold(self, held: bool) -> None:
        if held != self.table.surroundings.teacher_holds:
            self.table.update(teacher_holds=held)
            self.table.send(DialogHold(held))

    def on_board(self, group: list[str]) -> BoardTable:
        state = self.table.state
        return BoardTable(
            number=self.number,
            title=state.game.title,
            settings=state.settings,
            phase=state.phase,
            playing=[*filter(None, state.settings.names)],
            group=group,
            turn=state.turns[-1].number if state.turns else 0,
            seconds_left=state.game.seconds_left,
            has_camera=state.status.kind != "starting",
            help=_help_needed(state),
            speech_model=state.speech_model if state.listening else None,
        )

    def _referee(self) -> None:
        """After a fault the table is watched afresh, with its game kept."""
        faults = 0
        while not self.table.stopped.is_set():
            try:
                if faults:
                    self.table.notify(Phrase("play.notice.fault"), "fault")
                    self._loop.start_afresh()
                deque(self._loop.run(self._camera.frames(self._loop.start_afresh)), maxlen=0)
            except Exception:
                if not faults:
                    logging.getLogger(__name__).exception("Table %d failed", self.number)
                faults += 1
                self.table.stopped.wait(1)


def _help_needed(state: State) -> Literal["called", "camera", "cards"] | None:
    if state.teacher_called:
        return "called"
    if state.status.kind == "camera_lost":
        return "camera"
    return "cards" if state.status.needs_person else None
