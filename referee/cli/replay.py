"""`referee replay`: referee a recording."""

import argparse
from pathlib import Path

from referee.cli.options import (
    add_answer_options,
    add_game_options,
    add_output_options,
    add_profile_option,
    settings_from,
)
from referee.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("video", type=Path, metavar="VIDEO")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write the video with the calls drawn on")
    parser.add_argument("--show", action="store_true", help="play it through the table page, at its own pace")
    parser.add_argument("--save", action="store_true", help="keep its games, for the reports")
    add_profile_option(parser)
    add_game_options(parser)
    add_answer_options(parser)
    add_output_options(parser)


def run(args: argparse.Namespace) -> int:
    from referee.cli.recording import referee_recording, show_recording
    from referee.placement import load_profile

    settings = settings_from(args)
    if args.show and args.out:
        raise UsageError("--show plays the recording and --out writes it: use one at a time.")
    if args.share and not args.show:
        raise UsageError("--share shares the table page, so it needs --show.")
    profile = load_profile(args.profile) if args.profile else None
    if args.show:
        show_recording(args, args.video, settings, profile)
    else:
        referee_recording(args, args.video, settings, profile, args.out)
    return 0
