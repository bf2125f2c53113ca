"""The multiplication facts that each player met in a game, and what is really known about each."""

from typing import NamedTuple

from referee.match.history import History, PlayedTurn


class Fact(NamedTuple):
    turn: int
    seat: str
    name: str | None
    factors: tuple[int, ...]
    product: int
    result: str | None  # won, lost or tied; None where the size of the product decided nothing
    cards_lost: int
    right: bool | None  # at the first try; None when it was never tested
    seconds: float | None
    hinted: bool
    unknown: bool
    caught: bool


def facts_met(history: History) -> list[Fact]:
    """One for each player and turn."""
    if not history.rules.multiplies:
        return []
    names, facts = history.names, []
    staked: dict[str, int] = {}
    for turn in history.turns:
        number, entry, step = turn
        for seat, hand in entry.hands.items():
            product = step.products[seat]
            first = (
                next((each for each in entry.answers if each.seat == seat), None) if entry.answers else None
            )
            unknown, caught = seat in entry.unknown, seat == entry.slipped
            result = None if history.rules.needs_answer or entry.given_to else _result(turn, seat)
            lost = staked.get(seat, 0) + len(hand) if result == "lost" else 0
            right = False if unknown or caught else first.is_right(product) if first else None
            seconds, hinted = first.seconds if first else None, seat in entry.hinted
            met = number, seat, names.get(seat), step.factors[seat], product
            facts.append(Fact(*met, result, lost, right, seconds, hinted, unknown, caught))
        staked = step.after.stakes
    return facts


def _result(turn: PlayedTurn, seat: str) -> str:
    products, outcome = turn.step.products, turn.step.outcome
    if outcome.verdict == "won":
        return "won" if seat == outcome.winner else "lost"
    return "tied" if products[seat] == max(products.values()) else "lost"
