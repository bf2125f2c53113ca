"""`referee learn`: teach the referee a deck, from photos or from a camera."""

import argparse
import shlex
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from referee.errors import RefereeError, UsageError
from referee.ranks import RANKS
from referee.text import ENGLISH
from referee.ui.console import as_text, say

if TYPE_CHECKING:
    from referee.learning import LaidSet, Lesson

SECONDS_FOR_A_PICTURE = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help="what to call the deck, for `referee --deck NAME`")
    add(
        "photos", nargs="*", metavar="PHOTO", help="a photo of each set, or a folder of them; else the camera"
    )
    add(
        "--deck",
        choices=RANKS,
        default="standard",
        help="standard for A to K (the default), printed for 1 to 12",
    )
    add("--up-to", type=int, metavar="N", help="each set has only its first N cards")
    add("--jokers", action="store_true", help="each set ends with a joker")
    add("--camera", metavar="N|URL", help="the camera to use (default: 0)")
    add("--yes", action="store_true", help="accept each set, and replace a deck of this name, without asking")
    add("--no-browser", action="store_true", help="only say where the picture of each set is")


def run(args: argparse.Namespace) -> int:
    from referee.learning import Lesson

    if args.photos and args.camera is not None:
        raise UsageError("Give photos or --camera, not both.")
    lesson = Lesson(args.name, args.deck, _ranks(args))
    if lesson.replaces and not (args.yes or _agrees(f"Replace the deck called {lesson.name!r}?")):
        return 0
    with tempfile.TemporaryDirectory(prefix="referee-") as folder:
        teach = _teach_from_photos if args.photos else _teach_live
        teach(lesson, args, Path(folder))
    message = ENGLISH.say(lesson.finish().message)
    print(as_text(f"{message} Play with: referee --deck {shlex.quote(lesson.name)}"))
    return 0


def _ranks(args: argparse.Namespace) -> tuple[str, ...]:
    from referee.learning import set_ranks

    ranks = set_ranks(args.deck)
    if args.up_to is not None and not 2 <= args.up_to <= len(ranks):
        raise UsageError(f"--up-to must be from 2 to {len(ranks)}.")
    if args.jokers and args.deck != "standard":
        raise UsageError("A deck of numbers has no jokers. Leave out --jokers.")
    return set_ranks(args.deck, args.up_to, args.jokers)


def _teach_from_photos(lesson: "Lesson", args: argparse.Namespace, folder: Path) -> None:
    from referee.io.photos import find_photos, load_photo

    for file in find_photos(args.photos):
        laid = lesson.look(load_photo(file).image)
        if laid.problem:
            raise RefereeError(f"{file}: {ENGLISH.say(laid.problem)} {ENGLISH.say(lesson.prompt)}")
        say(f"{file}:")
        if _confirmed(laid, args, folder / f"set-{lesson.sets + 1}.jpg"):
            lesson.accept(laid)


def _teach_live(lesson: "Lesson", args: argparse.Namespace, folder: Path) -> None:
    from referee.io.camera import Camera
    from referee.learning.lesson import SETS_IN_A_DECK

    with Camera(args.camera or 0) as camera:
        while lesson.sets < SETS_IN_A_DECK:
            say(ENGLISH.say(lesson.prompt))
            answer = _ask(
                "Press Enter when your hands are clear" + (", or type done:" if lesson.sets else ":")
            )
            if answer is None and not lesson.sets:
                raise RefereeError(
                    "Learning from a camera needs a keyboard. Give photos instead, or use the page."
                )
            if answer in (None, "done"):
                return
            frame = camera.read(SECONDS_FOR_A_PICTURE)
            if frame is None:
                say(
                    ENGLISH.say(camera.trouble.message)
                    if camera.trouble
                    else f"No picture came from {camera.name}."
                )
            elif _confirmed(laid := lesson.look(frame.image), args, folder / f"{frame.t:.2f}.jpg"):
                lesson.accept(laid)


def _confirmed(laid: "LaidSet", args: argparse.Namespace, picture: Path) -> bool:
    from referee.cli.running import open_in_browser
    from referee.io.photos import save_photo

    warning = ENGLISH.say(laid.warning) if laid.warning else ""
    say(ENGLISH.say(laid.problem) if laid.problem else f"Found {len(laid.cards)} cards. {warning}")
    if args.yes:
        return not laid.problem
    save_photo(picture, laid.drawn())
    say(f"What it understood is drawn in {picture}")
    open_in_browser(picture.as_uri(), args)
    return not laid.problem and _agrees("Does every card have its right name?")


def _agrees(question: str) -> bool:
    answer = _ask(f"{question} [y/N]")
    if answer is None:
        raise RefereeError("Nobody is there to confirm, so nothing was saved. Add --yes to go ahead unasked.")
    return answer in ("y", "yes")


def _ask(question: str) -> str | None:
    """None if there is nobody to answer."""
    try:
        return input(as_text(question) + " ").strip().lower()
    except (EOFError, RuntimeError):  # RuntimeError: there is no standard input at all
        return None
