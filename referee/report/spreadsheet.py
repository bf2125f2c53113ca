"""Every child's facts as CSV, one row for each child and fact. It is a stored format, so always English."""

import csv
import io
import math
from datetime import date
from functools import cache

from referee.messages.phrase import written_sum
from referee.practice.tally import FACTS
from referee.report.child import Child
from referee.report.records import Records
from referee.text import ENGLISH

COUNTS, LUCK = ("met", "fluent", "slow", "wrong", "hinted"), ("won", "lost", "cards_lost")
_written = cache(lambda factors: ENGLISH.say(written_sum(factors)))


def facts_csv(records: Records, name: str | None = None) -> bytes:
    """One child's rows, or everybody's. The byte order mark is what makes Excel read it as UTF-8."""
    children = [(c.name, c) for c in (records.children.values() if name is None else [records.child(name)])]
    for number, seats in enumerate(records.games if name is None else (), start=1):
        children += [(f"(unnamed, {s.seat} seat, game {number})", Child([s])) for s in seats if not s.name]
    writer = csv.writer(text := io.StringIO())
    writer.writerow(("name", "fact", "product", "level", "practise", *COUNTS, *LUCK, "last_met"))
    for label, child in children:
        # A leading apostrophe stops a spreadsheet from running the name as a formula.
        cell = f"'{label}" if label.startswith(tuple("=+-@＝＋－＠")) else label  # noqa: RUF001
        for factors in dict.fromkeys([*(FACTS if child.name else ()), *sorted(child.tallies)]):
            tally, luck = child.tallies[factors], child.luck[factors]
            verdict = [ENGLISH(f"report.level.{tally.level}"), "yes" if tally.need else "no"]
            counts = [getattr(tally, column) for column in COUNTS] + [luck[column] for column in LUCK]
            day = tally.last_met and date.fromordinal(tally.last_met)
            writer.writerow([cell, _written(factors), math.prod(factors), *verdict, *counts, day])
    return text.getvalue().encode("utf-8-sig")
