"""The face-down piles in view. Before the first turn, they are the only sign of a slow child."""

from collections.abc import Sequence

from referee.table.spreads import clusters
from referee.vision.area import Pose, Shift, share
from referee.vision.observation import Observation

_ONE_PILE = 0.7  # card lengths
_BELIEVED, _MOST_CREDIT = 2, 4


class Piles:
    def __init__(self) -> None:
        self.count = 0
        self._most = 0  # that have been seen since the first card was turned
        self._seen_in_play: list[Pose] = []
        self._credit: dict[Pose, int] = {}  # readings that found it, less those that did not

    def shift(self, shift: Shift) -> None:
        self._credit = {Pose(shift.outline(pose.outline)): n for pose, n in self._credit.items()}
        self._seen_in_play = [Pose(shift.outline(pose.outline)) for pose in self._seen_in_play]

    def observe(self, seen: Observation, begun: bool) -> None:
        if seen.grid is None or not seen.read:
            return
        backs = [Pose(card.outline) for card in seen.cards if card.face_down]
        credit = {back: 1 + min(_MOST_CREDIT - 1, self._best_near(back)) for back in backs}
        for pose, earned in self._credit.items():
            left = earned - (share(seen.grid.inside(pose.outline), seen.examined) > 0.8)
            if left and not _near(pose, backs):
                credit[pose] = left
        self._credit = credit
        believed = [pose for pose, earned in credit.items() if earned >= _BELIEVED]
        # The deck that was dealt from is remembered for a while after it has gone.
        self._seen_in_play = (
            [*(p for p in self._seen_in_play if not _near(p, backs)), *backs] if begun else []
        )
        self._most = max(self._most * begun, _count([p for p in believed if _near(p, self._seen_in_play)]))
        self.count = max(self._most, _count(believed))

    def _best_near(self, back: Pose) -> int:
        return max((earned for pose, earned in self._credit.items() if _near(pose, [back])), default=0)


def _count(backs: Sequence[Pose]) -> int:
    return len(clusters(backs, lambda a, b: _near(a, [b])))


def _near(pose: Pose, others: Sequence[Pose]) -> bool:
    return any(pose.distance(other.center) < _ONE_PILE for other in others)
