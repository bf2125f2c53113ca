"""Simulated children play the coach game: `python -m datasets.trials.coach [--children N] [--players N]`.

Each has a chance of knowing each fact, which the referee never sees, and does not learn. Their records hold a
few earlier games of multiplication war.
"""

import argparse
import math
import random
import statistics
from collections import Counter
from dataclasses import dataclass, field

from referee.messages import commands
from referee.messages.inputs import KnownPupils
from referee.messages.pupils import TABLES, Fact, Factors, Level, Pupil, Visit
from referee.messages.settings import Settings
from referee.practice.schedule import LADDER, tallies_of, weakest
from referee.practice.tally import FACTS, in_order
from referee.score.facts import facts_met
from referee.score.match import Match

KNOWS = 0.75  # a fact that the child gets right this often
MOST_GAMES = 3
DAY = 740_000


class SimulatedChild:
    def __init__(self, chance: random.Random) -> None:
        self.level = Level(tuple(sorted(LADDER[: chance.randint(4, 12)])))
        skill = chance.uniform(3, 7)
        self.chances = {}
        for fact in FACTS:
            # Big products are hard, but for the rules of 1, 10 and 11. Each child has gaps of their own too.
            size = math.log(math.prod(fact)) * (0.4 if {1, 10, 11} & {*fact} else 1)
            self.chances[fact] = 1 / (1 + math.exp(1.2 * size - skill + chance.gauss(0, 1.2)))
        self.visits = []
        for game in range(chance.randint(2, 10)):
            dealt = [in_order(tuple(chance.choices(TABLES, k=2))) for _ in range(12)]
            right = {fact: chance.random() < self.chances[fact] for fact in dealt if self.level.covers(fact)}
            facts = [Fact(fact, right.get(fact), 3, False, False) for fact in dealt]
            self.visits.append(Visit(str(game), DAY - 10 + game, "multiplication", "times", facts))


@dataclass
class Findings:
    games_needed: list[int] = field(
        default_factory=list
    )  # for all of a child's weakest facts to be met twice
    known_shares: list[float] = field(default_factory=list)  # of each child's questions
    outside: int = 0


def play(children: list[SimulatedChild], game: int, chance: random.Random) -> list[list[Fact]]:
    names = tuple(f"child {number}" for number in range(len(children)))
    match = Match(
        Settings("coach", deck="printed", deck_kind="printed", names=names, answers="aloud"), f"{game}"
    )
    history = match.series.history
    pupils = [Pupil(child.level, tuple(child.visits)) for child in children]
    match.step(KnownPupils(DAY + game, dict(zip(names, pupils, strict=True))))
    pile = chance.sample([*map(str, TABLES)] * 4, 48)
    while not history.ending:
        match.step(
            commands.EnterTurn({seat: (pile.pop(),) for seat in history.rules.turning(history.position)})
        )
        while (asked := match.questions.question()) and asked.seat and asked.factors:
            child = children[history.seats.index(asked.seat)]
            match.step(commands.Judge(chance.random() < child.chances[in_order(asked.factors)]))
    met = [*facts_met(history).values()]
    for child, facts in zip(children, met, strict=True):
        child.visits.append(Visit(history.id, DAY + game, "coach", "times", facts))
    return met


def trial(count: int, players: int = 2, seed: int = 0) -> Findings:
    chance, found = random.Random(seed), Findings()
    for _ in range(count // players):
        children = [SimulatedChild(chance) for _ in range(players)]
        weak = [weakest(tallies_of(child.visits), child.level) for child in children]
        games = [play(children, game, chance) for game in range(MOST_GAMES)]
        for at, child in enumerate(children):
            asked = [[fact.factors for fact in game[at]] for game in games]
            every = [fact for game in asked for fact in game]
            found.outside += sum(not child.level.covers(fact) for fact in every)
            found.known_shares.append(statistics.mean(child.chances[fact] >= KNOWS for fact in every))
            if weak[at]:
                found.games_needed.append(_games_until_twice(weak[at], asked))
    return found


def _games_until_twice(facts: list[Factors], games: list[list[Factors]]) -> int:
    met = Counter[Factors]()
    for number, asked in enumerate(games, 1):
        met.update(asked)
        if all(met[fact] >= 2 for fact in facts):
            return number
    return len(games) + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=int, default=1000)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    found = trial(args.children, args.players, args.seed)
    games, shares = found.games_needed, found.known_shares
    print(f"Games until all three weakest facts are met twice: median {statistics.median(games):g}")
    print(f"  within one game for {games.count(1)} of the {len(games)} children who have weak facts")
    print(f"Questions that the child knows: {statistics.mean(shares):.1%}")
    print(f"  two in three or more for {sum(share >= 2 / 3 for share in shares)} of {len(shares)} children")
    print(f"Questions outside the child's tables: {found.outside}")


if __name__ == "__main__":
    main()
