"""The reports as lines for a terminal."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from referee.messages.pupils import TABLES
from referee.messages.settings import flag
from referee.report.child import STANDINGS
from referee.report.summaries import Report
from referee.text import Catalogue

SIGNS = {"mastered": "#", "fluent": "+", "slow": "~", "wrong": "X", "met": "o", "not met": "."}
WIDTH = 78


def child_lines(report: Report, words: Catalogue) -> Iterator[str]:
    yield from (words("report.terminal.child", name=report["name"], count=report["games"]), "")
    yield from (*wrap(report["sentence"], WIDTH), "")
    if progress := report["progress"]:
        yield from (progress["title"], *wrap(f"{progress['text']} {progress['note']}", WIDTH), "")
    yield words(f"common.operator.{report['operator']}.sign").rjust(4) + "".join(f"{b:>3}" for b in TABLES)
    key = [
        words("report.terminal.key", sign=SIGNS[level], level=words(f"report.level.{level}"), count=count)
        for level, count in report["counts"].items()
    ]
    for a, row, entry in zip_longest(TABLES, report["grid"], key, fillvalue=""):
        yield (f"{a:>4}" + "".join(f"{SIGNS[level]:>3}" for level in row) + f"     {entry}").rstrip()
    yield from ("", *wrap(report["note"], WIDTH), "")
    yield from _table(
        ("week", *STANDINGS), [[w["week"], *w["counts"].values()] for w in report["weeks"]], words
    )
    for lines in _fact_lists(report, words):
        yield from ("", *lines)
    if report["addition"]:
        yield from ("", *wrap(report["addition"], WIDTH))
    yield from _next(report["next"], words)


def class_lines(report: Report, words: Catalogue) -> Iterator[str]:
    if report["last_game"]:
        yield from (words("report.terminal.last_game"), "")
        for player in report["last_game"]["players"]:
            name = player["name"] or words(f"common.seat.{player['seat']}")
            yield from wrap(words("report.terminal.player", name=name, note=player["note"]), WIDTH)
            yield from (f"  {line}" for lines in _fact_lists(player, words) for line in lines)
        yield ""
    rows = [
        [c["name"], c["games"], *map(c["counts"].get, STANDINGS[:-1]), c["instead"] or worst_sums(c, ", ")]
        for c in report["children"]
    ]
    if rows:
        yield from (words("report.terminal.everybody", count=report["games"]), "")
        yield from (*_table(("name", "games", *STANDINGS[:-1], "practise"), rows, words), "")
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
    # For the cards last played with. A learned deck is left out: the reader's computer may lack it.
    settings = advice["settings"] | {"deck": advice["printed_deck"] and "printed"}
    command = " ".join(f"{flag(option)} {value}" for option, value in settings.items() if value)
    return ["", *wrap(words("report.terminal.next", **advice), WIDTH), f"  referee {command}"]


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
