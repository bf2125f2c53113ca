"""Journals of one child's answers."""

from referee.messages.actions import result_of
from tests.support.journals import ScriptedGame


def drill(name, kind, answers, operator="times", **fields):
    """Each answer is two factors and the seconds that it took, or None for a wrong one."""
    journal = ScriptedGame(name, game="solo")
    for a, b, seconds in answers:
        given = result_of((a, b), operator) + (seconds is None)
        answer = {"factors": [a, b], "given": given, "seconds": seconds or 2}
        journal.do("practice", kind=kind, operator=operator, **answer, **fields)
    return journal


def game(name, answers, allowed=None, **settings):
    """The same, in a game of up to twelve turns against Ben, who is never checked."""
    played = ScriptedGame(name, "Ben", **settings)
    for a, b, seconds in answers:
        given = played.history.rules.result((a, b)) + (seconds is None)
        played.turn((a, b), (1, 1))
        played.mark("answer", seat="left", given=given, seconds=seconds or 2, allowed=allowed)
    return played


def table_of(number, seconds=2):
    return [(other, number, seconds) for other in range(2, 11)]


def save(folder, *journals):
    """One a day."""
    for day, journal in enumerate(journals):
        journal.save(folder, day)
