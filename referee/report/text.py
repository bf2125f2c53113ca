"""The reports as lines for a terminal."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from referee.practice.tally import FLUENCIES
from referee.report.child import FACTORS
from referee.report.summaries import Report
from referee.text import ENGLISH, Catalogue

SIGNS = {"fluent": "#", "slow": "~", "wrong": "X", "met": "o", "not met": "."}
WIDTH = 78


def child_lines(report: Report, words: Catalogue = ENGLISH) -> Iterator[str]:
    yield from (words("report.terminal.child", name=report["name"], count=report["games"]), "")
    yield f"{words('common.operator.times.sign'):>4}" + "".join(f"{b:>3}" for b in FACTORS)
    key = [
        words("report.terminal.key", sign=SIGNS[level], level=words(f"report.level.{level}"), count=count)
        for level, count in report["counts"].items()
    ]
    for a, row, entry in zip_longest(FACTORS, report["grid"], key, fillvalue=""):
        yield (f"{a:>4}" + "".join(f"{SIGNS[level]:>3}" for level in row) + f"     {entry}").rstrip()
    yield from ("", *wrap(report["note"], WIDTH), "")
    yield from _table(
        ("week", *FLUENCIES), [[w["week"], *w["counts"].values()] for w in report["weeks"]], words
    )
    for lines in _fact_lists(report, words):
        yield from ("", *lines)
    yield from _next(report["next"], words)


def class_lines(report: Report, words: Catalogue = ENGLISH) -> Iterator[str]:
    if report["last_game"]:
        yield from (words("report.terminal.last_game"), "")
        for player in report["last_game"]["players"]:
            name = player["name"] or words(f"common.seat.{player['seat']}")
            yield from wrap(words("report.terminal.player", name=name, note=player["note"]), WIDTH)
            yield from (f"  {line}" for lines in _fact_lists(player, words) for line in lines)
        yield ""
    rows = [[c["name"], c["games"], *c["counts"].values(), worst_sums(c, ", ")] for c in report["children"]]
    if rows:
        yield from (words("report.terminal.everybody", count=report["games"]), "")
        yield from (*_table(("name", "games", *FLUENCIES, "practise"), rows, words), "")
    yield from wrap(report["note"], WIDTH)
    if rows:
        yield words("report.terminal.one_child")
    if report["next"]:
        yield from _next(report["next"], words)


def worst_sums(child: Report, between: str) -> str:
    """Short enough for a cell of a table."""
    return between.join(fact["sum"].replace(" ", "") for fact in child["practise"][:3])


def _fact_lists(report: Report, words: Catalogue) -> Iterator[list[str]]:
    for kind in ("practise", "unlucky"):
        if lines := [f"  {words('report.equation', **fact):<14}  {fact['why']}" for fact in report[kind]]:
            yield [words(f"report.terminal.{kind}"), *lines]


def _next(advice: Report, words: Catalogue) -> list[str]:
    return ["", *wrap(words("report.terminal.next", **advice), WIDTH), f"  {advice['command']}"]


def _table(columns: Sequence[str], rows: Sequence[Sequence[object]], words: Catalogue) -> Iterator[str]:
    """Numbers stand to the right of their columns, and words to the left."""
    rows = [[words(f"report.column.{column}") for column in columns], *rows]
    widths = [max(_width(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = ((cell, " " * (width - _width(str(cell)))) for cell, width in zip(row, widths, strict=True))
        yield "  ".join(f"{gap}{c}" if isinstance(c, int) else f"{c}{gap}" for c, gap in padded).rstrip()


def _width(text: str) -> int:
    shown = [letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf")]
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in shown)
