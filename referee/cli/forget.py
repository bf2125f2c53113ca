"""`referee forget`: remove a child's records, after asking."""

import argparse
from pathlib import Path

from referee.errors import RefereeError, refusal
from referee.messages.phrase import Phrase, all_of
from referee.score.names import tidy_name
from referee.store.children import forget, games_naming
from referee.store.classroom import read_class, rename_in_class
from referee.store.levels import has_level, rename_level
from referee.store.remembered import Remembered
from referee.ui.console import agrees, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="+", metavar="NAME", help="the child, as the reports name them")
    parser.add_argument("--yes", "-y", action="store_true", help="do not ask first")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="change the journals under this folder")


def run(args: argparse.Namespace) -> None:
    if not (name := tidy_name(" ".join(args.name))):
        raise refusal("forget_whom")
    games = games_naming(name, lambda fault: say(Phrase("terminal.forget.may_hold", fault=fault)), args.data)
    remembered = None if args.data else Remembered(say)
    places = [Phrase("terminal.saved_games", count=len({game.log.id for game in games}))] if games else []
    if remembered and (remembered.knows(name) or read_class().knows(name) or has_level(name)):
        places.append(Phrase("terminal.forget.names"))
    if not places:
        raise RefereeError(Phrase("terminal.forget.nothing", name=name))
    if not (args.yes or agrees(Phrase("terminal.forget.ask", name=name, places=all_of(places)))):
        return
    if remembered:
        rename_in_class(name, "")
        rename_level(name, "")
    forget(name, games)
    if remembered and remembered.knows(name):
        remembered.rename(name, "")
    say(Phrase("terminal.forget.done", name=name, places=all_of(places)))
