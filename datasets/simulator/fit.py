"""Fits the follower's weights to simulated games, and writes them into `referee/table/weights.py`.

Each time that the follower explains the table, the true explanation should beat the others that it found.
That is a conditional logit, which Newton's method fits. A prior pulls each weight toward its present value,
so a clue that the games seldom show stays as it is.
"""

import argparse
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from datasets.simulator.levels import LEVELS
from datasets.trials.simulated import Trial
from referee.table import weights
from referee.table.explanations import Hand
from referee.table.track import Track

_PRIOR = 0.3  # its precision
# What each kind of view is worth: a wrong turn could be called; the true one could; no call is at stake.
_WRONG_CALL, _RIGHT_CALL, _NO_CALL = 4.0, 1.0, 0.05
_AIM = weights.MARGIN + 1.5  # the lead that a true turn should have
_NAMES = list(weights.WEIGHTS)


class Example(NamedTuple):
    rows: np.ndarray  # the clues of each wrong explanation, less those of the true one
    worth: float
    lead: float  # by which the true one should win
    t: float


def examples_from(trial: Trial) -> list[Example]:
    examples: dict[object, Example] = {}
    follower = trial.follower

    def row(hands: Mapping[str, Hand]) -> np.ndarray:
        clues = Counter(follower._search.clues(hands))
        for hand in hands.values():
            for card in hand:
                clues.update(follower._survey.clues[card])
        return np.array([clues[name] for name in _NAMES], np.float32)

    def note(t: float) -> None:
        cards, belief = list(follower._survey.clues), follower._belief
        ready = [turn for turn in belief.whole if all(card.rank and card.is_still(t) for card in turn.cards)]
        key = trial.play.done, len(ready), tuple((card.id, round(card.odds / 3)) for card in cards)
        if key in examples or not cards or (truth := _true_hands(trial, cards)) is None:
            return
        seated = bool(follower.seats)
        wrong = [each for each in belief.explanations if _ranks(each.hands, seated) != _ranks(truth, seated)]
        if wrong:
            rows = np.array([row(each.hands) for each in wrong]) - row(truth)
            if any(turn not in wrong for turn in ready):
                examples[key] = Example(rows, _RIGHT_CALL, _AIM, t)
            elif risks := [each in ready for each in wrong if ready]:
                examples[key] = Example(rows[risks], _WRONG_CALL, 0.0, t)
            else:
                examples[key] = Example(rows, _NO_CALL, 0.0, t)

    # A call clears what the follower believed, so the view is taken just before it decides.
    decide = follower._decide
    follower._decide = lambda t, expected: note(t) or decide(t, expected)
    trial.run()
    return list(examples.values())


def _ranks(hands: Mapping[str, Hand], seated: bool) -> object:
    return sorted((seat * seated, sorted(card.label or "" for card in hand)) for seat, hand in hands.items() if hand)


def _true_hands(trial: Trial, cards: list[Track]) -> Mapping[str, Hand] | None:
    """None while the follower is out of step with the game, or the turn is being swept uncalled."""
    play, turn = trial.play, trial.play.done + 1
    if play.begun > turn or play.gathered >= turn or bool(trial.seats) != bool(trial.follower.seats):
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


def fitted(examples: list[Example], start: Mapping[str, float] = weights.WEIGHTS) -> np.ndarray:
    rows = np.concatenate([example.rows for example in examples])
    counts, worth = [len(example.rows) for example in examples], np.float32([e.worth for e in examples])
    starts, owner = np.cumsum([0, *counts[:-1]]), np.repeat(np.arange(len(examples)), counts)
    leads = np.float32([example.lead for example in examples])[owner]
    values = prior = np.array([start[name] for name in _NAMES])
    for _ in range(25):
        odds = np.exp(np.minimum(rows @ np.float32(values) + leads, 50))
        weighted = rows * (odds / (1 + np.add.reduceat(odds, starts))[owner])[:, None]
        means = np.add.reduceat(weighted, starts)
        curvature = (rows.T * worth[owner]) @ weighted - (means.T * worth) @ means
        slope = worth @ means + _PRIOR * (values - prior)
        step = np.linalg.solve(curvature + _PRIOR * np.eye(len(values)), slope)
        values = values - step / max(1.0, abs(step).max() / 1.5)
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
    parser.add_argument("--seeds", default="0:600", help="FIRST:STOP; every third game is a plain one")
    examples = []
    for seed in range(*map(int, parser.parse_args().seeds.split(":"))):
        examples += examples_from(Trial(seed, LEVELS["hard" if seed % 3 else "plain"]))
    write(fitted(examples))
    print(f"Fitted {len(_NAMES)} weights to {len(examples)} views of the table.")


if __name__ == "__main__":
    main()
