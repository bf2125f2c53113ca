"""The short quiz that sets a level: up the tables, until two in a row are too hard."""

import statistics
from collections.abc import Sequence

from msgspec.structs import replace

from referee.messages.pupils import Fact, Factors, Level
from referee.practice.schedule import LADDER
from referee.practice.tally import FLUENT_SECONDS

# For each table, a question, and another that gives a second chance.
_OTHER_FACTORS = {2: (6, 8), 10: (7, 4), 5: (7, 6), 3: (8, 6), 4: (7, 8), 11: (6, 8)} | {
    6: (8, 7),
    9: (7, 6),
    8: (7, 8),
    7: (7, 12),
    12: (8, 6),
}
LONGER_TIMES = (8, 12, 20)


def next_question(answers: Sequence[Fact]) -> Factors | None:
    return _climb(answers)[1]


def level_after(answers: Sequence[Fact], before: Level) -> Level:
    """The tables that were passed and the next one to learn, with time for most of their answers."""
    passed = [1, *_climb(answers)[0]]
    tables = sorted([*passed, *[table for table in LADDER if table not in passed][:1]])
    needed = 1.3 * statistics.median([fact.seconds or 0 for fact in answers if fact.right] or [0])
    longer = next((time for time in LONGER_TIMES if time >= needed), LONGER_TIMES[-1])
    return replace(before, tables=tuple(tables), seconds=longer if needed > FLUENT_SECONDS else None)


def _climb(answers: Sequence[Fact]) -> tuple[list[int], Factors | None]:
    """The tables passed so far, and the question that is due."""
    left, passed, failed_running = list(answers), list[int](), 0
    for table in LADDER[1:]:
        for other in _OTHER_FACTORS[table]:
            if not left:
                return passed, (other, table)
            if (answer := left.pop(0)).right and not answer.hinted:
                passed.append(table)
                break
        failed_running = 0 if table in passed else failed_running + 1
        if failed_running == 2:
            break
    return passed, None
