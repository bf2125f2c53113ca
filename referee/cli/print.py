"""`referee print`: the cards, the rules or the chart as a PDF."""

import argparse
from pathlib import Path

from referee.cli.options import add_game_options, settings_from
from referee.cli.paper import add_paper_option
from referee.errors import UsageError
from referee.score.settings import player_count
from referee.ui.console import say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sheet",
        choices=("cards", "rules", "chart"),
        help="number cards to cut out, one page of rules for the game chosen below, or the 12 × 12 chart",
    )
    parser.add_argument("--out", type=Path, metavar="FILE.pdf", help="default: referee-cards.pdf, and so on")
    add_paper_option(parser)
    parser.add_argument(
        "--backs", action="store_true", help="pattern the cards' backs, so that numbers do not show through"
    )
    add_game_options(parser)


def run(args: argparse.Namespace) -> int:
    from referee.printing import cards_pdf, chart_pdf, rules_pdf
    from referee.storage import save_atomically

    if args.backs and args.sheet != "cards":
        raise UsageError("Only cards have --backs: leave it out.")
    settings = settings_from(args)
    advice = ""
    if args.sheet == "cards":
        pdf = cards_pdf(args.paper, settings.options.up_to or 12, args.backs)
        sides = "on both sides, flipping on the long edge" if args.backs else "on one side"
        fewer = f" --up-to {settings.options.up_to}" if settings.options.up_to else ""
        advice = f" Print it {sides}, cut along the lines, and play with: referee --deck printed{fewer}"
    elif args.sheet == "rules":
        pdf = rules_pdf(settings.options, args.paper, player_count(settings))
    else:
        pdf = chart_pdf(args.paper)
    out = args.out or Path(f"referee-{args.sheet}.pdf")
    save_atomically(out, pdf)
    say(f"Wrote {out}.{advice}")
    return 0
