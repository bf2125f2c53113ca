"""What to ask a child next: Leitner boxes, with their weakest facts first and few that they do not know."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from referee.messages.pupils import TABLES, Fact, Factors, Level, Visit
from referee.practice.tally import FACTS, Tallies, in_order

LADDER = (1, 2, 10, 5, 3, 4, 11, 6, 9, 8, 7, 12)  # the tables, as schools tend to teach them
FOCUS, FOCUS_TIMES = 3, 2  # the weakest facts, and how often each is wanted in a game
HARD_SHARE = 0.3  # of a game's questions, those that the child may well not know
_BOREDOM = 0.08  # for each repeat, against a difficulty or a chance
LIKELY = 0.85  # the chance of a right answer from which a fact counts as known


def tallies_of(visits: Iterable[Visit], operator: str = "times") -> Tallies:
    tallies = Tallies()
    for visit in visits:
        if visit.operator == operator:
            tallies.add(visit.facts, visit.day)
    return tallies


@cache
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
    owed = {fact: FOCUS_TIMES - asked[fact] for fact in focus if asked[fact] < FOCUS_TIMES}
    room = HARD_SHARE * turns - sum(asked[fact] for fact in focus)
    if room >= 1 and (wanted := [fact for fact in owed if fact in choices]):
        # A fact can wait if its other factor may still be turned, and no other fact needs that card.
        def can_wait(fact: Factors) -> float:
            other = choices[fact]
            return 0 if other == card else 1 / sum(owed[each] for each in owed if other in each)

        return choices[max(wanted, key=lambda fact: owed[fact] - 2 * can_wait(fact))]

    chances = _chances(past, met)
    known = {fact for fact, chance in chances.items() if chance >= LIKELY} - {*focus}
    hard = sum(fact.factors not in known for fact in met)
    stretch = hard + sum(owed.values()) + 1 <= HARD_SHARE * turns and hard <= HARD_SHARE * len(met)
    missed = {fact.factors for fact in met if fact.right is False}

    def urgency(fact: Factors) -> tuple[bool, int, int, float]:
        worn = sum(choices[fact] in each.factors for each in met)  # the same table all evening is dull
        due = past[fact].need + past[fact].is_due(today)
        return fact in missed, -asked[fact], due, difficulty(fact) - _BOREDOM * worn

    def safety(fact: Factors) -> float:
        return chances[fact] - _BOREDOM * asked[fact]

    fitting = [fact for fact in choices if asked[fact] < FOCUS_TIMES and (stretch or fact in known)]
    return choices[max(fitting, key=urgency) if fitting else max(choices, key=safety)]


def _chances(past: Tallies, met: Sequence[Fact]) -> dict[Factors, float]:
    """Each fact is judged by its own last answers, and by those to facts that are at least about as hard."""
    answers = {fact: [how != "wrong" for how in past[fact].recent] for fact in FACTS}
    for each in met:
        answers[each.factors] += [] if each.right is None else [each.right]
    evidence = [(difficulty(fact), right) for fact in FACTS for right in answers[fact]]
    chances = {}
    for fact, own in answers.items():
        hardness = difficulty(fact)
        alike = [right for other, right in evidence if other >= hardness - 0.1]
        usual = (sum(alike) + 2 * (1 - hardness / 2)) / (len(alike) + 2)  # two imagined answers make a start
        chances[fact] = (sum(own) + 2 * usual) / (len(own) + 2)
    return chances
