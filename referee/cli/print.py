"""`referee print`: the cards, the rules or the chart as a PDF."""

import argparse
from pathlib import Path

from referee.cli.options import add_game_options, add_paper_option
from referee.cli.settings import settings_from
from referee.errors import UsageError
from referee.messages.phrase import Phrase, sentences
from referee.printing import cards_pdf, chart_pdf, rules_pdf
from referee.score.settings import player_count
from referee.storage import save_atomically
from referee.ui.console import say
from referee.ui.language import words

SHEETS = "number cards to cut out, one page of rules for the game chosen below, or the 12 × 12 chart"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sheet", choices=("cards", "rules", "chart"), help=SHEETS)
    add("--out", type=Path, metavar="FILE.pdf", help="default: referee-cards.pdf, and so on")
    add_paper_option(parser)
    add("--backs", action="store_true", help="pattern the cards' backs, so that numbers do not show through")
    add_game_options(parser)


def run(args: argparse.Namespace) -> None:
    if args.backs and args.sheet != "cards":
        raise UsageError(Phrase("printing.terminal.no_backs"))
    settings, advice = settings_from(args), None
    if args.sheet == "cards":
        pdf = cards_pdf(args.paper, settings.up_to or 12, args.backs, words())
        command = "referee --deck printed" + (f" --up-to {settings.up_to}" if settings.up_to else "")
        advice = Phrase(f"printing.terminal.{'both_sides' if args.backs else 'one_side'}", command=command)
    elif args.sheet == "rules":
        pdf = rules_pdf(settings.options, args.paper, player_count(settings), words())
    else:
        pdf = chart_pdf(args.paper, words())
    save_atomically(out := args.out or Path(f"referee-{args.sheet}.pdf"), pdf)
    say(sentences(Phrase("printing.terminal.wrote", file=out), advice))
