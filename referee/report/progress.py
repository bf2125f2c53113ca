"""What a child has learnt. Each fact is compared with itself, so being dealt more facts is no gain."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from referee.messages.pupils import Fact, Factors
from referee.practice.tally import FACTS, FLUENT_SECONDS, Tallies, fluency
from referee.report.child import Child


class Progress(NamedTuple):
    quiz: date | None  # without one, the baseline is each fact's first checked answer
    compared: int  # the facts that have a baseline, and a checked answer after it
    then: int  # those of them that were fluent at the baseline
    now: int  # and at their latest answer
    newly_mastered: list[Factors]  # the biggest first

    @property
    def learnt(self) -> int:
        """No more than the net gain, since a child who slips at random is always mending some facts."""
        return max(0, min(len(self.newly_mastered), self.now - self.then))


def progress_of(child: Child) -> Progress:
    quiz = next((seat for seat in child.seats if seat.drill == "quiz"), None)
    answers, by_the_quiz = defaultdict[Factors, list[Fact]](list), dict[Factors, int]()
    for seat in child.seats:
        for fact in seat.facts:
            if fact.right is not None:
                answers[fact.factors].append(fact)
        if seat is quiz:
            by_the_quiz = {factors: len(given) for factors, given in answers.items()}
    compared = [of for of in reversed(FACTS) if len(answers[of]) > by_the_quiz.get(of, 1)]
    baseline = Tallies()
    for factors in compared:
        # Being given more time is not learning, so the baseline is marked by today's clock.
        allowed = max(fact.allowed or FLUENT_SECONDS for fact in answers[factors][-3:])
        early = answers[factors][: by_the_quiz.get(factors, 1)]
        baseline.add([replace(fact, allowed=allowed) for fact in early], None)
    known = [of for of in compared if baseline[of].latest == "fluent"]
    new = [of for of in compared if child.tallies[of].mastered and not (of in known or baseline[of].mastered)]
    now = sum(fluency(answers[of][-1]) == "fluent" for of in compared)
    return Progress(quiz.day if quiz else None, len(compared), len(known), now, new)
