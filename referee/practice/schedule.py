"""What to ask a child next: Leitner boxes, with their weakest facts first and few that they do not know."""

from collections import Counter
from collections.abc import Iterable, Sequence

from referee.messages.pupils import TABLES, Fact, Factors, Level, Visit
from referee.practice.tally import Tallies, in_order

LADDER = (1, 2, 10, 5, 3, 4, 11, 6, 9, 8, 7, 12)  # the tables, as schools tend to teach them
FOCUS, FOCUS_TIMES = 3, 2  # the weakest facts, and how often each is wanted in a game
HARD_SHARE = 0.3  # of a game's questions, those that the child may well not know
LIKELY = 0.8  # the chance from which a fact that was never tested counts as known


def tallies_of(visits: Iterable[Visit], operator: str = "times") -> Tallies:
    tallies = Tallies()
    for visit in visits:
        if visit.operator == operator:
            tallies.add(visit.facts, visit.day)
    return tallies


def difficulty(factors: Factors) -> float:
    """From 0 to 1. The easier of its tables counts most."""
    easier, harder = sorted(map(LADDER.index, factors))
    return (3 * easier + harder) / 44


def weakest(tallies: Tallies, level: Level) -> list[Factors]:
    facts = [tally.factors for tally in tallies.weak()]
    return [fact for fact in facts if level.covers(fact) and len(fact) < 3][:FOCUS]


def pick(card: int, level: Level, past: Tallies, met: Sequence[Fact], turns: int, today: int) -> int:
    """The other factor for this card. `met` is what the child has had so far in a game of `turns`."""
    choices = {in_order((card, other)): other for other in TABLES if level.covers((card, other))}
    asked, focus = Counter(fact.factors for fact in met), weakest(past, level)
    lately = {fact.factors: fact.right for fact in met if fact.right is not None}
    evidence = [(difficulty(of), t.latest != "wrong") for of, t in past.items() if t.latest and len(of) == 2]
    evidence += [(difficulty(fact), right) for fact, right in lately.items()]

    def is_known(fact: Factors) -> bool:
        if fact in focus or lately.get(fact) is False:
            return False
        if past[fact].latest:
            return "wrong" not in past[fact].recent[-2:]
        # It is judged by the facts that are about as hard, with two imagined answers for a start.
        alike = [right for hard, right in evidence if hard >= difficulty(fact) - 0.1]
        return (sum(alike) + 2 * (1 - difficulty(fact) / 2)) / (len(alike) + 2) >= LIKELY

    def urgency(fact: Factors) -> tuple[bool, int, int, float]:
        tally = past[fact]
        return lately.get(fact) is False, -asked[fact], tally.need + tally.is_due(today), difficulty(fact)

    hard = sum(fact.factors in focus or fact.right is False or not is_known(fact.factors) for fact in met)
    owed = {fact: FOCUS_TIMES - asked[fact] for fact in focus if asked[fact] < FOCUS_TIMES}
    room = HARD_SHARE * max(turns, len(met)) - hard
    if room >= 1 and (wanted := [fact for fact in owed if fact in choices]):
        # A square comes up with half as many cards as another fact, so it cannot wait.
        return choices[max(wanted, key=lambda fact: (owed[fact], fact[0] == fact[1]))]
    stretch = room - sum(owed.values()) >= 1 and hard <= HARD_SHARE * len(met)
    fitting = [fact for fact in choices if asked[fact] < FOCUS_TIMES and (stretch or is_known(fact))]
    return choices[max(fitting, key=urgency) if fitting else min(choices, key=difficulty)]
