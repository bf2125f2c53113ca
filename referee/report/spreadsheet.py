"""The facts and the answers as CSV. They are stored formats, so always English."""

import csv
import io
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import cache

from referee.messages.actions import Answer, Practice, result_of
from referee.messages.phrase import written_sum
from referee.messages.pupils import Fact
from referee.practice.tally import FACTS, Fluency, fluency, seconds_allowed
from referee.report.child import Child
from referee.report.facts import Seat
from referee.report.records import Records
from referee.score.log import Log
from referee.text import ENGLISH

COUNTS, LUCK = ("met", "fluent", "slow", "wrong", "hinted"), ("won", "lost", "cards_lost")
_YES = {True: "yes", False: "no"}
_written = cache(lambda factors, operator: ENGLISH.say(written_sum(factors, operator)))
Row = Sequence[object]


def facts_csv(records: Records, name: str | None = None) -> bytes:
    """A row for each multiplication fact of one child, or of everybody."""
    headings = ("name", "fact", "product", "level", "practise", *COUNTS, *LUCK, "last_met", "mastered")
    return _csv(headings, _labelled(records, name, lambda child: _fact_rows(child.at("times"))))


def answers_csv(records: Records, name: str | None = None) -> bytes:
    """A row for each answer of one child, or of everybody, in the order given."""
    where = ("name", "date", "game_id", "activity", "turn", "operation", "fact", "result")
    how = ("try", "given", "right", "level", "seconds", "allowed", "hinted", "did_not_know")
    return _csv((*where, *how), _labelled(records, name, _answer_rows))


def _csv(headings: Row, rows: Iterable[Row]) -> bytes:
    """The byte order mark is what makes Excel read it as UTF-8."""
    csv.writer(text := io.StringIO()).writerows([headings, *rows])
    return text.getvalue().encode("utf-8-sig")


def _labelled(records: Records, name: str | None, rows: Callable[[Child], Iterable[Row]]) -> Iterator[Row]:
    children = [(c.name, c) for c in (records.children.values() if name is None else [records.child(name)])]
    for number, seats in enumerate(records.games if name is None else (), start=1):
        children += [(f"(unnamed, {s.seat} seat, game {number})", Child([s])) for s in seats if not s.name]
    for label, child in children:
        # A leading apostrophe stops a spreadsheet from running the name as a formula.
        cell = f"'{label}" if label.startswith(tuple("=+-@＝＋－＠")) else label  # noqa: RUF001
        yield from ([cell, *row] for row in rows(child))


def _fact_rows(child: Child) -> Iterator[Row]:
    for factors in dict.fromkeys([*(FACTS if child.name else ()), *sorted(child.tallies)]):
        tally, luck = child.tallies[factors], child.luck[factors]
        verdict = [_level(tally.level), _YES[tally.need > 0]]
        counts = [getattr(tally, column) for column in COUNTS] + [luck[column] for column in LUCK]
        day = tally.last_met and date.fromordinal(tally.last_met)
        yield [_written(factors, "times"), math.prod(factors), *verdict, *counts, day, _YES[tally.mastered]]


def _answer_rows(child: Child) -> Iterator[Row]:
    for seat in child.every_seat:
        log, operation = seat.log.recall(), "addition" if seat.operator == "plus" else "multiplication"
        for fact, (turn, answers) in zip(seat.facts, _answers_by_turn(log, seat), strict=True):
            result = result_of(fact.factors, seat.operator)
            where = [seat.day, log.id.lstrip("=+-@"), seat.drill or log.rules.name, turn, operation]
            for how in _tries(fact, answers, result):
                yield [*where, _written(fact.factors, seat.operator), result, *how]


def _answers_by_turn(log: Log, seat: Seat) -> Iterator[tuple[int, Sequence[Answer | Practice]]]:
    """In step with the seat's facts."""
    yield from ((turn, [] if each.unknown else [each]) for turn, each in enumerate(log.practice, start=1))
    for turn, entry in enumerate(() if seat.drill else log.sheet.entries, start=1):
        if seat.seat in log.rules.sums(entry.hands, entry.picks):
            yield turn, [answer for answer in entry.answers if answer.seat == seat.seat]


def _tries(fact: Fact, answers: Sequence[Answer | Practice], result: int) -> Iterator[Row]:
    """The first try is the one that sets a level. A caught slip is a try, though nothing was typed."""
    tries = [(answer.given, answer.is_right(result), answer.seconds) for answer in answers]
    if fact.unknown or (fact.right is False and not tries):
        tries.append((None, False, None))
    allowed = seconds_allowed(fact)
    for number, (given, right, seconds) in enumerate(tries, start=1):
        verdict = (_YES[bool(fact.right)], _level(fluency(fact))) if number == 1 else (_YES[right], None)
        gave_up = fact.unknown and number == len(tries)
        yield [number, given, *verdict, seconds, f"{allowed:g}", _YES[fact.hinted], _YES[gave_up]]


def _level(level: Fluency) -> str:
    return "right but slow" if level == "slow" else level
