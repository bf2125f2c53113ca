"""What stands in the way of a call, and when it has stood long enough to trouble a person with."""

from collections import Counter
from collections.abc import Sequence

from referee.table.expectation import Expectation
from referee.table.explanations import Belief, Explanation
from referee.table.update import Problem

# Seconds for which a problem must last before it is told, since children mend most slips unasked.
_GRACE_S = {"stray": 0.6, "copies": 0.6, "extra": 1.2, "unreadable": 1.5}
_GRACE_S |= {"newcomer": 2.5, "crowded": 3.0, "absent": 7.0}


def faults(turn: Explanation, expected: Expectation) -> list[Problem]:
    """What would be wrong with the turn, if this is how it lies."""
    problems, shown = [], Counter[str]()
    for seat, hand in turn.hands.items():
        allowed = expected.hand_size if seat in (expected.turning or turn.hands) else 0
        if sum(card.laid for card in hand) > allowed:
            problems.append(Problem("extra", seat))
    seats = {card: seat for seat, hand in turn.hands.items() for card in hand}
    for card in sorted(seats, key=lambda card: card.id):
        if card.rank is None:
            problems.append(Problem("unreadable", seats[card], card.id))
        elif card.rank not in expected.copies_left:
            problems.append(Problem("stray", seats[card], card.id, card.rank))
        elif not card.named:
            shown[card.rank] += 1
            if shown[card.rank] > expected.copies_left[card.rank]:
                problems.append(Problem("copies", seats[card], card.id, card.rank))
    return problems


def doubt(belief: Belief) -> str | None:
    """A word for how the runner-up differs from the best explanation."""
    if belief.rival is None:
        return None
    cards, theirs = set(belief.best.cards), set(belief.rival.cards)
    return "old" if theirs < cards else "extra" if theirs > cards else "whose" if theirs == cards else "which"


def find_problems(t: float, belief: Belief, expected: Expectation) -> list[Problem]:
    """A card that may be no part of the play is worth asking about only when the turn hangs on it."""
    best, size = belief.best, expected.hand_size
    hangs = best.whole and 2 * len(belief.firm) >= len(best.cards)
    plain = {
        c.id
        for c in best.cards
        if c.laid and c.hits > (2 if c.rank else 7) and c.is_still(t) and (hangs or c in belief.firm)
    }
    problems = [each for each in faults(best, expected) if each.card is None or each.card in plain]
    if len(best.hands) > (expected.players or 4):
        problems.append(Problem("extra"))
    if problems or not belief.firm:
        return problems
    if hangs and belief.rival:
        doubted = [(seat, c) for seat, hand in best.hands.items() for c in hand if c not in belief.firm]
        if doubt(belief) == "extra":
            return [each for each in faults(belief.rival, expected) if each.kind == "extra"]
        if doubt(belief) == "whose":
            return [Problem("crowded")]
        return [Problem("unreadable", seat, card.id) for seat, card in doubted if card.id in plain]
    begun = any(len(hand) == size and set(hand) <= set(belief.firm) for hand in best.hands.values())
    return [Problem("absent", seat) for seat, hand in best.hands.items() if begun and len(hand) < size]


class Complaints:
    """Gives each problem once, however it flickers, and only when it has lasted."""

    def __init__(self) -> None:
        self.standing: tuple[Problem, ...] = ()
        self._since: dict[Problem, float] = {}
        self._told: set[tuple[str, str | None, str | None]] = set()

    def review(self, t: float, problems: Sequence[Problem]) -> tuple[Problem, ...]:
        """Those to tell now."""
        self._since = {problem: self._since.get(problem, t) for problem in problems}
        self.standing = tuple(p for p, since in self._since.items() if t - since >= _GRACE_S[p.kind])
        new = {(p.kind, p.seat, p.rank): p for p in reversed(self.standing)}
        told, self._told = self._told, self._told | new.keys()
        return tuple(problem for key, problem in reversed(new.items()) if key not in told)
