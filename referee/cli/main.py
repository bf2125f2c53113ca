"""Finds the command, runs it, and turns each failure into one line and an exit status."""

import argparse
import errno
import io
import os
import re
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from typing import NoReturn

from referee import __version__
from referee.errors import RefereeError, refusal
from referee.io.opencv import load_opencv
from referee.messages.phrase import Phrase
from referee.text import LANGUAGES
from referee.ui.console import say, with_way_out
from referee.ui.language import choose_language

# The module of each name offers `add_arguments(parser)` and `run(args)`. Only the one in use is imported.
# `run` returns an exit status only if it goes on after a failure. Otherwise it raises RefereeError.
COMMANDS = {
    "class": "run several tables at once, each with a tablet",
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
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
_MODULES = {None: "play", "class": "classroom"}
_WITHOUT_OPENCV = (None, "print", "report", "rename", "forget", "doctor")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        message = re.sub(r"\S+://\S+", "(an address)", message)  # it may hold a password
        raise refusal("arguments", fault=_sentence(message), command=self.prog)


def main(argv: Sequence[str] | None = None) -> int:
    _steady_the_streams()
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except RefereeError as error:
        say(Phrase("terminal.failure", why=with_way_out(error.phrase)))
        return error.exit_status
    except OSError as error:
        _discard_output()
        if error.errno in _CLOSED_PIPE and not error.filename:  # the reader has all that it wanted
            return 0
        say(Phrase("terminal.system_failure", file=error.filename or "Output", why=error.strerror or error))
        return 1


def _run(argv: list[str]) -> int:
    name = argv.pop(0) if argv and not argv[0].startswith("-") else None
    if name is not None and name not in COMMANDS:
        _refuse_command(name)
    if name not in _WITHOUT_OPENCV:
        load_opencv()
    command = import_module(f"referee.cli.{_MODULES.get(name, name)}")
    parser = _Parser(f"referee {name}", description=_sentence(COMMANDS[name])) if name else _top_parser()
    parser.allow_abbrev = False  # a shortened flag would break once a later release added one like it
    command.add_arguments(parser)
    about = "of messages, the page and PDFs (default: English, and for the page the browser's)"
    parser.add_argument("--language", type=str.lower, choices=LANGUAGES, help=about)
    args, left_over = parser.parse_known_args(argv)
    choose_language(args.language)
    if left_over and name is None and left_over[0] in COMMANDS:
        parser.error(f"put the command first: referee {left_over[0]} [options]")
    if left_over and getattr(args, "players", None) and not left_over[0].startswith("-"):
        parser.error('names with spaces need quotes: --players "Mary Jo, Ben"')
    if left_over:
        parser.error(f"unrecognized arguments: {' '.join(left_over)}")
    if getattr(args, "answers", None) == "listen":
        import_module("referee.cli.hearing").fetch_speech_model()
    return command.run(args) or 0


def _top_parser() -> _Parser:
    listing = "\n".join(f"  {name:11} {summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        "referee",
        usage="referee [options]\n       referee COMMAND [options]",
        description="Watch a camera and referee a card game: multiplication war, unless you choose another.",
        epilog=f"commands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"referee {__version__}")
    return parser


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _refuse_command(name: str) -> NoReturn:
    if "://" in name:  # it may hold a password, so it is not repeated
        raise refusal("command.address")
    if name in ("play", "start", "run"):
        raise refusal("command.needless", name=name)
    for near in get_close_matches(name, COMMANDS, n=1):
        raise refusal("command.misspelt", name=name, near=near)
    raise refusal("command.file" if "." in name else "command.unknown", name=name)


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
