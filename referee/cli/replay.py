"""`referee replay`: referee a recording."""

import argparse
from pathlib import Path

from referee.cli.options import add_game_options, add_profile_option, add_running_options
from referee.cli.recording import referee_recording, show_recording
from referee.cli.settings import settings_from
from referee.errors import refusal
from referee.placement import load_profile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("video", type=Path, metavar="VIDEO")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write the video with the calls drawn on")
    parser.add_argument("--show", action="store_true", help="play it through the table page, at its own pace")
    parser.add_argument("--save", action="store_true", help="keep its games, for the reports")
    parser.add_argument("--explain", action="store_true", help="say what it believes, and why it waits")
    add_profile_option(parser)
    add_game_options(parser)
    add_running_options(parser)


def run(args: argparse.Namespace) -> None:
    settings = settings_from(args)
    if args.show and args.out:
        raise refusal("show_and_out")
    if args.share and not args.show:
        raise refusal("share_needs_show")
    profile = load_profile(args.profile) if args.profile else None
    (show_recording if args.show else referee_recording)(args, settings, profile)
