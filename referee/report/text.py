"""The reports as lines for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from referee.report.child import FACTORS
from referee.report.summaries import Report
from referee.report.tally import LEVELS
from referee.text import ENGLISH, Catalogue

SIGNS = {"fluent": "#", "slow": "~", "wrong": "X", "met": "o", "not met": "."}
WIDTH = 78


def game_lines(report: Report, words: Catalogue = ENGLISH) -> Iterator[str]:
    for player in report["players"]:
        name = player["name"] or words(f"common.seat.{player['seat']}")
        yield from _wrapped(words("report.terminal.player", name=name, note=player["note"]))
        for kind in ("practise", "unlucky"):
            yield from (f"  {line}" for line in _facts(player, kind, words))


def child_lines(report: Report, words: Catalogue = ENGLISH) -> Iterator[str]:
    yield words("report.terminal.child", name=report["name"], count=report["games"])
    yield ""
    yield f"{words('common.operator.times.sign'):>4}" + "".join(f"{b:>3}" for b in FACTORS)
    key = [
        words("report.terminal.key", sign=SIGNS[level], level=words(f"report.level.{level}"), count=count)
        for level, count in report["counts"].items()
    ]
    for a, row, entry in zip_longest(FACTORS, report["grid"], key, fillvalue=""):
        yield (f"{a:>4}" + "".join(f"{SIGNS[level]:>3}" for level in row) + f"     {entry}").rstrip()
    yield from ("", *_wrapped(report["note"]), "")
    weeks = [[week["week"], *(week["counts"][level] for level in LEVELS)] for week in report["weeks"]]
    yield from _table([words(f"report.column.{column}") for column in ("week", *LEVELS)], weeks)
    for kind in ("practise", "unlucky"):
        if report[kind]:
            yield from ("", *_facts(report, kind, words))
    yield from _next(report["next"], words)


def class_lines(report: Report, words: Catalogue = ENGLISH) -> Iterator[str]:
    if report["last_game"]:
        yield from (words("report.terminal.last_game"), "", *game_lines(report["last_game"], words), "")
    if report["children"]:
        headings = [words(f"report.column.{column}") for column in ("name", "games", *LEVELS, "practise")]
        rows = [
            [
                child["name"],
                child["games"],
                *(child["counts"][level] for level in LEVELS),
                ", ".join(fact["sum"].replace(" ", "") for fact in child["practise"][:3]),
            ]
            for child in report["children"]
        ]
        yield from (
            words("report.terminal.everybody", count=report["games"]),
            "",
            *_table(headings, rows),
            "",
        )
    yield from _wrapped(report["note"])
    if report["children"]:
        yield words("report.terminal.one_child")
    if report["next"]:
        yield from _next(report["next"], words)


def _facts(report: Report, kind: str, words: Catalogue) -> Iterator[str]:
    if report[kind]:
        yield words(f"report.terminal.{kind}")
    for fact in report[kind]:
        yield f"  {words('report.equation', **fact):<14}  {fact['why']}"


def _next(advice: Report, words: Catalogue) -> list[str]:
    return ["", *_wrapped(words("report.terminal.next", **advice)), f"  {advice['command']}"]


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
