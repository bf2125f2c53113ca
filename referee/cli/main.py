"""Finds the command, runs it, and turns each failure into one line and an exit status."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from referee import __version__
from referee.errors import RefereeError, UsageError
from referee.ui.console import say

# The module of each name offers `add_arguments(parser)` and `run(args)`, with its heavy imports inside `run`.
COMMANDS = {
    "replay": "referee a recording",
    "read": "name the face-up cards in photos",
    "demo": "referee a bundled game; needs no camera",
    "print": "make the cards, the rules or the chart as a PDF",
    "calibrate": "check how the camera is placed, and save a profile",
    "learn": "teach the referee a deck that it reads badly",
    "report": "show which facts to practise",
    "rename": "rename a child in every saved game, or merge two",
    "forget": "remove a child's records",
    "cameras": "list the attached cameras",
    "doctor": "check the install, the models, the camera and the speed",
}
_RUN_WITHOUT_OPENCV = ("print", "report", "rename", "forget", "doctor")
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, **options: Any) -> None:
        # A shortened flag would stop working as soon as a later release added one that began alike.
        super().__init__(prog, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        message = re.sub(r"\S+://\S+", "(an address)", message)  # it may hold a password
        raise UsageError(f"{_sentence(message)} See `{self.prog} --help`.")


def main(argv: Sequence[str] | None = None) -> int:
    _steady_the_streams()
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except RefereeError as error:
        say(f"referee: {error}")
        return error.exit_status
    except BrokenPipeError:  # the reader has all that it wanted
        _discard_output()
        return 0
    except OSError as error:
        _discard_output()
        say(f"referee: {error.filename or 'Output'}: {error.strerror or error}. Mend that and try again.")
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(argv: list[str]) -> int:
    name = argv.pop(0) if argv and not argv[0].startswith("-") else None
    if name is not None and name not in COMMANDS:
        raise UsageError(_no_such_command(name))
    command = import_module(f"referee.cli.{name or 'play'}")
    parser = _Parser(f"referee {name}", description=_sentence(COMMANDS[name])) if name else _top_parser()
    command.add_arguments(parser)
    args, left_over = parser.parse_known_args(argv)
    if left_over and name is None and left_over[0] in COMMANDS:
        parser.error(f"put the command first: referee {left_over[0]} [options]")
    if left_over and getattr(args, "players", None) and not left_over[0].startswith("-"):
        parser.error('names with spaces need quotes: --players "Mary Jo, Ben"')
    if left_over:
        parser.error(f"unrecognized arguments: {' '.join(left_over)}")
    if name not in _RUN_WITHOUT_OPENCV:
        from referee.io.opencv import load_opencv

        load_opencv()
    return command.run(args)


def _top_parser() -> _Parser:
    listing = "\n".join(f"  {name:11} {summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        "referee",
        usage="referee [options]\n       referee COMMAND [options]",
        description="Watch a camera and referee a card game: multiplication war, unless you choose another.",
        epilog=f"commands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--version", action="version", version=f"referee {__version__}", help="show the version and exit"
    )
    return parser


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _no_such_command(name: str) -> str:
    from difflib import get_close_matches

    if "://" in name:  # it may hold a password, so it is not repeated
        return "To watch a stream, put --camera before its address."
    if name in ("play", "start", "run"):
        return f"To play, leave out {name!r}: `referee` alone watches the camera."
    if close := get_close_matches(name, COMMANDS, n=1):
        return f"There is no command called {name!r}. Did you mean `referee {close[0]}`?"
    if "." in name:
        return f"{name} is not a command. Put `replay` before a video, or `read` before a photo."
    return f"There is no command called {name!r}. See `referee --help`."


def _steady_the_streams() -> None:
    """A name that the terminal cannot show, or having no terminal at all, must not end the game."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115, PTH123
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _discard_output() -> None:
    """Or Python would complain as it flushes on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
