"""The flags that several commands share. It imports no game, so that `referee --help` is quick."""

import argparse

from referee.messages.answer_modes import ANSWER_MODES
from referee.text import ENGLISH


def add_deck_option(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument("--deck", help="standard (the default), printed, or a deck that you have taught it")


def add_profile_option(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument("--profile", metavar="NAME", help="a table profile saved by `referee calibrate`")


def add_paper_option(parser: argparse.ArgumentParser) -> None:
    about = "the PDF's page size (default: any, which prints uncropped on both A4 and Letter)"
    parser.add_argument("--paper", type=str.lower, choices=("any", "a4", "letter"), default="any", help=about)


def add_game_options(parser: argparse.ArgumentParser) -> None:
    add = (group := parser.add_argument_group("the game")).add_argument
    games = (name for name, words in ENGLISH.entry("games").items() if "title" in words)
    add("--game", metavar="GAME", help=f"{', '.join(games)}; the first is the default")
    add_deck_option(group)
    add("--players", metavar="N|NAME,NAME", help="how many, or their names: left, top, right, bottom")
    add("--up-to", type=int, metavar="N", help="play with the cards from 1 to N only")
    add("--pictures", type=int, metavar="10", help="keep J, Q and K in, all counting 10")
    add("--table", type=int, metavar="N", help="the number of the day, for --game table")
    add("--minutes", type=float, metavar="N", help="finish this long after the first turn")
    add = parser.add_argument_group("classic War (--game war)").add_argument
    add("--down", type=int, metavar="N", help="cards laid face down in a war (default: 1)")
    add("--short-wars", action="store_true", help="a player short of cards stays in, and all lay fewer")
    add("--jokers", action="store_true", help="add two jokers, above the Aces")
    add("--numbers-only", action="store_true", help="play with 2 to 10 only")
    add("--max-wars", type=int, metavar="N", help="finish after this many wars")


def add_running_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("answers").add_argument
    add(
        "--answers",
        choices=ANSWER_MODES,
        help="show products at once, wait, or have each said, heard or typed",
    )
    add("--think", type=float, metavar="SECONDS", help="call after this long; implies --answers think")
    add = parser.add_argument_group("the page and the terminal").add_argument
    add("--json", action="store_true", help="print each event as a line of JSON")
    add("--port", type=_port, metavar="N", help="serve the page on this port, or the next free one")
    add("--no-browser", action="store_true", help="do not open the page")
    add("--share", action="store_true", help="serve the page to the home network too, behind a QR code")


def _port(typed: str) -> int:
    if not (typed.isascii() and typed.isdigit() and len(typed) <= 5 and int(typed) <= 65535):
        raise argparse.ArgumentTypeError("must be a number from 0 to 65535")
    return int(typed)
