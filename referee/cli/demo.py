"""`referee demo`: referee a bundled game through the real models."""

import argparse

from referee.cli.options import add_running_options
from referee.cli.recording import referee_recording, show_recording
from referee.cli.running import has_screen
from referee.cli.settings import settings_from
from referee.demo import film_path
from referee.errors import refusal
from referee.ranks import RANKS
from referee.score.settings import player_count

LINGER_SECONDS = 15.0  # the ending stays on the page this long


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--deck", choices=list(RANKS), help="which of the two films (default: standard)")
    parser.add_argument("--players", metavar="NAME,NAME", help="names for its two players")
    parser.add_argument("--save", action="store_true", help="keep the game, for the reports")
    add_running_options(parser)


def run(args: argparse.Namespace) -> None:
    settings = settings_from(args)
    if player_count(settings) not in (None, 2):
        raise refusal("demo_players")
    args.video, args.out, args.explain = film_path(settings.deck), None, False
    if args.share or args.port is not None or (has_screen() and not (args.json or args.no_browser)):
        show_recording(args, settings, linger=LINGER_SECONDS)
    else:
        referee_recording(args, settings)
