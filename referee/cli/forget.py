"""`referee forget`: remove a child's records, after asking."""

import argparse
import sys
from pathlib import Path

from referee.errors import RefereeError, UsageError
from referee.ui.terminal import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="+", metavar="NAME", help="the child, in any case or spacing")
    parser.add_argument("--yes", "-y", action="store_true", help="do not ask first")
    parser.add_argument(
        "--data", type=Path, metavar="FOLDER", help="change the journals in and below this folder"
    )


def run(args: argparse.Namespace) -> int:
    from referee.match.names import name_key, tidy_name
    from referee.match.remembered import Remembered
    from referee.report.forgetting import forget, games_naming
    from referee.report.tally import counted

    name = tidy_name(" ".join(args.name))
    if not name:
        raise UsageError("Say whose records to remove: referee forget NAME.")

    def is_theirs(other: str) -> bool:
        return name_key(other) == name_key(name)

    games = games_naming(name, lambda line: say(f"{line} It may hold the name."), args.data)
    remembered = None if args.data else Remembered(say)
    places = [counted(len({game.history.id for game in games}), "saved game")] if games else []
    if remembered and any(map(is_theirs, (*remembered.names, *remembered.settings.names))):
        places.append("the list of names")
    if not places:
        raise RefereeError(f"Nothing is saved about {name!r}. `referee report` lists the names.")

    what = f"{name} from {' and '.join(places)}"
    if not (args.yes or _agrees(f"Remove {what}? Other players keep their records. This cannot be undone.")):
        say("Nothing was removed.")
        return 0
    forget(name, games)
    if remembered:
        remembered.forget_name(is_theirs)
    say(f"Removed {what}.")
    return 0


def _agrees(question: str) -> bool:
    print(question, "[y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer:
        print(file=sys.stderr)
        raise UsageError("There was no answer, so nothing was removed. Add --yes to go ahead without one.")
    return answer.strip().lower() in ("y", "yes")
