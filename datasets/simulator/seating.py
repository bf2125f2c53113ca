"""Seats the children, and finds room for their piles."""

import random

from datasets.simulator.child import Child
from datasets.simulator.world import World

WAR_PLACES = ("beside", "below", "on top")


def seat_children(
    world: World, players: int, hand_size: int, war_place: str, cramped: bool, rng: random.Random
) -> tuple[list[Child], list[complex]]:
    """Also gives the places that play will take up."""
    span = hand_size * 1.3 * world.width
    room = span * (2 if war_place == "beside" else 1) + rng.uniform(0.9, 1.4)
    seating = rng.choice(
        {2: ["opposite", "opposite", "row"], 3: ["round", "row"], 4: ["round", "two by two"]}[players]
    )
    turn = rng.choice([1, 1j]) if seating == "opposite" else 1
    chairs: list[tuple[complex, complex]]
    if seating == "opposite":
        reach = (0.62, 0.85) if cramped else (0.85, 1.3)
        chairs = [(side * turn * rng.uniform(*reach), side * turn) for side in (-1, 1)]
    elif seating == "round":
        chairs = [(toward * (room / 2 + rng.uniform(0.6, 0.9)), toward) for toward in (-1, 1, 1j, -1j)][
            :players
        ]
    elif seating == "two by two":
        chairs = [(complex(x * room + 0.4 * y, y * 1.1), y * 1j) for x in (-0.5, 0.5) for y in (-1, 1)]
    else:
        chairs = [
            (complex((n - (players - 1) / 2) * room, 0.9 * (n % 2 * players == 3)), 1j)
            for n in range(players)
        ]
    children = [Child(world, home, toward, hand_size, rng) for home, toward in chairs]
    taken = [
        child.home + war_offset(child, war_place, depth) + side * (child.span - world.width) / 2 * child.right
        for child in children
        for depth in range(2)
        for side in (-1, 0, 1)
    ]
    for child in children:
        child.winnings, child.stock = (free_place(child, taken, rng) for _ in range(2))
    return children, taken


def war_offset(child: Child, war_place: str, depth: int) -> complex:
    """Where a hand goes while `depth` earlier ones lie there. A third goes on top of the first."""
    askew = (0.1 + 0.15j) * child.right
    if war_place == "on top":
        return depth * askew
    step = (child.span + 0.2) * child.right if war_place == "beside" else 1.2 * child.toward
    return depth % 2 * step + depth // 2 * askew


def free_place(child: Child, taken: list[complex], rng: random.Random) -> complex:
    reach = 2.0
    while True:
        place = child.home + complex(rng.uniform(-reach, reach), rng.uniform(0, reach)) * child.right
        if all(abs(place - other) > 1.45 for other in taken):
            taken.append(place)
            return place
        reach += 0.02
