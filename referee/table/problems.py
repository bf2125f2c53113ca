"""What stands in the way of a call, and when it has stood long enough to trouble a person with."""

from collections import Counter
from collections.abc import Sequence

from referee.table.expectation import Expectation
from referee.table.layout import TurnLayout
from referee.table.update import Problem

# Seconds for which a problem must last before it is told, since children mend most slips unasked.
_GRACE_S = {
    "stray": 0.6,
    "copies": 0.6,
    "extra": 1.2,
    "unreadable": 1.5,
    "newcomer": 1.5,
    "crowded": 3.0,
    "absent": 7.0,
}


def find_problems(t: float, layout: TurnLayout, expected: Expectation) -> list[Problem]:
    problems = [Problem("crowded")] if layout.crowded else []
    problems += [Problem("newcomer")] if layout.newcomer else []
    problems += [Problem("extra", seat) for seat in layout.out_of_turn]
    shown: Counter[str] = Counter()
    for card, seat in sorted(
        ((c, s) for s, hand in layout.hands.items() for c in hand), key=lambda p: p[0].id
    ):
        if card.rank is None:
            # A faint card is worth asking about only when the turn hangs on it.
            in_view = card.checked and card.at_rest(t) and not card.held(t) and card.hits > 4
            if in_view and (layout.complete or not card.faint):
                problems.append(Problem("unreadable", seat, card.id))
        elif card.rank not in expected.copies_left:
            problems.append(Problem("stray", seat, card.id, card.rank))
        elif not card.named_as:
            shown[card.rank] += 1
            # One that may be on its way to a pile is worth asking about only when the turn hangs on it.
            if shown[card.rank] > expected.copies_left[card.rank] and (layout.complete or not card.doubt_s):
                problems.append(Problem("copies", seat, card.id, card.rank))
    for seat, hand in layout.hands.items():
        if sum(card.checked and (card.judged or card.hits > 4) for card in hand) > layout.size:
            problems.append(Problem("extra", seat))
    if not problems and any(
        len(hand) == layout.size and not all(c.doubt_s for c in hand) for hand in layout.hands.values()
    ):
        problems += [Problem("absent", seat) for seat, _ in layout.lacking]
    return problems


class Complaints:
    """Gives each problem once, however it flickers, and only when it has lasted."""

    def __init__(self) -> None:
        self._since: dict[Problem, float] = {}
        self._told: set[tuple[str, str | None, str | None]] = set()

    def review(
        self, t: float, problems: Sequence[Problem]
    ) -> tuple[tuple[Problem, ...], tuple[Problem, ...]]:
        """Those to tell now, and all that stand."""
        self._since = {problem: self._since.get(problem, t) for problem in problems}
        standing = tuple(p for p, since in self._since.items() if t - since >= _GRACE_S[p.kind])
        new = []
        for problem in standing:
            if (problem.kind, problem.seat, problem.rank) not in self._told:
                self._told.add((problem.kind, problem.seat, problem.rank))
                new.append(problem)
        return tuple(new), standing
