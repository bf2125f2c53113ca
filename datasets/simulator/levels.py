"""How badly the children and the camera behave. Each number is a chance, unless its name gives a unit."""

import random
from dataclasses import dataclass


@dataclass(frozen=True)
class Level:
    """The defaults are the plain level, where each misread is drawn afresh and a vote removes it."""

    # For each card in each reading
    misread: float = 0.02  # half of them name the same wrong rank each time
    dropout: float = 0.10
    unsure: float = 0.02
    wander: float = 0.0  # the outline is far off
    fingers_unseen: float = 0.0
    # For each card, until it is moved
    smudged: float = 1 / 200
    dim: float = 0.0  # it scores from 0.9 to 0.99
    stuck: float = 0.0  # it is misread every time, at from 0.9 to 0.99
    echo: float = 0.0  # a part of it passes for the corner of another card
    camouflaged: float = 0.0  # it matches the background
    laid_over_unseen: float = 0.15  # of the cards laid on another of their rank
    # For each card laid
    waved: float = 0.0
    # For each turn
    hasty: float = 0.0  # swept at once
    elsewhere: float = 0.0  # for each hand: laid away from its usual place
    pushed: float = 0.0  # once called
    veiled: float = 0.0  # hidden for a while by something that the watcher does not notice
    left_behind: float = 0.0  # the sweep misses a card
    outage: float = 0.0
    slips: float = 1.0  # times the usual number
    # For each game
    riffled: float = 0.0
    strays_aside: float = 0.0
    slow_child: float = 0.0  # one of three or four is late with their first hand
    late_start: float = 0.0  # the first turn is under way when the camera comes on
    cramped: float = 0.0  # two children who face each other play close together
    sloppy: float = 0.0  # for each child
    patterned_cloth: float = 0.0
    loose_outlines: float = 0.0
    slow_device: float = 0.0
    # For each frame, or arm
    dropped_frame: float = 0.03
    lurch: float = 0.0  # a knock that the stabiliser cannot measure
    arm_unseen: float = 0.1

    patience_s: float = 0.0  # how long the children wait for a call or a question


PLAIN = Level()
HARD = Level(
    misread=0.005,
    dropout=0.05,
    wander=0.02,
    fingers_unseen=0.1,
    dim=0.1,
    stuck=1 / 500,
    echo=0.02,
    camouflaged=0.01,
    waved=0.05,
    hasty=0.06,
    elsewhere=0.05,
    pushed=0.08,
    veiled=0.03,
    left_behind=0.03,
    outage=0.06,
    slips=1.5,
    riffled=0.3,
    strays_aside=0.15,
    slow_child=0.3,
    late_start=0.1,
    cramped=0.2,
    sloppy=0.3,
    patterned_cloth=0.3,
    loose_outlines=0.3,
    slow_device=0.15,
    lurch=0.0002,
    patience_s=3.0,
)
LEVELS = {"plain": PLAIN, "hard": HARD}


def happens(rng: random.Random, chance: float) -> bool:
    """Draws nothing for what cannot happen, so that a new fault leaves the plain games as they were."""
    return bool(chance) and rng.random() < chance
