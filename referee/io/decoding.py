"""Reading a video with PyAV, from a file or a stream."""

import io
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from referee.io.frame import MOST_PIXELS
from referee.io.hdr import HLG, PQ, tone_map
from referee.io.opencv import muted_on_macos

with muted_on_macos():  # it warns that OpenCV holds a second copy of FFmpeg's classes
    import av
    from av.video.reformatter import VideoReformatter

# Before release 19, which dropped this option, PyAV refuses a file whose title is not UTF-8.
ANY_TITLE: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
JOIN_S = 1.0  # a time that goes back further than this begins another recording, joined end to end
_MOST_FAILED_READS = 300  # one failed read may be only damage; this many in a row are the end
_PIXELS_A_THREAD = 32_000_000  # each second; one thread keeps ahead of the referee on so many
_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


class Decoder:
    """The first video stream of a source. Raises FFmpegError if it has none that can be decoded."""

    def __init__(self, source: str | io.FileIO, options: dict[str, str], **more: Any) -> None:
        options = {"fflags": "-genpts", **options}  # invented timestamps are wrong for B-frames in AVI
        self.container = av.open(source, "r", options=options, **ANY_TITLE, **more)
        videos = [stream for stream in self.container.streams.video if stream.codec_context]
        if not videos:
            problem = av.error.DecoderNotFoundError if self.container.streams.audio else av.error.EOFError
            self.container.close()
            raise problem(0, "no video stream")
        self.stream = videos[0]
        self.stream.codec_context.options = {"max_pixels": str(MOST_PIXELS)}
        self.stream.codec_context.thread_type = "AUTO"
        self.stream.codec_context.thread_count = 1  # each further thread would hold a live frame back
        self.damaged = False  # some packet could not be read or decoded
        self._reformatter = VideoReformatter()

    def decode(self, packet: av.Packet) -> list[av.VideoFrame]:
        try:
            return self.stream.decode(packet) if packet.stream is self.stream else []
        except av.FFmpegError:
            self.damaged = True
            return []

    def timestamp(self, frame: av.VideoFrame) -> float | None:
        ticks = frame.dts if frame.pts is None else frame.pts
        return None if ticks is None else ticks * float(self.stream.time_base or 0)

    def image(self, frame: av.VideoFrame) -> np.ndarray:
        """Upright BGR. This is costly, so ask only for the frames that are used."""
        turn = _TURNS.get(frame.rotation % 360)
        if frame.format.components[0].bits > 8:  # FFmpeg has a fast way to BGR only from 8 bits
            frame = frame.reformat(format="yuv420p")
        image = self._reformatter.reformat(frame, format="bgr24").to_ndarray()
        if (transfer := self.stream.codec_context.color_trc) in (HLG, PQ):
            image = tone_map(image, transfer)
        # The copy frees FFmpeg's aligned block at once. Such blocks fragment the heap if they are kept.
        return image.copy() if turn is None else cv2.rotate(image, turn)

    def close(self) -> None:
        self.container.close()


class FileDecoder(Decoder):
    def __init__(self, path: Path) -> None:
        self._file = _LenientFile(path)
        # FFmpeg is handed the open file and allowed no protocol, so a playlist can lead it nowhere else.
        options = {"protocol_whitelist": "none", "skip_frame": "all"}
        try:
            super().__init__(self._file, options)
        except BaseException:
            self._file.close()
            raise
        # Each decoding thread holds frames of its own, so there are only as many as the work needs.
        codec = self.stream.codec_context
        work = codec.width * codec.height * (self.stream.guessed_rate or 30) / _PIXELS_A_THREAD
        codec.thread_count = min(1 + int(work), 4, cv2.getNumberOfCPUs())
        self.seconds = (self.container.duration or 0) / av.time_base  # as the file states it, or 0
        self.cut_short = False  # known once the frames have run out

    def frames(self) -> Iterator[av.VideoFrame]:
        seconds_read, bytes_read, torn = 0.0, 0, False
        for packet in self._packets():
            torn = packet.is_corrupt
            bytes_read = max(bytes_read, (packet.pos or 0) + packet.size)
            end = (packet.pts or packet.dts or 0) + (packet.duration or 0)
            seconds_read = max(seconds_read, float(end * (packet.time_base or 0)))
            yield from self.decode(packet)
        flush = av.Packet()
        flush.stream = self.stream
        yield from self.decode(flush)
        # FFmpeg ends a truncated file without an error. A browser's recording states no duration.
        bytes_left = os.fstat(self._file.fileno()).st_size - bytes_read
        self.cut_short = torn or (seconds_read < self.seconds - 0.5 if self.seconds else bytes_left > 64)

    def close(self) -> None:
        super().close()
        self._file.close()

    def _packets(self) -> Iterator[av.Packet]:
        """Those of every stream, going on past damage."""
        failed = 0
        while failed < _MOST_FAILED_READS:
            try:
                for packet in self.container.demux():
                    if packet.size:
                        failed = 0
                        yield packet
                return
            except (av.FFmpegError, IndexError):  # PyAV raises the second for a stream that begins late
                failed, self.damaged = failed + 1, True


class StreamFeed:
    """A stream such as RTSP. Opening raises FFmpegError, whose text holds the address and its password."""

    def __init__(self, address: str, seconds: float, silence: float) -> None:
        """It ends when a picture takes longer than `seconds`, or nothing comes for `silence` seconds."""
        options = {"rtsp_flags": "prefer_tcp"}
        self._decoder = Decoder(address, options, timeout=(seconds, silence))
        self._packets, self._seconds = self._decoder.container.demux(), seconds
        self._frames: list[av.VideoFrame] = []

    def advance(self) -> bool:
        deadline = time.monotonic() + self._seconds
        with suppress(av.FFmpegError, IndexError):
            for packet in self._packets:
                self._frames = self._decoder.decode(packet)
                if self._frames or time.monotonic() > deadline:
                    return bool(self._frames)
        return False

    def picture(self) -> np.ndarray:
        return self._decoder.image(self._frames[-1])

    def close(self) -> None:
        self._decoder.close()


class _LenientFile(io.FileIO):
    """A damaged index leads FFmpeg to impossible positions. It expects -1, and PyAV prints an exception."""

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        try:
            return super().seek(offset, whence)
        except OSError:
            return -1
