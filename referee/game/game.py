"""A game in progress: turns are pushed on, and everything else follows from them."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.game.position import Ending, Outcome, Position, Turn
from referee.game.rules import Rules


class Step(NamedTuple):
    turn: Turn
    factors: dict[str, tuple[int, ...]]
    products: dict[str, int]
    outcome: Outcome
    after: Position


class Game:
    def __init__(self, rules: Rules, seats: Sequence[str]) -> None:
        self.rules = rules
        self.steps: list[Step] = []
        self._dealt = rules.deal(seats)

    def position_after(self, turns: int) -> Position:
        return self.steps[turns - 1].after if turns else self._dealt

    @property
    def position(self) -> Position:
        return self.position_after(len(self.steps))

    @property
    def ending(self) -> Ending | None:
        return self.rules.ending(self.position) if self.steps else None

    def push(self, turn: Turn) -> Step:
        position = self.position.copy()
        position.playing_on |= turn.playing_on
        factors = self.rules.sums(turn.hands, turn.picks)
        products = {seat: self.rules.result(numbers) for seat, numbers in factors.items()}
        self.steps.append(Step(turn, factors, products, self.rules.play(position, turn, products), position))
        return self.steps[-1]
