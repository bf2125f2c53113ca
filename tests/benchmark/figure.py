"""One row of the benchmark's table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    """A measurement for which less is better. `floor` and `goal` are in the unit of `value`."""

    name: str
    value: float
    unit: str  # such as "s", "MB", "%" or "×"
    baseline: str = ""  # what it stands beside, measured in the same run
    floor: float | None = None
    goal: float | None = None

    @property
    def verdict(self) -> str:
        if self.goal is not None and self.value <= self.goal:
            return "goal met"
        if self.floor is None:
            return ""
        return "floor met" if self.value <= self.floor else "MISSED"


class Skipped(Exception):
    """A figure that cannot be measured on this machine, and why."""
