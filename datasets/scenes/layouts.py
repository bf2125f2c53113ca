"""The ways in which people leave cards lying. Each gives spots from the bottom card to the top one."""

from datasets.art.paint import Rng, pick
from datasets.scenes.stage import Spot


def group(rng: Rng, start: Spot, width: float) -> list[Spot]:
    """`width` is a card's, in card lengths."""
    layout = pick(
        rng, [_single] * 4 + [_row] * 3 + [_overlapping] * 3 + [_cascade, _cascade, _fan, pile, _grid]
    )
    return layout(rng, start, width)


def tiles(rng: Rng, start: Spot, width: float) -> list[Spot]:
    """Tiles are too thick to overlap. They lie alone, or pushed together in rows."""
    step, count, rows = width + rng.uniform(0, 0.04), pick(rng, [1, 1, 2, 3, 4, 5]), pick(rng, [1, 1, 1, 2])
    shifts = rng.uniform(0, step, rows)
    return [
        start.moved((x - count / 2) * step + shifts[y], 1.02 * y + rng.normal(0, 0.012), rng.normal(0, 1.2))
        for y in range(rows)
        for x in range(count)
    ]


def _single(_rng: Rng, start: Spot, _width: float) -> list[Spot]:
    return [start]


def _row(rng: Rng, start: Spot, width: float) -> list[Spot]:
    step, count, untidy = width + rng.uniform(-0.06, 0.25), int(rng.integers(2, 5)), rng.uniform(0, 8)
    return [
        start.moved((i - count // 2) * step, rng.normal(0, 0.04), rng.normal(0, untidy)) for i in range(count)
    ]


def _grid(rng: Rng, start: Spot, width: float) -> list[Spot]:
    gap = rng.uniform(0, 0.2)
    return [
        start.moved(x * (width + gap), y * (1 + gap), rng.normal(0, 2))
        for x in (-1, 0, 1)
        for y in (-0.5, 0.5)
    ]


def _overlapping(rng: Rng, start: Spot, width: float) -> list[Spot]:
    across = width * rng.uniform(0.2, 0.85) * pick(rng, [1, 1, -1])
    return [start, start.moved(across, rng.normal(0, 0.2), rng.normal(0, pick(rng, [4, 15, 50])))]


def _cascade(rng: Rng, start: Spot, width: float) -> list[Spot]:
    across, down = pick(rng, [(1, 0), (0, 1), (1, 0.7), (-1, 1)]) * rng.uniform(
        (0.2 * width, 0.17), (0.55 * width, 0.4)
    )
    count = int(rng.integers(2, 6))
    return [
        start.moved((i - 1) * across, (i - 1) * down + rng.normal(0, 0.02), rng.normal(0, 4))
        for i in range(count)
    ]


def _fan(rng: Rng, start: Spot, _width: float) -> list[Spot]:
    pivot, step = start.moved(-0.15, 0.5), rng.uniform(12, 30)
    return [pivot.moved(0, 0, i * step).moved(0.15, -0.5) for i in range(rng.integers(2, 6))]


def pile(rng: Rng, start: Spot, _width: float) -> list[Spot]:
    untidy = rng.uniform(0.01, 0.14)
    return [
        start.moved(rng.normal(0, untidy), rng.normal(0, untidy), rng.normal(0, untidy * 110))
        for _ in range(rng.integers(2, 5))
    ]
