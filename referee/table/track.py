"""A track: one physical card for as long as it lies in one place, and the evidence for its rank."""

import math
from collections import Counter, deque
from collections.abc import Mapping
from enum import Enum, auto

from referee.messages.area import CellMask, Grid, Pose
from referee.messages.detection import Detection

# Seconds to wait, with the turn otherwise complete, before believing a card that may be an old one.
SLIGHT_DOUBT_S, DOUBT_S, LIKELY_PILE_S = 0.6, 2.0, 4.0
_LEAD = 3  # sure readings, beyond any that disagree, that settle a rank
_RUN, _RUN_LEAST, _RUN_MEAN = 6, 0.85, 0.92  # so do this many nearly sure ones in a row, all alike
_PAIR_SHARE, _PAIR_LEAST = 0.9, 0.1  # of the evidence: on two candidate ranks, and on the weaker one
_PLAUSIBLE = 0.3  # the least confidence of a real card that is torn between ranks
_REST_S = 0.15
_STEADY_S = 1.0  # in a place that never stops flickering, a card is at rest once it has stayed put this long
_HELD_S = 4.0  # no child holds a card still for longer, so after this the fingers only rest on it


class Presence(Enum):
    LYING = auto()
    BURIED = auto()  # under another card
    GONE = auto()  # its place was seen empty


