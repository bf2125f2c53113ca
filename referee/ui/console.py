"""Lines for the person at the terminal."""

import re
import sys
from contextlib import suppress

from referee.errors import UsageError
from referee.messages.phrase import Phrase, sentences
from referee.ui.language import words

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def as_text(line: Phrase | str) -> str:
    """A file's name may hold anything, and must not steer the terminal."""
    return _CONTROL_CHARACTERS.sub(" ", words().say(line) if isinstance(line, Phrase) else line)


def say(line: Phrase | str) -> None:
    """Tells the person at the terminal, if there is one."""
    with suppress(OSError):
        print(as_text(line), file=sys.stderr, flush=True)


def with_way_out(failure: Phrase) -> Phrase:
    """Whatever ails a webcam, the browser's camera may still work. The page has a button for it."""
    is_webcam = failure.key.startswith("camera.webcam.")
    return sentences(failure, Phrase("camera.browser")) if is_webcam else failure


def agrees(question: Phrase) -> bool:
    """Asks before a change that cannot be taken back."""
    print(as_text(question), "[y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer:
        print(file=sys.stderr)
        raise UsageError(Phrase("terminal.no_answer"))
    if not (agreed := answer.strip().lower() in ("y", "yes")):
        say(Phrase("terminal.declined"))
    return agreed
