"""Fits the follower's weights to simulated games, and writes them into `referee/table/weights.py`.

Each time that the follower explains the table, the true explanation should beat the others that it found.
That is a conditional logit, which Newton's method fits. The follower finds only the rivals that its present
weights make plausible, so a weight moves a short way in each round, and never changes its sign.
"""

import argparse
import itertools
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from datasets.simulator.levels import LEVELS
from datasets.trials.simulated import Trial
from referee.table import weights
from referee.table.expectation import Expectation
from referee.table.explanations import Hand
from referee.table.follower import Follower
from referee.table.track import Track
from referee.table.update import Update
from referee.table.weights import Clues

_PRIOR = 1.0  # the precision with which each weight is pulled toward its present value
_FARTHEST = 2.0  # that a weight moves in a round
# What each kind of view is worth: a wrong turn could be called; the true one could; no call is at stake.
_WRONG_CALL, _RIGHT_CALL, _NO_CALL = 4.0, 1.0, 0.05
_AIM = weights.MARGIN + 1.5  # the lead that a true turn should have
_RIVALS = 6  # of the wrong explanations; the rest are too far behind to matter
_NAMES = list(weights.WEIGHTS)
# The simulator seldom shows what these guard against. Cases in tests/table set them.
_PINNED = (
    "background",
    "first_background",
    "misread",
    "resurfaced_yet_covered",
    "riffled",
    "stacked",
    "resurfaced",
    "elsewhere_as_a_pile_went",
    "nudged_and_replaced",
)


class Example(NamedTuple):
    true: Clues
    wrong: list[Clues]
    worth: float
    lead: float  # by which the true one should win


class Pupil(Follower):
    """Notes its explanations beside the true one, just before each decision."""

    def __init__(self, trial: Trial) -> None:
        super().__init__()
        self._trial, trial.follower = trial, self
        self.examples: dict[object, Example] = {}  # one for each state of the table

    def _decide(self, t: float, expected: Expectation) -> Update:
        cards, belief, seated = list(self._survey.clues), self._belief, bool(self._seats.homes)
        ready = [turn for turn in belief.whole if all(card.rank and card.is_still(t) for card in turn.cards)]
        key = self._trial.play.done, len(ready), tuple((card.id, round(card.odds / 3)) for card in cards)
        if cards and key not in self.examples and (truth := _true_hands(self._trial, cards)) is not None:
            ranks = _ranks(truth, seated)
            wrong = [each for each in belief.explanations if _ranks(each.hands, seated) != ranks]
            worth, lead = _NO_CALL, 0.0
            if any(turn not in wrong for turn in ready):
                worth, lead = _RIGHT_CALL, _AIM
            elif ready:
                worth, wrong = _WRONG_CALL, ready
            rivals = [self._clues(each.hands) for each in wrong[:_RIVALS]]
            self.examples[key] = Example(self._clues(truth), rivals, worth, lead)
        return super()._decide(t, expected)

    def _clues(self, hands: Mapping[str, Hand]) -> Clues:
        assert self._search
        clues = Counter(self._search.clues(hands))
        for card in itertools.chain(*hands.values()):
            clues.update({name: value for name, value in self._survey.clues[card].items() if value})
        return dict(clues)


def _ranks(hands: Mapping[str, Hand], seated: bool) -> object:
    return sorted(
        (seat * seated, sorted(card.label or "" for card in hand)) for seat, hand in hands.items() if hand
    )


def _true_hands(trial: Trial, cards: list[Track]) -> Mapping[str, Hand] | None:
    """None while the follower is out of step with the game, or the turn is being swept uncalled."""
    play, turn = trial.play, trial.play.done + 1
    if not 0 < play.begun <= turn or play.gathered >= turn or bool(trial.seats) != bool(trial.follower.seats):
        return None
    if trial.seats and (set(trial.seats) != set(trial.follower.seats) or trial.marks.counts["wrong"]):
        return None
    tracks = {trial.source(card): card for card in sorted(cards, key=lambda card: (card.seen_at, card.hits))}
    seats = trial.seats or [str(n + 1) for n in range(len(play.children))]
    hands: dict[str, Hand] = {
        seats[n]: () for n in play.turns[min(turn, len(play.turns)) - 1].hands if trial.seats
    }
    for card, track in tracks.items():
        if card and card.played and card.played[0] == turn:
            hands[seats[card.played[1]]] = (*hands.get(seats[card.played[1]], ()), track)
    return hands


def _matrix(explanations: list[Clues]) -> np.ndarray:
    return np.array([[clues.get(name, 0) for name in _NAMES] for clues in explanations], np.float32)


def fitted(examples: list[Example]) -> np.ndarray:
    examples = [example for example in examples if example.wrong]
    rows = np.concatenate([_matrix(example.wrong) - _matrix([example.true]) for example in examples])
    counts, worth = (
        [len(example.wrong) for example in examples],
        np.array([e.worth for e in examples], np.float32),
    )
    starts, owner = np.cumsum([0, *counts[:-1]]), np.repeat(np.arange(len(examples)), counts)
    leads = np.array([example.lead for example in examples], np.float32)[owner]
    values = prior = np.array([weights.WEIGHTS[name] for name in _NAMES])
    reach = np.where(np.isin(_NAMES, _PINNED), 0, _FARTHEST)
    low = np.where(prior > 0, np.maximum(prior - reach, 0.1), prior - reach)
    high = np.where(prior < 0, np.minimum(prior + reach, -0.1), prior + reach)
    for _ in range(25):
        odds = np.exp(np.minimum(rows @ values.astype(np.float32) + leads, 50))
        weighted = rows * (odds / (1 + np.add.reduceat(odds, starts))[owner])[:, None]
        means = np.add.reduceat(weighted, starts)
        curvature = (rows.T * worth[owner]) @ weighted - (means.T * worth) @ means
        slope = worth @ means + _PRIOR * (values - prior)
        free = np.where(slope > 0, values > low, values < high)
        step = np.linalg.solve(curvature * np.outer(free, free) + _PRIOR * np.eye(len(values)), slope * free)
        values = np.clip(values - step / max(1.0, abs(step).max()), low, high)
        if abs(step).max() < 0.03:
            break
    return values


def write(values: np.ndarray) -> None:
    path = Path(weights.__file__)
    text = path.read_text(encoding="utf-8")
    for name, value in zip(_NAMES, values, strict=True):
        text = re.sub(rf'(?<="{name}": )[-\d.]+', f"{round(value, 1) + 0.0}", text)
    path.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m datasets.simulator.fit", description=__doc__)
    parser.add_argument("--seeds", default="0:600", help="FIRST:STOP; every third game is a hard one")
    examples: list[Example] = []
    for seed in range(*map(int, parser.parse_args().seeds.split(":"))):
        trial = Trial(seed, LEVELS["plain" if seed % 3 else "hard"])
        pupil = Pupil(trial)
        trial.run()
        examples += pupil.examples.values()
    write(fitted(examples))
    print(f"Fitted {len(_NAMES)} weights to {len(examples)} views of the table.")


if __name__ == "__main__":
    main()
