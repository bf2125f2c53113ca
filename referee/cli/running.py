"""What live play, replay and the demo have in common while they run."""

import argparse
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from subprocess import DEVNULL
from typing import TYPE_CHECKING

from referee.messages.phrase import Phrase
from referee.runtime.keeper import Keeper
from referee.runtime.table import Table
from referee.runtime.tape import Tape
from referee.ui.console import say
from referee.ui.terminal import Terminal

if TYPE_CHECKING:
    from referee.ui.page.home import PageServer


@contextmanager
def stopping_gently(stopped: threading.Event) -> Iterator[list[int]]:
    """Ctrl-C ends the loop between two frames, so the score is whole. A later one does not wait.

    The list gets the signals that came.
    """
    first, received = None, []

    def stop(number: int, _: object) -> None:
        nonlocal first
        received.append(number)
        first = first or time.monotonic()
        if time.monotonic() - first > 1:  # launchers pass the signal on, so one press can arrive twice
            raise KeyboardInterrupt
        stopped.set()

    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def reporting(table: Table, keeper: Keeper, args: argparse.Namespace) -> Iterator[Terminal]:
    """Prints and keeps all that happens in the block, to the last line."""
    terminal = Terminal(table, args.json, keeper.flush, getattr(args, "explain", False))
    try:
        yield terminal
    finally:
        keeper.close()
        terminal.flush()
    if terminal.failure:
        raise terminal.failure


@contextmanager
def showing(
    table: Table,
    keeper: Keeper,
    args: argparse.Namespace,
    tape: Tape | None = None,
    run_class: Callable[[int], str] | None = None,
) -> Iterator["PageServer"]:
    """Serves the page until the table has been closed."""
    from referee.ui.page import serve

    server = serve(table, keeper, port=args.port, share=args.share, tape=tape, run_class=run_class)
    with stopping_gently(table.stopped), server as page, closing(table):
        say(Phrase("terminal.page", url=page.url))
        if page.share_url:
            _print_qr_code(page.share_url)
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
        command = [sys.executable, "-I", "-m", "webbrowser", "-t", url]
        subprocess.run(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)


def _print_qr_code(url: str) -> None:
    import segno

    say(Phrase("terminal.shared", url=url))
    with suppress(OSError):
        segno.make(url).terminal(out=sys.stderr, compact=True, border=2)
