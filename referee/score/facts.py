"""What each player of a game or a drill met, and the stars that they earned."""

from collections import Counter

from referee.messages.actions import Answer, Practice
from referee.messages.pupils import Fact
from referee.practice.tally import in_order
from referee.score.log import Log


def facts_met(log: Log) -> dict[str, list[Fact]]:
    """By seat, one for each turn."""
    rules, facts = log.rules, {seat: list[Fact]() for seat in log.seats}
    for entry in log.sheet.entries if rules.multiplies else ():
        for seat, factors in rules.sums(entry.hands, entry.picks).items():
            fact = Fact(in_order(factors), None, None, seat in entry.hinted, seat in entry.unknown)
            for answer in entry.answers:
                if answer.seat == seat:
                    _mark(fact, answer, rules.result(factors))
                    break
            if fact.unknown or seat == entry.slipped:
                fact.right = False
            facts[seat].append(fact)
    return facts


def fact_practised(answer: Practice) -> Fact:
    fact = Fact(in_order(answer.factors), None, None, answer.hinted, answer.unknown)
    _mark(fact, answer, answer.result)
    return fact


def _mark(fact: Fact, answer: Answer | Practice, result: int) -> None:
    fact.right, fact.seconds, fact.allowed = answer.is_right(result), answer.seconds, answer.allowed


def stars(log: Log) -> dict[str, int]:
    """One for a right answer at the first try with no hint, and one for catching a wrong answer."""
    catches = Counter(entry.given_to for entry in log.sheet.entries if entry.slipped)
    return {
        seat: catches[seat] + sum(bool(fact.right) and not fact.hinted for fact in facts)
        for seat, facts in facts_met(log).items()
    }
