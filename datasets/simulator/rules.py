"""Deals a game. Only as much of the rules is here as decides who turns what, and who sweeps."""

import math
import random
from collections import Counter
from dataclasses import dataclass

from referee.ranks import PRINTED, STANDARD


@dataclass(frozen=True)
class Dealt:
    hands: dict[int, list[str]]  # by child, for those who turn
    copies_left: dict[str, int]
    depth: int  # how many ties came just before it
    stakes: int  # face-down cards that each child lays first
    winner: int | None  # None for a tie


@dataclass(frozen=True)
class Game:
    players: int
    hand_size: int
    classic: bool
    printed: bool

    @classmethod
    def pick(cls, rng: random.Random) -> "Game":
        hand_size, classic = rng.choices([(2, False), (1, False), (3, False), (1, True)], [7, 1, 1, 1])[0]
        return cls(rng.choices([2, 3, 4], [6, 2, 2])[0], hand_size, classic, rng.random() < 0.4)

    @property
    def deck(self) -> list[str]:
        """Every rank that the reader can name."""
        return list(PRINTED if self.printed else STANDARD)

    def deal(self, rng: random.Random, most_turns: int = 12) -> list[Dealt]:
        ranks = self.deck[: 13 if self.classic else 12]
        pack = rng.sample(ranks * 4, 4 * len(ranks))
        stocks = [pack[n :: self.players][: len(pack) // self.players] for n in range(self.players)]
        turns: list[Dealt] = []
        played: Counter[str] = Counter()
        tied, depth = list(range(self.players)), 0
        while len(turns) < most_turns:
            turning = [n for n in tied if len(stocks[n]) >= self.hand_size]
            if len(turning) < 2:
                break
            if turns and rng.random() < 0.04:
                _bring_to_top(stocks, turns[-1].hands)  # the same hands twice running
            hands = {n: [stocks[n].pop() for _ in range(self.hand_size)] for n in turning}
            products = {n: math.prod(ranks.index(rank) + 1 for rank in hand) for n, hand in hands.items()}
            best = [n for n in turning if products[n] == max(products.values())]
            winner = best[0] if len(best) == 1 else None
            left = {rank: 4 - played[rank] * (not self.classic) for rank in ranks}
            turns.append(Dealt(hands, left, depth, int(self.classic and depth > 0), winner))
            played.update(rank for hand in hands.values() for rank in hand)
            depth = depth + 1 if winner is None else 0
            tied = best if depth and not self.classic else list(range(self.players))
        return turns


def _bring_to_top(stocks: list[list[str]], hands: dict[int, list[str]]) -> None:
    for child, hand in hands.items():
        for depth, rank in enumerate(reversed(hand)):
            top = len(stocks[child]) - len(hand) + depth
            if top >= 0 and rank in stocks[child]:
                found = stocks[child].index(rank)
                stocks[child][found], stocks[child][top] = stocks[child][top], rank
