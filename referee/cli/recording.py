"""Puts the replay of a recording together: as fast as it decodes, or at its own pace on the page."""

import argparse
import math
import shutil
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from referee.cli.running import opens_browser, saving, showing, stopping_gently
from referee.io.frame import Frame
from referee.io.video import VideoFile
from referee.match.loop import Loop
from referee.match.match import Match
from referee.match.settings import Settings
from referee.placement import Profile
from referee.storage import refuse_to_overwrite
from referee.ui.terminal import Terminal, say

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
    video, match = VideoFile(path), Match(settings, profile, attended=False)
    loop, terminal = Loop(match), Terminal(match, args.json)
    with ExitStack() as stack:
        stack.enter_context(stopping_gently(match))
        if args.save:
            stack.enter_context(saving(match))
        draw = stack.enter_context(_drawing(match, out, video.rate)) if out else None
        advance = stack.enter_context(_progress_bar(terminal, video))
        for frame in loop.run(stack.enter_context(closing(video.frames(between=out is not None)))):
            advance(frame.t)
            if draw:
                draw(frame)
        _sum_up(match, loop, video)
    terminal.raise_any_failure()


def show_recording(
    args: argparse.Namespace,
    path: Path,
    settings: Settings,
    profile: Profile | None = None,
    linger: float = math.inf,
) -> None:
    from referee.match.playback import Playback
    from referee.ui.terminal_input import listen

    video, match = VideoFile(path), Match(settings, profile)
    loop, terminal = Loop(match), Terminal(match, args.json)
    playback = Playback(match, loop, video)
    with ExitStack() as stack:
        stack.enter_context(stopping_gently(match))
        if args.save:
            stack.enter_context(saving(match))
        page = stack.enter_context(showing(match, args))
        stack.callback(match.close)
        say("Ctrl-C stops.")
        listen(match)
        for _ in range(BROWSER_SECONDS * 4 if opens_browser(args) else 0):
            if match.stopped.is_set() or page.wait_for_viewer(0.25):
                break
        deque(loop.run(stack.enter_context(closing(playback.frames(linger)))), maxlen=0)
        _sum_up(match, loop, video)
    terminal.raise_any_failure()


def _sum_up(match: Match, loop: Loop, video: VideoFile) -> None:
    interrupted = match.stopped.is_set()
    for warning in video.warnings:
        match.notice(warning)
    if not interrupted and (why := loop.why_no_turns(str(video.path))):
        match.notice(why)
    match.close()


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
def _drawing(match: Match, out: Path, rate: float) -> Iterator[Callable[[Frame], None]]:
    from referee.io.video_writer import video_writer
    from referee.ui.overlay import draw_match

    with video_writer(out, rate) as write:
        yield lambda frame: write(frame.t, draw_match(match, frame.image))
    say(f"Wrote {out}")
