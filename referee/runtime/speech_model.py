"""The process's one speech model, which all its tables share. It is loaded only when one of them listens."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from referee.errors import RefereeError
from referee.hearing import model
from referee.messages.hearing import SpeechModelState
from referee.messages.phrase import Phrase

if TYPE_CHECKING:
    from referee.hearing.listener import Listener
    from referee.hearing.recogniser import Recogniser


class SpeechModel:
    def __init__(self) -> None:
        self.state = SpeechModelState("missing", model.MEGABYTES)
        self.failure: Phrase | None = None
        self.watchers: list[Callable[[], object]] = []  # each is called when the state changes
        self._recogniser: Recogniser
        self._busy = threading.Lock()

    def prepare(self, may_fetch: bool = False) -> None:
        """Takes seconds, or minutes if it fetches. A failure is kept for the watchers to tell of."""
        with self._busy:
            if self.state.stage == "ready":
                return
            try:
                self._prepare(may_fetch)
            except RefereeError as error:
                self.failure = error.phrase
                self._show(stage="missing" if model.needs_fetching() else "failed")

    def new_listener(self) -> "Listener":
        from referee.hearing.listener import Listener

        return Listener(self._recogniser.weigh)

    def _prepare(self, may_fetch: bool) -> None:
        if model.needs_fetching() and not may_fetch:
            self._show(stage="missing")
            return
        self.failure = None
        try:
            import webrtcvad  # noqa: F401
        except ImportError:  # it has no wheel for Windows on ARM
            self.failure = Phrase("hearing.model.no_detector")
            self._show(stage="failed")
            return
        from referee.hearing.recogniser import Recogniser

        if model.needs_fetching():
            self._show(stage="fetching", percent=0)
            model.fetch(lambda share: self._show(percent=int(100 * share)))
        self._show(stage="loading")
        self._recogniser = Recogniser()
        self._show(stage="ready")

    def _show(self, **changes: object) -> None:
        before, self.state = self.state, replace(self.state, **changes)
        for watcher in list(self.watchers) if self.state != before else ():
            watcher()


SPEECH_MODEL = SpeechModel()
