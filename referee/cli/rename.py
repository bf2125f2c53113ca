"""`referee rename`: rename a child in every saved game. Two spellings become one child."""

import argparse
from pathlib import Path

from referee.errors import RefereeError
from referee.messages.phrase import Phrase
from referee.score.names import name_key
from referee.store import children
from referee.store.classroom import read_class, rename_in_class
from referee.store.journal_format import saved_games
from referee.store.levels import has_level, rename_level
from referee.store.remembered import Remembered
from referee.ui.console import agrees, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the child, as the reports name them")
    parser.add_argument("to", metavar="NEW", help="their new name, or another that they have played under")
    parser.add_argument("--yes", "-y", action="store_true", help="do not ask before merging two children")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="change the journals under this folder")


def run(args: argparse.Namespace) -> None:
    games = list(saved_games(args.data, say))
    changes = children.renamed(games, args.name, args.to)
    if not changes and (args.data or not (read_class().knows(args.name) or has_level(args.name))):
        raise RefereeError(Phrase("refusals.no_such_child", name=args.name))
    others = {name_key(name) for game in games for name in game.log.given_names} - {name_key(args.name)}
    merging = Phrase("terminal.rename.merge", name=args.name, to=args.to)
    if name_key(args.to) in others and not (args.yes or agrees(merging)):
        return
    children.check_free(game for game, _ in changes)
    if not args.data:
        rename_in_class(args.name, args.to)
        rename_level(args.name, args.to)
    for game, names in changes:
        children.give_to(game.path, names)
    if not args.data and (remembered := Remembered(say)).knows(args.name):
        remembered.rename(args.name, args.to)
    count = Phrase("terminal.saved_games", count=len({game.log.id for game, _ in changes}))
    say(Phrase("terminal.rename.done", name=args.name, to=args.to, games=count))
