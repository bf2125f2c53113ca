"""Ctrl-C, `kill` and a closed terminal end the program quietly, and unfinished files are removed."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

# Windows sends SIGBREAK as the window closes.
_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
_REPEAT_SECONDS = 1  # launchers and shells pass a signal on, so one can arrive twice


@contextmanager
def interruptible() -> Iterator[None]:
    """After a signal, the exit status is 128 plus its number."""
    received, when = 0, 0.0

    def unwind(number: int, frame: FrameType | None) -> None:
        nonlocal received, when
        if _is_loading_msgspec(frame):
            _send_soon(number)
        elif not received or time.monotonic() - when > _REPEAT_SECONDS:
            received, when = number, time.monotonic()
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit

    def send_again(swallowed: "sys.UnraisableHookArgs") -> None:
        """Python prints and drops what is raised in a finaliser, and every import runs one."""
        nonlocal received
        if not received:
            sys.__unraisablehook__(swallowed)
        elif swallowed.exc_type in (KeyboardInterrupt, SystemExit):
            _send_soon(received)
            received = 0

    handled = [number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN]  # spares nohup
    for number in handled:
        signal.signal(number, unwind)
    sys.unraisablehook = send_again
    try:
        yield
    except BaseException:  # an interrupted import may come out as ImportError or RuntimeError
        if not received:
            raise
        raise SystemExit(128 + received) from None
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)  # or Python's own shutdown would print a traceback


def _is_loading_msgspec(frame: FrameType | None) -> bool:
    """It swallows an exception that comes while it loads, and crashes later for want of what it skipped."""
    while frame and not (
        frame.f_code.co_name == "<module>" and frame.f_globals.get("__package__") == "msgspec"
    ):
        frame = frame.f_back
    return frame is not None


def _send_soon(number: int) -> None:
    from threading import Timer

    Timer(0.05, signal.raise_signal, [number]).start()
