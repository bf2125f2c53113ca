"""`referee calibrate`: say what to change about the camera's placing, and save a table profile."""

import argparse
import json
import shlex
import sys
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from referee.cli.options import add_deck_option, add_profile_option
from referee.errors import RefereeError, UsageError
from referee.text import ENGLISH
from referee.ui.console import as_text, say

if TYPE_CHECKING:
    from referee.placement import Profile
    from referee.placement.checkup import Check, Checkup

MIRROR_CHOICES = {"auto": None, "yes": True, "no": False}
LIVE_LOOKS_PER_SECOND = 3
LIVE_LOOKS_TO_AGREE = 5
MOST_LOOKS_AT_A_RECORDING = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group().add_argument
    source("file", nargs="?", type=Path, metavar="PHOTO|VIDEO", help="check this instead of a camera")
    source("--camera", metavar="N|URL", help="the camera to check (default: 0)")
    add_deck_option(parser)
    add_profile_option(parser)
    add = parser.add_argument
    add(
        "--seconds",
        type=float,
        default=60,
        metavar="N",
        help="stop watching a camera after this (default: 60)",
    )
    add("--out", type=Path, metavar="PICTURE", help="write what the camera sees, with the advice drawn on")
    add("--json", action="store_true", help="print the result as a line of JSON")
    add = parser.add_argument_group(
        "a profile (places are fractions of the picture, from 0 to 1)"
    ).add_argument
    add("--save", metavar="NAME", help="save these choices, for `referee --profile NAME`")
    add("--yes", action="store_true", help="replace a profile of that name without asking")
    add("--rotate", type=int, choices=(0, 90, 180, 270), help="turn the picture clockwise")
    add("--mirror", choices=MIRROR_CHOICES, help="flip the picture back")
    add("--area", type=_numbers, metavar="LEFT,TOP,RIGHT,BOTTOM", help="ignore cards outside this")
    add(
        "--seat", type=_seat, action="append", metavar="SEAT=X,Y", help="fix a seat; give one for each player"
    )


def run(args: argparse.Namespace) -> int:
    from referee.io.photos import save_photo
    from referee.learning import open_deck
    from referee.placement.checkup import Checkup, summary
    from referee.storage import refuse_to_overwrite

    profile = _profile(args)
    if not args.seconds > 0:
        raise UsageError("--seconds must be more than 0.")
    if args.out and args.file:
        refuse_to_overwrite(args.out, args.file)
    if args.save is not None and not _may_save(profile.name, args):
        return 0
    checkup = Checkup(*open_deck(args.deck or "standard"), profile)
    check = summary(_check_file(checkup, args.file) if args.file else _check_camera(checkup, args))
    saved = _save(profile, check) if args.save is not None else None
    if args.out:
        save_photo(args.out, check.drawn(profile))
    if args.json:
        advice = ENGLISH.render(check.advice)
        print(json.dumps({"advice": advice, "ranks": check.ranks, "profile": saved and str(saved)}))
    else:
        print(*check.lines(), sep="\n")
        if saved:
            print(as_text(f"Saved {saved}. Play with: referee --profile {shlex.quote(profile.name)}"))
    if check.only_outside:
        say("The face-up cards lie outside the play area, so they are ignored. Change it with --area.")
    if not saved and (args.area or args.seat or args.rotate or args.mirror):
        say("Add --save NAME to keep these choices.")
    return 0


def _profile(args: argparse.Namespace) -> "Profile":
    """The flags, over the profile that `--profile` names."""
    from msgspec.structs import asdict

    from referee.placement import Profile, load_profile
    from referee.placement.shelf import profile_from

    base = load_profile(args.profile) if args.profile else Profile()
    changes: dict[str, Any] = {
        "name": args.save and args.save.strip(),
        "rotate": args.rotate,
        "area": args.area,
        "seats": args.seat and dict(args.seat),
    }
    data = asdict(base) | {field: value for field, value in changes.items() if value is not None}
    if args.mirror:
        data["mirror"] = MIRROR_CHOICES[args.mirror]
    return profile_from(data)


def _may_save(name: str, args: argparse.Namespace) -> bool:
    """Asks before replacing a profile other than the one being edited. A script is never held up."""
    from referee.placement.shelf import profile_path

    path = profile_path(name)
    edited = args.profile and profile_path(args.profile) == path
    if not path.exists() or edited or args.yes or args.json or not (sys.stdin and sys.stdin.isatty()):
        return True
    with suppress(EOFError):
        if input(as_text(f"Replace the profile called {name!r}? [y/N] ")).strip().lower() in ("y", "yes"):
            return True
    say("Nothing was saved. Choose another name for --save.")
    return False


def _save(profile: "Profile", check: "Check") -> Path:
    """A profile that is replaced is kept beside the new one, since a script could not be asked."""
    from referee.placement.shelf import load_profile, profile_path, save_profile
    from referee.storage import save_atomically

    if (path := profile_path(profile.name)).exists() and load_profile(profile.name):
        save_atomically(copy := path.with_suffix(".json.bak"), path.read_bytes())
        say(f"The profile that had this name is kept as {copy}.")
    return save_profile(profile, check.image, check.reading)


def _check_file(checkup: "Checkup", path: Path) -> "Iterable[Check]":
    from referee.io.photos import SUFFIXES, load_photo
    from referee.io.video import VideoFile

    if path.suffix.lower() in SUFFIXES:
        return [checkup.check(load_photo(path).image)]
    video = VideoFile(path)
    rate = min(2.0, MOST_LOOKS_AT_A_RECORDING / (video.seconds or 1))
    return (checkup.check(frame.image) for frame in video.frames(rate))


def _check_camera(checkup: "Checkup", args: argparse.Namespace) -> "Iterable[Check]":
    """Watches, and says each new piece of advice, until all is well."""
    from referee.io.camera import Camera
    from referee.placement.checkup import summary

    if args.camera is None:
        _offer_cameras(checkup)
    recent: deque[Check] = deque(maxlen=LIVE_LOOKS_TO_AGREE)
    told: list[str] = []
    with Camera(args.camera or 0, LIVE_LOOKS_PER_SECOND) as camera, suppress(KeyboardInterrupt):
        say(f"Watching {camera.name}. Lay a few cards face up where the children will play. Ctrl-C stops.")
        while camera.now < args.seconds:
            if frame := camera.read():
                recent.append(checkup.check(frame.image))
            if camera.trouble and not frame:
                messages = [ENGLISH.say(camera.trouble.message)]
            elif len(recent) == recent.maxlen:
                messages = [ENGLISH.say(advice.message) for advice in summary(recent).advice]
            else:
                continue
            if not messages:
                break
            for message in messages:
                if message not in told:
                    say(message)
            told = messages
    if not recent:
        raise RefereeError(told[0] if told else f"No picture came from {camera.name}. Try `referee doctor`.")
    return recent


def _offer_cameras(checkup: "Checkup") -> None:
    """Where there is a choice, says what each camera sees."""
    from referee.io.webcams import list_webcams

    cameras = list_webcams()
    if len(cameras) > 1:
        for camera in cameras:
            ranks = [] if camera.picture is None else checkup.check(camera.picture).ranks
            say(f"{camera}; it sees {' '.join(ranks) or 'no cards'}")
        say("Choose another with --camera N. The page shows a preview of each, under “Check the camera”.")


def _numbers(typed: str) -> list[float]:
    try:
        return [float(number) for number in typed.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError("must be numbers from 0 to 1, with commas between") from None


def _seat(typed: str) -> tuple[str, list[float]]:
    seat, equals, place = typed.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("must be like left=0.25,0.5")
    return seat, _numbers(place)
