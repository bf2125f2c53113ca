"""How the referee did on some made-up games."""

import statistics
from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Marks:
    counts: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)  # from the arms leaving to the call
    faults: list[str] = field(default_factory=list)

    def note(self, kind: str, detail: str) -> None:
        self.counts[kind] += 1
        self.faults.append(f"{kind}: {detail}")

    def add(self, other: "Marks") -> None:
        self.counts += other.counts
        self.delays += other.delays
        self.faults += other.faults

    def summary(self, *more: str) -> str:
        lines = [
            f"{name:22}{self.counts[name]}" for name in ("games", "perfect", "turns", "right", "wrong", *more)
        ]
        if delays := sorted(self.delays):
            median, most = statistics.median(delays), delays[int(0.99 * len(delays))]
            lines.append(
                f"{'delay':22}median {median:.2f} s, 99% within {most:.2f} s, worst {delays[-1]:.2f} s"
            )
        return "\n".join(lines)
