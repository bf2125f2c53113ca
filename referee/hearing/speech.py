"""Finds where speech starts and ends, with WebRTC's voice activity detector."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import webrtcvad

from referee.io.sound import RATE

PAUSE = 0.3  # seconds of quiet that end a stretch of speech
LONGEST = 8.0  # no answer takes longer

_FRAME = 0.02
_STRICTNESS = 1  # of 3. Stricter modes lose a quiet child, and the gate below does their job.
_OVER_THE_ROOM = 2.0  # times as loud as the room: the detector alone takes a steady noise for a voice
_UNDER_THE_VOICE = 30  # times as quiet as the words so far: what is fainter is their echo
_ROOM_FRAMES = 150
_FEWEST_FRAMES = 4  # a card that is slapped down makes fewer
_FRAMES_BEFORE = 12  # a word's soft beginning comes before the detector is sure


class Stretch(NamedTuple):
    start: float
    end: float
    sound: np.ndarray  # with a little of the quiet on each side
    voiced: float  # seconds, without the gaps between words


class SpeechFinder:
    def __init__(self) -> None:
        self._detector = webrtcvad.Vad(_STRICTNESS)
        self._levels: deque[float] = deque(maxlen=_ROOM_FRAMES)
        self._loudest = 0.0
        self.forget()

    def forget(self) -> None:
        """Drops all sound. What it has learnt of the room stays."""
        self._left_over = np.zeros(0, np.int16)
        self._frames: list[np.ndarray] = []
        self._voiced: list[float] = []  # the times of the frames that held speech
        self._saw_it_begin = False

    @property
    def speaking(self) -> bool:
        return bool(self._voiced)

    def feed(self, t: float, samples: np.ndarray) -> Iterator[tuple[float, Stretch | None]]:
        """Takes 16-bit samples from time `t`. Yields each frame's end, and any stretch that ends there."""
        t -= len(self._left_over) / RATE
        samples, size = np.concatenate([self._left_over, samples]), round(_FRAME * RATE)
        count = len(samples) // size
        self._left_over = samples[count * size :]
        for index, frame in enumerate(samples[: count * size].reshape(count, size), 1):
            yield t + index * _FRAME, self._take(t + index * _FRAME, frame)

    def _take(self, now: float, frame: np.ndarray) -> Stretch | None:
        self._frames.append(frame)
        if self._is_speech(frame):
            self._voiced.append(now)
        if not self._voiced:
            del self._frames[:-_FRAMES_BEFORE]
            self._saw_it_begin = len(self._frames) >= _FEWEST_FRAMES
            return None
        start, end = self._voiced[0] - _FRAME, self._voiced[-1]
        paused = now - end > PAUSE - _FRAME / 2
        if not paused and now - start < LONGEST:
            return None
        stretch = Stretch(start, end, np.concatenate(self._frames), len(self._voiced) * _FRAME)
        # A part of what was said is no use: the end of "fifty-six" is "six".
        is_whole = self._saw_it_begin and paused and len(self._voiced) >= _FEWEST_FRAMES
        self._saw_it_begin = paused
        self._frames, self._voiced = self._frames[-_FRAMES_BEFORE // 2 :], []
        return stretch if is_whole else None

    def _is_speech(self, frame: np.ndarray) -> bool:
        self._levels.append(level := float(frame.std()))
        room = sorted(self._levels)[len(self._levels) // 10] if len(self._levels) >= _ROOM_FRAMES // 10 else 0
        self._loudest = max(self._loudest, level) if self._voiced else level
        is_loud = level > max(_OVER_THE_ROOM * room, self._loudest / _UNDER_THE_VOICE)
        return self._detector.is_speech(frame.tobytes(), RATE) and is_loud
