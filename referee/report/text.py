"""The reports as lines for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence

from referee.report.child import FACTORS
from referee.report.summaries import Report
from referee.report.tally import LEVEL_NAMES, LEVELS, counted

SIGNS = {"fluent": "#", "slow": "~", "wrong": "X", "met": "o", "not met": "."}
LUCK = "Lost cards by luck, not by a mistake"
WIDTH = 78


def game_lines(report: Report) -> Iterator[str]:
    for player in report["players"]:
        yield from _wrapped(f"{player['name'] or player['seat'].capitalize()}: {player['note']}")
        yield from _facts("To practise", player["practise"], indent="  ")
        yield from _facts(LUCK, player["unlucky"], indent="  ")


def child_lines(report: Report) -> Iterator[str]:
    yield f"{report['name']}, {counted(report['games'], 'game')}"
    yield ""
    yield "   ×" + "".join(f"{b:>3}" for b in FACTORS)
    key = [f"{SIGNS[level]} {LEVEL_NAMES[level]}: {report['counts'][level]}" for level in LEVELS]
    for a, row, entry in zip(FACTORS, report["grid"], key + [""] * len(FACTORS), strict=False):
        yield (f"{a:>4}" + "".join(f"{SIGNS[level]:>3}" for level in row) + f"     {entry}").rstrip()
    yield ""
    yield from _wrapped(report["note"])
    yield ""
    weeks = [[week["week"], *(week["counts"][level] for level in LEVELS)] for week in report["weeks"]]
    yield from _table(["Week of", *LEVELS], weeks)
    for title, facts in (("To practise", report["practise"]), (LUCK, report["unlucky"])):
        if facts:
            yield ""
            yield from _facts(title, facts)
    yield from _next(report["next"])


def class_lines(report: Report) -> Iterator[str]:
    if report["last_game"]:
        yield "The last game"
        yield ""
        yield from game_lines(report["last_game"])
        yield ""
    if report["children"]:
        yield f"Everybody, over {counted(report['games'], 'game')}"
        yield ""
        rows = [
            [
                child["name"],
                child["games"],
                *(child["counts"][level] for level in LEVELS),
                ", ".join(fact["sum"].replace(" ", "") for fact in child["practise"][:3]),
            ]
            for child in report["children"]
        ]
        yield from _table(["Name", "games", *LEVELS, "to practise"], rows)
        yield ""
    yield from _wrapped(report["note"])
    if report["children"]:
        yield "For one child's map of the facts: referee report NAME"
    if report["next"]:
        yield from _next(report["next"])


def _facts(title: str, facts: list[Report], indent: str = "") -> Iterator[str]:
    if facts:
        yield f"{indent}{title}:"
    for fact in facts:
        working = f"{fact['sum']} = {fact['product']}"
        yield f"{indent}  {working:<14}  {fact['why']}"


def _next(advice: Report) -> Iterator[str]:
    yield ""
    yield from _wrapped(f"Tomorrow: the {advice['table']} times table. {advice['why']}")
    yield f"  {advice['command']}"


def _table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """Numbers stand to the right of their columns, and words to the left."""
    widths = [max(_width(str(cell)) for cell in column) for column in zip(headings, *rows, strict=True)]
    for row in (headings, *rows):
        cells = []
        for cell, width in zip(row, widths, strict=True):
            padding = " " * (width - _width(str(cell)))
            cells.append(f"{padding}{cell}" if isinstance(cell, int) else f"{cell}{padding}")
        yield "  ".join(cells).rstrip()


def _width(text: str) -> int:
    shown = [letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf")]
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in shown)


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, WIDTH)
