"""What live play, replay and the demo have in common while they run."""

import argparse
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import TYPE_CHECKING

from referee.messages.phrase import Phrase
from referee.runtime.keeper import Keeper
from referee.runtime.table import Table
from referee.ui.console import say
from referee.ui.terminal import Terminal

if TYPE_CHECKING:
    from referee.ui.page import PageServer


@contextmanager
def stopping_gently(table: Table) -> Iterator[None]:
    """Ctrl-C ends the loop between two frames, so the score is whole. A later one does not wait."""
    first = None

    def stop(*_: object) -> None:
        nonlocal first
        first = first or time.monotonic()
        if time.monotonic() - first > 1:  # launchers pass the signal on, so one press can arrive twice
            raise KeyboardInterrupt
        table.stopped.set()

    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def reporting(table: Table, keeper: Keeper, as_json: bool) -> Iterator[Terminal]:
    """Prints and keeps all that happens in the block, to the last line."""
    terminal = Terminal(table, as_json, keeper.flush)
    try:
        yield terminal
    finally:
        keeper.close()
        terminal.flush()
    terminal.raise_any_failure()


@contextmanager
def showing(
    table: Table, keeper: Keeper, args: argparse.Namespace, save_clip: Callable[[], Path] | None = None
) -> Iterator["PageServer"]:
    from referee.ui.page import serve

    with serve(table, keeper, port=args.port, share=args.share, save_clip=save_clip) as page:
        say(f"The table page is at {page.url}")
        if page.share_url:
            _print_qr_code(page.share_url)
        elif args.share:
            table.notify(Phrase("play.notice.no_network"))
        open_in_browser(page.url, args)
        yield page


def has_screen() -> bool:
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def opens_browser(args: argparse.Namespace) -> bool:
    """With no screen, Python would start a text browser."""
    return not args.no_browser and (has_screen() or "BROWSER" in os.environ)


def open_in_browser(url: str, args: argparse.Namespace) -> None:
    if opens_browser(args):
        threading.Thread(target=_run_browser, args=(url,), name="browser", daemon=True).start()


def _run_browser(url: str) -> None:
    """In a process of its own, because browsers write to standard output, which may be carrying JSON."""
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-I", "-m", "webbrowser", "-t", url],
            stdin=DEVNULL,
            stdout=DEVNULL,
            stderr=DEVNULL,
            start_new_session=True,
        )


def _print_qr_code(url: str) -> None:
    import segno

    say(f"On a tablet or phone on the same network, open {url}")
    with suppress(OSError):
        segno.make(url).terminal(out=sys.stderr, compact=True, border=2)
