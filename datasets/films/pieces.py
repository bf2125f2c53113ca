"""The cards and arms of a film, each with its path through time."""

import bisect
from dataclasses import dataclass, field
from typing import NamedTuple


class Pose(NamedTuple):
    place: complex
    angle: float = 0.0
    lift: float = 0.0  # 0 on the table, 1 held well above it
    face: float = 0.0  # 0 face down, 1 face up; it turns over in between
    layer: float = 0.0  # higher ones are drawn later


@dataclass(eq=False)
class Piece:
    """A card, or with no rank, the arm of the player in seat `copy`."""

    rank: str | None
    copy: int = 0
    glared: bool = False
    times: list[float] = field(default_factory=list)
    poses: list[Pose] = field(default_factory=list)
    gone: float = float("inf")

    @property
    def last(self) -> Pose:
        return self.poses[-1]

    def appear(self, t: float, pose: Pose) -> "Piece":
        self.times.append(t)
        self.poses.append(pose)
        return self

    def move(self, start: float, end: float, pose: Pose) -> None:
        if start < self.times[-1] - 1e-9:
            raise ValueError("a piece cannot make two moves at once")
        self.appear(start, self.last).appear(end, pose)

    def at(self, t: float) -> tuple[Pose, bool] | None:
        """Its pose and whether it is moving, or None while it is not in the film."""
        if not self.times[0] <= t < self.gone:
            return None
        after = bisect.bisect_right(self.times, t)
        if after == len(self.times) or self.poses[after] == self.poses[after - 1]:
            return self.poses[after - 1], False
        a, b = self.poses[after - 1], self.poses[after]
        part = (t - self.times[after - 1]) / (self.times[after] - self.times[after - 1])
        eased = part * part * (3 - 2 * part)
        return Pose(
            a.place + (b.place - a.place) * eased,
            a.angle + (b.angle - a.angle) * eased,
            a.lift + (b.lift - a.lift) * eased,
            a.face + (b.face - a.face) * eased,
            b.layer,
        ), True