class Track:
    def __init__(self, number: int, t: float, detection: Detection, pose: Pose, grid: Grid) -> None:
        self.id = number
        self.born = self.seen_at = self.steady_since = t
        self.came_after = t  # when its place was last in plain view without it
        self.pose, self.place = pose, grid.inside(pose.outline)
        self.presence = Presence.LYING
        self.in_background = False  # its place matches the background, so it may be a number on the cloth
        self.checked = True  # seen since its place last changed
        self.misses = 0
        self.seemed_gone = False  # its place looked empty, and then its template matched again
        self.resurfaced = False  # it was buried, has shown again, and does not match its template
        self.missing_since = math.inf
        self.stirred_at = -math.inf
        self.held_since: float | None = None
        self.face_shows = detection.face_shows
        self.indexed = bool(detection.corners)  # if so, its outline starts with a short side
        self.signs_of_another = 0  # readings which found that it lies on another card of its rank
        self.nudged_from: Pose | None = None  # where it lay at the last call, if it has moved since

        self.read_as: str | None = None  # settled by the readings
        self.last_read_as: str | None = None  # the same, but kept through a dispute
        self.named_as: str | None = None  # given by a person
        self.guess = detection.best_guess
        self.confidence = detection.confidence
        self._votes: deque[str | None] = deque(maxlen=8)
        self._guesses: deque[tuple[str | None, float]] = deque(maxlen=_RUN)
        self._scores: deque[Mapping[str, float]] = deque(maxlen=_RUN)
        self.hits = 0  # readings that found it
        self.tries = 0  # readings since its place last changed
        self.tried_at = t

        self.judged = False  # whether `spent`, `in_pile` and `doubt_s` have been decided
        self.spent = False  # scored already, or no part of the play
        self.in_pile = False
        self._spent_unread = False
        self.banked = False  # it was swept and then seen on a pile, so no later arrival can be this card
        self.doubt_s = 0.0  # it may be an old card: how long to wait for a better one
        self.survivor = False  # it was scored, but may since have been replaced by another of its rank
        self.spent_in: int | None = None  # the turn that spent it, while it lies as it was played

    @property
    def rank(self) -> str | None:
        return self.named_as or self.read_as

    @property
    def label(self) -> str | None:
        """Its rank, or the best guess at it."""
        return self.rank or self.guess

    @property
    def candidates(self) -> tuple[str, ...]:
        """The two ranks that share nearly all of an unsure card's evidence, if two do."""
        if self.rank or self.confidence < _PLAUSIBLE:
            return ()
        evidence: Counter[str] = Counter()
        for scores in self._scores:
            evidence.update(scores)
        pair, total = dict(evidence.most_common(2)), evidence.total()
        shares = [score / total for score in pair.values() if score > _PAIR_LEAST * total]
        if len(shares) < 2 or sum(shares) < _PAIR_SHARE:
            return ()
        return tuple(sorted(pair, key=lambda rank: (len(rank), rank)))

    @property
    def ever_read(self) -> bool:
        """Whether it has a rank, or at least one recent reading was sure."""
        return bool(self.rank) or any(self._votes)

    @property
    def of_any_rank(self) -> bool:
        """It was spent before it could be read, so no reading can show that it is another card."""
        return self._spent_unread and self.spent and not self.last_read_as

    @property
    def laid_over(self) -> bool:
        return self.signs_of_another >= 2

    @property
    def faint(self) -> bool:
        """Whether it may well be no card at all."""
        return not self.ever_read and self.confidence < 0.5

    @property
    def was_a_face(self) -> bool:
        """It has been read, or has lain in plain view and could not be."""
        return bool(self.rank) or (self.face_shows and not self.faint and self.hits > 4)

    @property
    def disputed(self) -> bool:
        """Whether the newest readings leave its rank open."""
        if self.named_as:
            return False
        sure = [vote for vote in self._votes if vote]
        return not self.read_as or len(self._votes) < _LEAD or bool(sure and sure[-1] != self.read_as)

    @property
    def in_sight(self) -> bool:
        return self.presence is Presence.LYING and self.checked and self.misses == 0

    def at_rest(self, t: float) -> bool:
        steady = self.seen_at - self.steady_since >= _STEADY_S and t == self.seen_at
        return t - self.stirred_at >= _REST_S or steady

    def held(self, t: float) -> bool:
        return self.held_since is not None and t - self.held_since < _HELD_S

    def eclipses(self, other: "Track") -> bool:
        """Two faces cannot both show in one place, so one of them is a misreading of the other."""
        return (
            other is not self
            and self.face_shows
            and other.face_shows
            and self.pose.distance(other.pose.center) < 0.15
        )

    def put(self, pose: Pose, grid: Grid) -> None:
        self.pose, self.place = pose, grid.inside(pose.outline)

    def touches(self, area: CellMask, least: float) -> bool:
        common = self.place & area
        return bool(common) and common.bit_count() >= max(2, least * self.place.bit_count())

    def forget_votes(self) -> None:
        self._votes.clear()
        self._guesses.clear()
        self._scores.clear()

    def forget_rank(self, t: float) -> None:
        """It may be another card now, so it must be read and come to rest afresh."""
        self.forget_votes()
        self.read_as = self.named_as = self.held_since = None
        self.hits, self.steady_since = 0, t

    def vote(self, detection: Detection) -> None:
        self.hits += 1
        self._guesses.append((detection.best_guess, detection.confidence))
        self._scores.append(detection.scores)
        self._votes.append(detection.rank)
        self.indexed |= bool(detection.corners)
        self.confidence += (detection.confidence - self.confidence) / min(self.hits, 4)
        if detection.rank or not self.ever_read:
            self.guess = detection.rank or detection.best_guess
        counts = Counter(vote for vote in self._votes if vote)
        for rank, count in counts.most_common(1):
            lead = 2 * count - counts.total() - self._guesses_against(rank)
            if lead >= _LEAD and 2 * count >= len(self._votes):
                self.read_as = self.last_read_as = rank
            elif self.read_as and counts.total() - counts[self.read_as] >= 2:
                self.read_as = None
        if not self.read_as and self._is_a_run():
            self.read_as = self.last_read_as = detection.best_guess

    def _guesses_against(self, rank: str) -> int:
        """Counts unsure readings that favoured another rank. Such a card needs more sure ones."""
        unsure = (
            guess
            for guess, vote in zip(reversed(self._guesses), reversed(self._votes), strict=False)
            if not vote
        )
        return sum(guess != rank and confidence > 0.5 for guess, confidence in unsure)

    def _is_a_run(self) -> bool:
        confidences = [confidence for guess, confidence in self._guesses if guess == self._guesses[0][0]]
        return (
            len(confidences) == _RUN
            and min(confidences) >= _RUN_LEAST
            and sum(confidences) >= _RUN * _RUN_MEAN
        )

    def spend(self, turn: int | None = None, in_pile: bool = False) -> None:
        self.judged, self.spent, self.spent_in, self.in_pile, self.doubt_s = True, True, turn, in_pile, 0.0

    def leave_out(self, turn: int | None) -> None:
        """Spends it on a person's word, whatever it is later read as."""
        self.spend(turn, self.in_pile)
        self._spent_unread = self.face_shows and self.confidence >= _PLAUSIBLE
        self.nudged_from = None

    def doubt_as_survivor(self, t: float, seconds: float) -> None:
        self.reopen(t)
        self.judged, self.survivor, self.doubt_s = True, True, seconds

    def reopen(self, t: float) -> None:
        """It was taken for an old card, and has turned out to be another."""
        self.judged, self.spent, self.spent_in, self.in_pile, self.born = False, False, None, False, t
