"""`referee calibrate`: say what to change about the camera's placing, and save a table profile."""

import argparse
import json
import shlex
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from referee.cli.options import add_deck_option, add_profile_option
from referee.errors import RefereeError, UsageError
from referee.io.camera import Camera
from referee.io.photos import SUFFIXES, load_photo, save_photo
from referee.io.video import VideoFile
from referee.io.webcams import list_webcams
from referee.learning import open_deck
from referee.messages.phrase import Phrase
from referee.placement.applied import orient
from referee.placement.checkup import Check, check_up, summary
from referee.placement.profile import load_profile, profile_from, profile_path, save_profile
from referee.storage import refuse_to_overwrite, save_atomically
from referee.ui.console import agrees, as_text, say
from referee.ui.language import words

Checker = Callable[[Any], Check]  # of one picture
MIRROR_CHOICES = {"auto": None, "yes": True, "no": False}
LIVE_LOOKS_PER_SECOND, LIVE_LOOKS_TO_AGREE = 3, 5
MOST_LOOKS_AT_A_RECORDING = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group().add_argument
    source("file", nargs="?", type=Path, metavar="PHOTO|VIDEO", help="check this instead of a camera")
    source("--camera", metavar="N|URL", help="the camera to check (default: 0)")
    add_deck_option(parser)
    add_profile_option(parser)
    add = parser.add_argument
    add("--seconds", type=float, default=60, metavar="N", help="the longest to watch a camera (default: 60)")
    add("--out", type=Path, metavar="PICTURE", help="write what the camera sees, with the advice drawn on")
    add("--json", action="store_true", help="print the result as a line of JSON")
    add = parser.add_argument_group("a profile (places are fractions of the picture, 0 to 1)").add_argument
    add("--save", metavar="NAME", help="save these choices, for `referee --profile NAME`")
    add("--yes", action="store_true", help="replace a profile of that name without asking")
    add("--rotate", type=int, choices=(0, 90, 180, 270), help="turn the picture clockwise")
    add("--mirror", choices=MIRROR_CHOICES, help="flip the picture back")
    add("--area", type=_numbers, metavar="LEFT,TOP,RIGHT,BOTTOM", help="ignore cards outside this")
    add("--seat", type=_seat, action="append", metavar="SEAT=X,Y", help="fix a seat; once for each player")


def run(args: argparse.Namespace) -> None:
    profile = profile_from((asdict(load_profile(args.profile)) if args.profile else {}) | _choices(args))
    path = None if args.save is None else profile_path(profile.name)
    if not args.seconds > 0:
        raise UsageError(Phrase("placement.terminal.bad_seconds"))
    if args.out and args.file:
        refuse_to_overwrite(args.out, args.file)
    # A script is never held up, nor is a person who is changing this very profile.
    asks = not (args.yes or args.json) and sys.stdin and sys.stdin.isatty()
    taken = path and path.exists() and not (args.profile and profile_path(args.profile) == path)
    if asks and taken and not agrees(Phrase("placement.terminal.replace", name=profile.name)):
        return
    deck, look_at = open_deck(args.deck or "standard"), _check_file if args.file else _check_camera
    check = summary(look_at(args, lambda image: check_up(orient(image, profile), profile, *deck)))
    if path and path.exists() and load_profile(profile.name):  # a script could not be asked, so keep it
        save_atomically(copy := path.with_suffix(".json.bak"), path.read_bytes())
        say(Phrase("placement.terminal.kept", file=copy))
    if path:
        save_profile(profile, check.image, check.reading)
    if args.out:
        save_photo(args.out, check.drawn(profile, words()))
    _tell(args, check, path, profile.name)


def _choices(args: argparse.Namespace) -> dict[str, Any]:
    """The fields of a profile that were given as flags."""
    name, seats = args.save and args.save.strip(), args.seat and dict(args.seat)
    flags = {"name": name, "rotate": args.rotate, "area": args.area, "seats": seats}
    given = {field: value for field, value in flags.items() if value is not None}
    return given | ({"mirror": MIRROR_CHOICES[args.mirror]} if args.mirror else {})


def _tell(args: argparse.Namespace, check: Check, saved: Path | None, name: str) -> None:
    if args.json:
        advice = words().render(check.advice)
        print(json.dumps({"advice": advice, "ranks": check.ranks, "profile": saved and str(saved)}))
    else:
        print(*check.lines(words()), sep="\n")
        if saved:
            quoted = subprocess.list2cmdline([name]) if sys.platform == "win32" else shlex.quote(name)
            print(as_text(Phrase("placement.terminal.saved", file=saved, name=quoted)))
    if check.only_outside:
        say(Phrase("placement.terminal.outside"))
    if not saved and (args.area or args.seat or args.rotate or args.mirror):
        say(Phrase("placement.terminal.unsaved"))


def _check_file(args: argparse.Namespace, check: Checker) -> Iterable[Check]:
    if args.file.suffix.lower() in SUFFIXES:
        return [check(load_photo(args.file).image)]
    video = VideoFile(args.file)
    return (check(f.image) for f in video.frames(min(2.0, MOST_LOOKS_AT_A_RECORDING / (video.seconds or 1))))


def _check_camera(args: argparse.Namespace, check: Checker) -> Iterable[Check]:
    """Watches, and says each new piece of advice, until all is well."""
    if args.camera is None and len(webcams := list_webcams()) > 1:
        for webcam in webcams:
            ranks = [] if webcam.picture is None else check(webcam.picture).ranks
            say(Phrase("placement.terminal.sees", camera=webcam, ranks=" ".join(ranks), count=len(ranks)))
        say(Phrase("placement.terminal.choose"))
    recent: deque[Check] = deque(maxlen=LIVE_LOOKS_TO_AGREE)
    told: list[Phrase] = []
    with Camera(args.camera or 0, LIVE_LOOKS_PER_SECOND) as camera, suppress(KeyboardInterrupt):
        say(Phrase("placement.terminal.watching", camera=camera.name))
        while camera.now < args.seconds:
            if frame := camera.read():
                recent.append(check(frame.image))
            if camera.trouble and not frame:
                messages = [camera.trouble.message]
            elif len(recent) < LIVE_LOOKS_TO_AGREE:
                continue
            elif not (messages := [advice.message for advice in summary(recent).advice]):
                break
            for message in (message for message in messages if message not in told):
                say(message)
            told = messages
    if not recent:
        raise RefereeError(told[0] if told else Phrase("placement.terminal.no_picture", camera=camera.name))
    return recent


def _numbers(typed: str) -> list[float]:
    with suppress(ValueError):
        return [float(number) for number in typed.split(",")]
    raise argparse.ArgumentTypeError("must be numbers from 0 to 1, with commas between")


def _seat(typed: str) -> tuple[str, list[float]]:
    seat, equals, place = typed.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("must be like left=0.25,0.5")
    return seat, _numbers(place)
