"""Puts the replay of a recording together: as fast as it decodes, or at its own pace on the page."""

import argparse
import math
import shutil
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from referee.cli.running import opens_browser, reporting, showing, stopping_gently
from referee.io.encoding import video_writer
from referee.io.frame import Frame
from referee.io.video import VideoFile
from referee.messages.phrase import Phrase
from referee.messages.settings import Settings
from referee.placement import Profile
from referee.runtime.ear import with_sound
from referee.runtime.keeper import Keeper
from referee.runtime.loop import Loop
from referee.runtime.playback import Playback, explain_silence
from referee.runtime.table import Table
from referee.storage import refuse_to_overwrite
from referee.text import ENGLISH
from referee.ui.console import say
from referee.ui.overlay import draw_table
from referee.ui.terminal import Terminal
from referee.ui.terminal_input import listen

BROWSER_SECONDS = 10  # how long the film waits for a browser that was told to open


def referee_recording(args: argparse.Namespace, settings: Settings, profile: Profile | None = None) -> None:
    if args.out:
        refuse_to_overwrite(args.out, args.video)
    video, table = VideoFile(args.video), Table(settings, profile, attended=False)
    loop, keeper = Loop(table), Keeper(table, saving=args.save)
    frames = video.frames(between=bool(args.out))
    with reporting(table, keeper, args) as terminal, stopping_gently(table.stopped), closing(frames):
        heard = with_sound(frames, video.path, table)
        refereed = loop.run(_with_bar(heard, terminal, video.seconds) if sys.stderr.isatty() else heard)
        if args.out:
            _write(table, refereed, args.out, video.rate, args.explain)
        else:
            deque(refereed, maxlen=0)
        _sum_up(table, video)


def show_recording(
    args: argparse.Namespace, settings: Settings, profile: Profile | None = None, linger: float = math.inf
) -> None:
    video, table = VideoFile(args.video), Table(settings, profile)
    loop, keeper = Loop(table), Keeper(table, saving=args.save)
    playback = Playback(table, loop, video)
    with reporting(table, keeper, args), showing(table, keeper, args) as page:
        say(Phrase("terminal.stops"))
        listen(table, keeper)
        for _ in range(BROWSER_SECONDS * 4 if opens_browser(args) else 0):
            if table.stopped.is_set() or page.viewer_came.wait(0.25):
                break
        with closing(playback.frames(linger)) as frames:
            deque(loop.run(frames), maxlen=0)
        _sum_up(table, video)


def _write(table: Table, refereed: Iterable[Frame], out: Path, rate: float, explain: bool) -> None:
    with suppress(KeyboardInterrupt), video_writer(out, rate) as write:
        for frame in refereed:
            write(frame.t, draw_table(table, frame.image, explain))
        if table.stopped.is_set():
            raise KeyboardInterrupt  # a part of a video must not take the place of a whole one
    say(Phrase("terminal.not_written" if table.stopped.is_set() else "terminal.written", file=out))


def _sum_up(table: Table, video: VideoFile) -> None:
    for warning in video.warnings:
        table.notify(warning)
    explain_silence(table, video.path, video.rate)
    table.close()


def _with_bar(frames: Iterable[Frame], terminal: Terminal, seconds: float | None) -> Iterator[Frame]:
    from tqdm import tqdm

    shape = ENGLISH.entry("terminal.progress.known" if seconds else "terminal.progress.unknown")
    columns, rows = shutil.get_terminal_size()  # tqdm draws nothing in a terminal that reports no size
    with tqdm(total=seconds, bar_format=shape, leave=False, ncols=columns - 1, nrows=rows) as bar:
        terminal.clearing = bar.external_write_mode
        for frame in frames:
            bar.update(min(frame.t, seconds or frame.t) - bar.n)
            yield frame
