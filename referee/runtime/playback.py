"""A recording played at its own pace for people to watch, with pause and a jump to any turn."""

import threading
import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress

from msgspec.structs import replace

from referee.errors import RefereeError, refusal
from referee.io.frame import Frame
from referee.io.pacing import in_real_time
from referee.io.video import VideoFile
from referee.messages.actions import Action, Start
from referee.messages.commands import Jump, Pause, Play
from referee.messages.events import Keep, TurnEvent
from referee.messages.inputs import Close, Rewind
from referee.messages.phrase import Phrase
from referee.messages.state import Bookmark, PlaybackState
from referee.runtime.ear import with_sound
from referee.runtime.loop import Loop
from referee.runtime.table import News, Table

_IDLE_SECONDS = 0.05
FEWEST_FRAMES = 3  # a second; with fewer, cards are never seen to come to rest


def explain_silence(table: Table, file: object, rate: float) -> None:
    """Says why a recording that has ended gave no call, if it gave none."""
    called, verdict = table.ask(lambda match: (match.calling.has_called, match.calling.doubt.verdict))
    if not (called or table.stopped.is_set()):
        cause = "slow" if rate < FEWEST_FRAMES and verdict != "other_deck" else verdict or "no_cards"
        table.notify(Phrase(f"play.recording.{cause}", file=file, deck=table.settings.other_deck, rate=rate))


class Playback:
    """A scout referees the recording ahead of the viewer, so that a jump can pick up the game at any turn."""

    def __init__(self, table: Table, loop: Loop, video: VideoFile) -> None:
        self._table, self._loop, self._video = table, loop, video
        self._state, self._changing = PlaybackState(video.seconds), threading.Lock()
        self._scouted: list[Action] = []
        self._moments: list[Rewind] = []
        self._wanted: Rewind | None = None
        self._scout = Table(replace(table.settings, answers=None, think=None), table.profile, attended=False)
        table.playback = self._obey
        self._show()

    def _obey(self, command: Pause | Play | Jump) -> None:
        if not isinstance(command, Jump):
            self._show(paused=isinstance(command, Pause))
        elif 0 <= command.index < len(self._moments):
            self._wanted = self._moments[command.index]
        else:
            raise refusal("no_such_bookmark")

    def frames(self, stay_seconds: float) -> Generator[Frame, None, None]:
        """After the last frame it waits `stay_seconds` for a jump back."""
        scouting = threading.Thread(target=self._look_ahead, name="scout", daemon=True)
        scouting.start()
        try:
            yield from self._play(self._video, 0.0, stay_seconds)
            while (moment := self._wanted) and not self._table.stopped.is_set():
                self._go_to(moment)
                yield from self._play(VideoFile(self._video.path), moment.t, stay_seconds)
        finally:
            self._scout.stopped.set()
            scouting.join()

    def _play(self, video: VideoFile, start: float, stay_seconds: float) -> Iterator[Frame]:
        with closing(video.frames(start=start)) as frames:
            for frame in with_sound(in_real_time(frames, start), video.path, self._table):
                yield frame
                while self._state.paused and not self._interrupted():
                    time.sleep(_IDLE_SECONDS)
                if self._interrupted():
                    return
        self._table.send(Close(for_good=False))
        self._show(ended=True)
        while (stay_seconds := stay_seconds - _IDLE_SECONDS) > 0 and not self._interrupted():
            time.sleep(_IDLE_SECONDS)

    def _interrupted(self) -> bool:
        return self._wanted is not None or self._table.stopped.is_set()

    def _go_to(self, moment: Rewind) -> None:
        self._wanted = None
        self._table.update(saving=False)  # or turns would be counted twice
        self._table.send(moment)
        self._show(ended=False)
        self._loop.start_afresh()

    def _show(self, **changes: object) -> None:
        with self._changing:
            self._state = replace(self._state, **changes)
            self._table.update(playback=self._state)

    def _look_ahead(self) -> None:
        self._scout.listen(self._bookmark)
        # A fault in the recording is reported when the viewer reaches it.
        with suppress(RefereeError), closing(VideoFile(self._video.path).frames()) as frames:
            for _ in Loop(self._scout).run(frames):
                pass

    def _bookmark(self, news: News) -> None:
        if isinstance(news, Keep):
            if isinstance(news.action, Start):
                self._scouted = []
            self._scouted.append(news.action)
        elif isinstance(news, TurnEvent):
            self._moments.append(Rewind(self._scouted.copy(), news.t))
            self._show(turns=(*self._state.turns, Bookmark(len(self._state.turns), news.turn, news.t)))
