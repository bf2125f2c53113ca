"""One table's hearing: sound from a page's microphone or a recording goes in, and the game gets answers."""

import math
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np
from msgspec import Meta, Struct

from referee.io.frame import Frame
from referee.messages.hearing import Cue, Heard, RecordedSound
from referee.messages.phrase import Phrase, sentences
from referee.runtime.speech_model import SPEECH_MODEL
from referee.runtime.table import News, Table

if TYPE_CHECKING:
    from referee.hearing.listener import Hearing

ECHO_SECONDS = 0.6  # a screen that is speaking says so more often than this
TAKEOVER_SECONDS = 3.0  # of a question, with no word from the screen whose microphone is in use


class Offer(Struct, frozen=True):
    """What a screen says, several times a second, while an answer is awaited. Sound may come with it."""

    sender: Annotated[str, Meta(min_length=1, max_length=40)]
    cue: int = 0
    check: Annotated[int, Meta(ge=0, le=144)] | None = None  # the number asked for, in a microphone check
    rate: Annotated[int, Meta(ge=8_000, le=192_000)] = 16_000
    fresh: bool = False  # the sound does not follow from the last
    speaking: bool = False  # the referee's voice is coming out of this screen
    afar: bool = False  # it is only a screen, and may be in another room
    deaf: bool = False  # it has tried its microphone, and has none


class Receipt(Struct, frozen=True):
    wanted: bool  # this screen's microphone is the table's
    checked: bool = False
    number: int | None = None


class _Answers:
    """Follows one stream of sound from cue to cue. A table that does not listen imports none of this."""

    def __init__(self) -> None:
        from referee.io.sound import Resampler

        self.listener, self.resampler = SPEECH_MODEL.new_listener(), Resampler()
        self.cue: Cue | None = None

    def first_in(self, t: float, samples: np.ndarray, cue: Cue | None) -> "Hearing | None":
        from referee.hearing.listener import prompt_for

        if cue != self.cue:
            self.cue = cue
            self.listener.expect(prompt_for(cue) if cue else None)
        return next(iter(list(self.listener.feed(t, samples))), None)


class Ear:
    """For live play. It listens to one screen's microphone at a time, and keeps no sound."""

    def __init__(self, table: Table) -> None:
        self._table, self._listening = table, False
        self._one_at_a_time = threading.Lock()
        self._answers: _Answers | None = None
        self._t = 0.0  # seconds of sound so far
        self._sender: str | None = None
        self._unserved: tuple[int, float] | None = None  # a cue, and since when others have offered in vain
        self._voice_until = -math.inf
        SPEECH_MODEL.watchers.append(self._show_model)
        self._stop_following = table.listen(self._follow_settings)
        table.ask(lambda _: self._follow_settings(None))

    def close(self) -> None:
        SPEECH_MODEL.watchers.remove(self._show_model)
        self._stop_following()

    def prepare(self, may_fetch: bool) -> None:
        def prepare() -> None:
            SPEECH_MODEL.prepare(may_fetch)
            self._show_model()

        threading.Thread(target=prepare, name="speech model", daemon=True).start()

    def take(self, offer: Offer, sound: bytes) -> Receipt:
        """`sound` is 16-bit samples, low byte first."""
        arrived = time.monotonic()
        if offer.speaking:
            self._voice_until = arrived + ECHO_SECONDS
        cue = self._cue_for(offer)
        with self._one_at_a_time:
            if not (cue and self._chooses(offer, arrived)):
                return Receipt(wanted=offer.sender == self._sender)
            answers = self._answers = self._answers or _Answers()
            own_voice = arrived < self._voice_until
            if offer.fresh or own_voice or cue != answers.cue:
                answers.listener.interrupt()
            if own_voice or len(sound) < 2:
                return Receipt(wanted=True)
            samples = np.frombuffer(sound, "<i2", len(sound) // 2)
            hearing = answers.first_in(self._t, answers.resampler.converted(samples, offer.rate), cue)
            self._t += len(samples) / offer.rate
            if hearing and offer.check is not None:
                return Receipt(wanted=True, checked=True, number=hearing.number)
            if hearing:
                ago = self._t - hearing.began + time.monotonic() - arrived
                self._table.send(Heard(cue.id, hearing.number, ago))
            return Receipt(wanted=True)

    def _cue_for(self, offer: Offer) -> Cue | None:
        if not self._listening or SPEECH_MODEL.state.stage != "ready":
            return None
        if offer.check is not None:
            return Cue(offer.cue, (), "times", (offer.check,))
        cue = self._table.ask(lambda match: match.listening.cue)
        return cue if cue and cue.id == offer.cue else None

    def _chooses(self, offer: Offer, now: float) -> bool:
        """The microphone in use stays so, unless it fails or a person checks another."""
        if offer.deaf:
            if offer.sender == self._sender:
                self._sender = None
                self._table.notify(_with_taps(Phrase("hearing.no_microphone")), "hearing")
            return False
        if offer.sender != self._sender:
            if not self._unserved or self._unserved[0] != offer.cue:
                self._unserved = offer.cue, now
            gives_way = (self._sender or offer.afar) and offer.check is None
            if gives_way and now - self._unserved[1] < TAKEOVER_SECONDS:
                return False
            self._sender = offer.sender
            self._table.notify(None, "hearing")
        self._unserved = None
        return True

    def _follow_settings(self, _: News | None) -> None:
        """On the table's own thread. A recording that is shown brings its own sound."""
        was = self._listening
        self._listening = self._table.settings.answers == "listen" and self._table.camera is not None
        if self._listening and not was:
            self.prepare(may_fetch=False)

    def _show_model(self) -> None:
        if self._listening:
            self._table.update(speech_model=SPEECH_MODEL.state)
            self._table.notify(SPEECH_MODEL.failure and _with_taps(SPEECH_MODEL.failure), "speech_model")


def with_sound(frames: Iterable[Frame], path: Path, table: Table) -> Iterator[Frame]:
    """A recording's frames. Before each, a table that listens hears the sound up to it."""
    if table.settings.answers != "listen":
        yield from frames
        return
    from referee.io.sound import sound_of

    if not SPEECH_MODEL.failure:
        SPEECH_MODEL.prepare(may_fetch=True)
    with closing(sound_of(path)) as sound:
        piece = next(sound, None)
        if problem := SPEECH_MODEL.failure or (None if piece else Phrase("hearing.no_sound", file=path)):
            table.notify(sentences(problem, Phrase("hearing.not_heard")), "speech_model")
            yield from frames
            return
        table.send(RecordedSound())
        answers, start = _Answers(), None
        for frame in frames:
            start = frame.t if start is None else start
            cue, now = table.ask(lambda match: (match.listening.cue, match.series.scorer.now))
            while piece and piece[0] < frame.t:
                if piece[0] >= start and (hearing := answers.first_in(*piece, cue)) and cue:
                    table.send(Heard(cue.id, hearing.number, now - hearing.began))
                piece = next(sound, None)
            yield frame


def _with_taps(cause: Phrase) -> Phrase:
    return sentences(cause, Phrase("hearing.with_taps"))
