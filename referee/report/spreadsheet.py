"""Every child's facts as CSV, one row for each child and fact. It is a stored format, so always English."""

import csv
import io
import math
from collections.abc import Iterable, Iterator
from functools import cache

from referee.messages.phrase import written_sum
from referee.report.child import FACTS, Child
from referee.report.records import Records
from referee.report.tally import Factors, Luck, Tally
from referee.text import ENGLISH

COUNTS = ("met", "fluent", "slow", "wrong", "hinted")
LUCK = ("won", "lost", "cards_lost")
COLUMNS = ("name", "fact", "product", "level", "practise", *COUNTS, *LUCK, "last_met")


def facts_csv(records: Records, name: str | None = None) -> bytes:
    """One child's rows, or everybody's. The byte order mark is what makes Excel read it as UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for child in records.children.values() if name is None else [records.child(name)]:
        longer_sums = sorted(child.tallies.keys() - set(FACTS))
        writer.writerows(_rows(child.name, child, [*FACTS, *longer_sums]))
    if name is None:
        for label, child in _unnamed_seats(records):
            writer.writerows(_rows(label, child, sorted(child.tallies)))
    return text.getvalue().encode("utf-8-sig")


def _unnamed_seats(records: Records) -> Iterator[tuple[str, Child]]:
    for number, game in enumerate(records.games, start=1):
        for seat in game.seats:
            if seat.name is None:
                yield f"(unnamed, {seat.seat} seat, game {number})", Child([seat])


@cache
def _written(factors: Factors) -> str:
    return ENGLISH.say(written_sum(factors))


def _rows(name: str, child: Child, facts: Iterable[Factors]) -> Iterator[list[object]]:
    # A leading apostrophe stops a spreadsheet from running the name as a formula.
    cell = f"'{name}" if name.startswith(tuple("=+-@＝＋－＠")) else name  # noqa: RUF001
    for factors in facts:
        tally, luck = child.tallies.get(factors) or Tally(factors), child.luck.get(factors) or Luck(factors)
        verdict = [ENGLISH(f"report.level.{tally.level}"), "yes" if tally.need else "no"]
        counts = [getattr(tally, column) for column in COUNTS] + [getattr(luck, column) for column in LUCK]
        yield [cell, _written(factors), math.prod(factors), *verdict, *counts, tally.last_met]
