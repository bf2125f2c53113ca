"""Pools the readings of one card into log-odds for its rank."""

import math
from collections import Counter, deque

from referee.messages.detection import Detection

# A still card repeats its mistake, so n readings count as the square root of n, and only the last few count.
_READINGS = 8
_FOR, _AGAINST = 6.0, 3.0  # the most log-odds that one reading gives a rank, and takes from it
_SETTLED = 7.6  # two readings at 0.996, three at 0.99, or five at 0.97
_PAIR_SHARE, _PAIR_LEAST = 0.9, 0.1  # of the scores: on two candidate ranks, and on the weaker one


class Evidence:
    def __init__(self) -> None:
        self.readings: deque[Detection] = deque(maxlen=_READINGS)
        self.guesses: deque[str | None] = deque(maxlen=_READINGS)
        self.guess: str | None = None
        self.chance = 0.0  # the mean score of `guess`
        self.rank: str | None = None  # once it is settled
        self._first: str | None = None  # a still card that settles as two ranks is believed as neither

    def add(self, reading: Detection, disturbed: bool = False) -> None:
        """`disturbed`: its place changed at the last reading or since, so this may be another card."""
        if self.rank and reading.rank == self.rank and len(self.readings) == _READINGS:
            return
        self._first = None if disturbed and reading.rank else self._first
        self.readings.append(reading)
        self.guesses.append(reading.best_guess)
        odds = {rank: self._odds(rank) for rank in dict.fromkeys(self.guesses) if rank}
        self.guess = guess = max(odds, key=odds.__getitem__, default=None)
        self.chance = sum(seen.scores.get(guess or "", 0.0) for seen in self.readings) / len(self.readings)
        # Doubtful readings support sure ones, but no number of them settles a rank by itself.
        sure = 2 * sum(seen.rank == guess for seen in self.readings) > len(self.readings)
        if guess and sure and odds[guess] >= _SETTLED and self._first in (None, guess):
            self.rank, self._first = guess, guess if reading.rank == guess else self._first
        if reading.rank not in (None, self.rank):  # a blurred reading unsettles nothing, but a sure one does
            self.rank = None

    @property
    def candidates(self) -> tuple[str, ...]:
        """The two ranks that share nearly all of an unsure card's scores, if two do."""
        scores: Counter[str] = Counter()
        for reading in self.readings:
            scores.update(reading.scores)
        pair = {rank: score for rank, score in scores.most_common(2) if score > _PAIR_LEAST * scores.total()}
        plain = len(pair) == 2 and sum(pair.values()) > _PAIR_SHARE * scores.total() and self.chance > 0.3
        return tuple(sorted(pair, key=lambda rank: (len(rank), rank))) if plain else ()

    def _odds(self, rank: str) -> float:
        total = 0.0
        for reading in self.readings:
            score = min(max(reading.scores.get(rank, 0.0), 1e-6), 1 - 1e-6)
            odds = math.log(score / (1 - score))
            total += min(odds, _FOR) if odds > 0 else max(odds, -_AGAINST * reading.confidence)
        return total / math.sqrt(self.guesses.count(rank))
