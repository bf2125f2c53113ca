"""`referee`: watch a camera, and open the table page."""

import argparse
from contextlib import nullcontext
from pathlib import Path

from referee.cli.options import add_game_options, add_profile_option, add_running_options
from referee.io.opencv import load_opencv


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a camera's number (default: 0), its address, or the page's own"
    parser.add_argument("--camera", metavar="N|URL|browser", help=about)
    parser.add_argument("--resume", action="store_true", help="carry on with the last unfinished game")
    parser.add_argument("--no-save", action="store_true", help="keep nothing: no journal, and no choices")
    parser.add_argument("--record", type=Path, metavar="FILE", help="keep the camera's video")
    add_profile_option(parser)
    add_game_options(parser)
    add_running_options(parser)


def run(args: argparse.Namespace) -> None:
    """What it needs is imported only now, so that `referee --help` is quick."""
    from referee.ui import desktop

    with desktop.being_first() if desktop.launcher() else nullcontext(True) as first:
        if first:
            load_opencv()
            from referee.cli.live import play

            return play(args)
    return desktop.show_running_page(in_browser=not args.no_browser)
