"""Sound as the referee hears it: one channel of 16-bit samples, at one rate."""

from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import numpy as np

from referee.io.decoding import ANY_TITLE, JOIN_S, av

RATE = 16_000


class Resampler:
    """For a stream, whose rate and layout may change on the way."""

    def __init__(self) -> None:
        self._form: object = None

    def of_frame(self, frame: av.AudioFrame) -> np.ndarray:
        if (form := (frame.format.name, frame.layout.name, frame.rate)) != self._form:
            self._form, self._resampler = form, av.AudioResampler("s16", "mono", RATE)
        frame.pts = None
        pieces = [piece.to_ndarray()[0] for piece in self._resampler.resample(frame)]
        return np.concatenate([np.zeros(0, np.int16), *pieces])

    def converted(self, samples: np.ndarray, rate: int) -> np.ndarray:
        frame = av.AudioFrame.from_ndarray(samples[None], "s16", "mono")
        frame.rate = rate
        return self.of_frame(frame)


def sound_of(path: Path) -> Generator[tuple[float, np.ndarray], None, None]:
    """A recording's sound in pieces, each with its time by the clock of the frames. None if it is silent."""
    with (
        suppress(av.FFmpegError, IndexError, OSError),  # damage is told of when the pictures reach it
        path.open("rb") as file,
        av.open(file, "r", options={"protocol_whitelist": "none"}, **ANY_TITLE) as container,
    ):
        stream, resampler = container.streams.audio[0], Resampler()
        clock = container.streams.video[0] if container.streams.video else stream
        offset, t = -float((clock.start_time or 0) * (clock.time_base or 0)), -np.inf
        for packet in container.demux(stream):
            with suppress(av.InvalidDataError):
                for frame in stream.decode(packet):
                    stamp = max(t, 0) if frame.time is None else frame.time + offset
                    if stamp < t - JOIN_S:
                        offset, stamp = offset + t - stamp, t
                    samples = resampler.of_frame(frame)
                    yield stamp, samples
                    t = stamp + len(samples) / RATE
