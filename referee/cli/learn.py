"""`referee learn`: teach the referee a deck, from photos or from a camera."""

import argparse
import shlex
import tempfile
from collections.abc import Iterator
from pathlib import Path

from referee.cli.running import open_in_browser
from referee.errors import RefereeError, UsageError
from referee.io.camera import Camera
from referee.io.photos import find_photos, load_photo, save_photo
from referee.learning import LaidSet, Lesson, set_ranks
from referee.messages.phrase import Phrase, sentences
from referee.ranks import RANKS
from referee.ui.console import as_text, say
from referee.ui.language import words

SECONDS_FOR_A_PICTURE = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help="what to call the deck, for `referee --deck NAME`")
    add("photos", nargs="*", metavar="PHOTO", help="one of each set, or a folder of them; else the camera")
    add("--deck", choices=RANKS, default="standard", help="standard (A to K, the default) or printed")
    add("--up-to", type=int, metavar="N", help="each set has only its first N cards")
    add("--jokers", action="store_true", help="each set ends with a joker")
    add("--camera", metavar="N|URL", help="the camera to use (default: 0)")
    add("--yes", action="store_true", help="accept each set, and replace a deck of this name, without asking")
    add("--no-browser", action="store_true", help="only say where the picture of each set is")


def run(args: argparse.Namespace) -> None:
    if args.photos and args.camera is not None:
        raise UsageError(Phrase("learning.terminal.both"))
    if args.up_to is not None and not 2 <= args.up_to <= (most := len(set_ranks(args.deck))):
        raise UsageError(Phrase("learning.terminal.bad_highest", most=most))
    if args.jokers and args.deck != "standard":
        raise UsageError(Phrase("learning.terminal.no_jokers"))
    lesson = Lesson(args.name, args.deck, set_ranks(args.deck, args.up_to, args.jokers))
    if lesson.replaces and not (args.yes or _agrees(Phrase("learning.terminal.replace", name=lesson.name))):
        return
    with tempfile.TemporaryDirectory(prefix="referee-") as folder:
        for number, laid in enumerate((_from_photos if args.photos else _from_camera)(lesson, args), start=1):
            found = sentences(Phrase("learning.terminal.found", count=len(laid.cards)), laid.warning)
            say(laid.problem or found)
            if not args.yes:
                save_photo(picture := Path(folder, f"set-{number}.jpg"), laid.drawn(words()))
                say(Phrase("learning.terminal.drawn", file=picture))
                open_in_browser(picture.as_uri(), args)
            if not laid.problem and (args.yes or _agrees(Phrase("learning.terminal.confirm"))):
                lesson.accept(laid)
    print(as_text(Phrase("learning.terminal.done", result=lesson.finish(), name=shlex.quote(lesson.name))))


def _from_photos(lesson: Lesson, args: argparse.Namespace) -> Iterator[LaidSet]:
    for file in find_photos(args.photos):
        laid, named = lesson.look(load_photo(file).image), Phrase("learning.terminal.photo", file=file)
        if laid.problem:
            raise RefereeError(sentences(named, laid.problem, lesson.prompt))
        say(named)
        yield laid


def _from_camera(lesson: Lesson, args: argparse.Namespace) -> Iterator[LaidSet]:
    with Camera(args.camera or 0) as camera:
        silent = Phrase("learning.terminal.no_picture", camera=camera.name)
        while not lesson.is_whole:
            say(lesson.prompt)
            answer = _ask(Phrase("learning.terminal.ready", count=lesson.sets))
            if answer is None and not lesson.sets:
                raise RefereeError(Phrase("learning.terminal.no_keyboard"))
            if answer in (None, "done"):
                return
            if frame := camera.read(SECONDS_FOR_A_PICTURE):
                yield lesson.look(frame.image)
            else:
                say(camera.trouble.message if camera.trouble else silent)


def _agrees(question: Phrase) -> bool:
    if (answer := _ask(question)) is None:
        raise RefereeError(Phrase("learning.terminal.nobody"))
    return answer in ("y", "yes")


def _ask(question: Phrase) -> str | None:
    """None if there is nobody to answer."""
    try:
        return input(as_text(question) + " ").strip().lower()
    except (EOFError, RuntimeError):  # RuntimeError: there is no standard input at all
        return None
