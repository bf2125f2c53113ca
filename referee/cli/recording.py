"""Puts the replay of a recording together: as fast as it decodes, or at its own pace on the page."""

import argparse
import math
import shutil
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from referee.cli.running import opens_browser, reporting, showing, stopping_gently
from referee.io.frame import Frame
from referee.io.video import VideoFile
from referee.messages.phrase import verbatim
from referee.messages.settings import Settings
from referee.placement import Profile
from referee.runtime.keeper import Keeper
from referee.runtime.loop import Loop, why_no_turns
from referee.runtime.playback import Playback
from referee.runtime.table import Table
from referee.storage import refuse_to_overwrite
from referee.ui.console import say
from referee.ui.terminal import Terminal
from referee.ui.terminal_input import listen

BROWSER_SECONDS = 10  # how long the film waits for a browser that was told to open


def referee_recording(
    args: argparse.Namespace,
    path: Path,
    settings: Settings,
    profile: Profile | None = None,
    out: Path | None = None,
) -> None:
    if out:
        refuse_to_overwrite(out, path)
    video, table = VideoFile(path), Table(settings, profile, attended=False)
    loop, keeper = Loop(table), Keeper(table, saving=args.save)
    with ExitStack() as stack:
        terminal = stack.enter_context(reporting(table, keeper, args.json))
        stack.enter_context(stopping_gently(table))
        draw = stack.enter_context(_drawing(table, out, video.rate)) if out else None
        advance = stack.enter_context(_progress_bar(terminal, video))
        for frame in loop.run(stack.enter_context(closing(video.frames(between=out is not None)))):
            advance(frame.t)
            if draw:
                draw(frame)
        _sum_up(table, video)


def show_recording(
    args: argparse.Namespace,
    path: Path,
    settings: Settings,
    profile: Profile | None = None,
    linger: float = math.inf,
) -> None:
    video, table = VideoFile(path), Table(settings, profile)
    loop, keeper = Loop(table), Keeper(table, saving=args.save)
    playback = Playback(table, loop, video)
    with ExitStack() as stack:
        stack.enter_context(reporting(table, keeper, args.json))
        stack.enter_context(stopping_gently(table))
        page = stack.enter_context(showing(table, keeper, args))
        stack.callback(table.close)
        say("Ctrl-C stops.")
        listen(table, keeper)
        for _ in range(BROWSER_SECONDS * 4 if opens_browser(args) else 0):
            if table.stopped.is_set() or page.viewer_came.wait(0.25):
                break
        deque(loop.run(stack.enter_context(closing(playback.frames(linger)))), maxlen=0)
        _sum_up(table, video)


def _sum_up(table: Table, video: VideoFile) -> None:
    for warning in video.warnings:
        table.notify(verbatim(warning))
    if not (table.stopped.is_set() or table.ask(lambda match: match.calling.has_called)):
        table.notify(why_no_turns(table, video))
    table.close()


@contextmanager
def _progress_bar(terminal: Terminal, video: VideoFile) -> Iterator[Callable[[float], object]]:
    if not sys.stderr.isatty():
        yield lambda t: None
        return
    from tqdm import tqdm

    shape = (
        "{percentage:3.0f}% |{bar}| {n:.0f} of {total:.0f} s, {remaining} to go"
        if video.seconds
        else "{n:.0f} s"
    )
    columns, rows = shutil.get_terminal_size()  # tqdm draws nothing in a terminal that reports no size
    with tqdm(total=video.seconds, bar_format=shape, leave=False, ncols=columns - 1, nrows=rows) as bar:
        terminal.clearing = bar.external_write_mode
        yield lambda t: bar.update(min(t, video.seconds or t) - bar.n)


@contextmanager
def _drawing(table: Table, out: Path, rate: float) -> Iterator[Callable[[Frame], None]]:
    from referee.io.video_writer import video_writer
    from referee.ui.overlay import draw_table

    with video_writer(out, rate) as write:
        yield lambda frame: write(frame.t, draw_table(table, frame.image))
    say(f"Wrote {out}")
