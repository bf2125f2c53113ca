"""What a film is to show. Whatever a script leaves open is drawn from its seed."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from referee.ranks import PRINTED, STANDARD

HAND_SIZES = {"multiplication": 2, "table": 1, "three-cards": 3, "speed": 1, "solo": 2, "war": 1}
SEATINGS = {
    1: ("row",),
    2: ("left-right", "top-bottom", "row"),
    3: ("round", "row"),
    4: ("round", "two-by-two", "row"),
}
WAR_PLACES = ("beside", "below", "on-top")


class Mess(Enum):
    """The ways in which real play departs from the tidy kind."""

    # The deal.
    WAR = "war"
    DOUBLE_WAR = "double-war"
    SAME_HAND_TWICE = "same-hand-twice"
    # The children.
    SLOW_CHILD = "slow-child"
    OVERLAPPING = "overlapping"
    NUDGED = "nudged"
    OCCLUDED = "occluded"
    HELD_ABOVE = "held-above"
    TAKEN_BACK = "taken-back"
    FACE_UP_WINNINGS = "face-up-winnings"
    LEFT_LYING = "left-lying"
    DEALT_IN_VIEW = "dealt-in-view"
    # The camera and the light.
    KNOCK = "knock"
    LAMP = "lamp"
    SHADOW = "shadow"
    FOCUS = "focus"
    DROPPED_FRAMES = "dropped-frames"
    MIRRORED = "mirrored"
    SHAKE = "shake"
    NOISE = "noise"
    # Hardships, which only `hard_script` draws.
    LEAFED_THROUGH = "leafed-through"
    WAVED = "waved"
    HASTY = "hasty"
    STALLS = "stalls"
    BROKEN_FRAMES = "broken-frames"
    FLICKER = "flicker"
    OUTAGE = "outage"
    # Slips, which the referee has to speak up about.
    STRAY = "stray"
    EXTRA_CARD = "extra-card"
    FIFTH_COPY = "fifth-copy"
    UNREADABLE = "unreadable"
    MISSING_HAND = "missing-hand"
    SWEPT_EARLY = "swept-early"


SLIPS = (Mess.STRAY, Mess.EXTRA_CARD, Mess.FIFTH_COPY, Mess.UNREADABLE, Mess.MISSING_HAND, Mess.SWEPT_EARLY)
HARDSHIPS = (
    Mess.LEAFED_THROUGH,
    Mess.WAVED,
    Mess.HASTY,
    Mess.STALLS,
    Mess.BROKEN_FRAMES,
    Mess.FLICKER,
    Mess.OUTAGE,
)


@dataclass(frozen=True)
class Script:
    seed: int = 0
    game: str = "multiplication"
    deck: str = "standard"
    players: int = 2  # solo has one, whatever this says
    up_to: int | None = None
    table: int | None = None
    pictures_ten: bool = False
    down: int = 1
    # Each turn's ranks for each seat, in the order left, top, right, bottom; () sits a war out.
    hands: Sequence[Sequence[Sequence[str]]] | None = None
    max_turns: int | None = None
    games: int = 1
    seating: str | None = None
    war: str = "beside"  # where a war's cards go, from the tied ones
    mess: Collection[Mess] = frozenset()
    tilt: float = 0  # degrees from straight down
    pace: float = 1.0  # 2 makes the children twice as quick
    linger: float = 1.5  # seconds for which a finished turn lies clear
    size: tuple[int, int] = (1280, 720)
    fps: float = 15

    def __post_init__(self) -> None:
        if self.seating is not None and self.seating not in SEATINGS[self.seats]:
            raise ValueError(f"{self.seats} players cannot sit {self.seating}")
        if self.war not in WAR_PLACES:
            raise ValueError(f"a war's cards go {' or '.join(WAR_PLACES)}, not {self.war}")
        if (self.game == "table") != (self.table is not None):
            raise ValueError("the game 'table' and a number for `table` go together")

    @property
    def seats(self) -> int:
        return 1 if self.game == "solo" else self.players

    @property
    def hand_size(self) -> int:
        return HAND_SIZES[self.game]

    @property
    def values(self) -> dict[str, int]:
        """What each rank in play is worth."""
        if self.deck == "printed":
            return {rank: int(rank) for rank in PRINTED[: self.up_to]}
        numbered = {rank: number for number, rank in enumerate(STANDARD[:13], start=1)}
        if self.game == "war":
            return numbered | {"A": 14}
        if self.pictures_ten:
            return {rank: min(number, 10) for rank, number in numbered.items()}
        return {rank: number for rank, number in numbered.items() if number <= (self.up_to or 12)}

    @property
    def arguments(self) -> list[str]:
        """The options with which `referee replay` plays this game."""
        options = {
            "--game": self.game != "multiplication" and self.game,
            "--deck": self.deck != "standard" and self.deck,
            "--players": self.seats > 2 and self.seats,
            "--up-to": self.up_to,
            "--table": self.table,
            "--pictures": self.pictures_ten and 10,
            "--down": self.down != 1 and self.down,
        }
        return [word for flag, value in options.items() if value for word in (flag, str(value))]


def random_script(seed: int, game: str | None = None) -> Script:
    """Any game that keeps a score, untidily played. It has no slips, so nothing in it needs a person."""
    rng = random.Random(seed)
    game = game or rng.choices(["multiplication", "table", "three-cards", "war"], [7, 1, 1, 1])[0]
    players = {"solo": 1, "speed": 2}.get(game) or rng.choices([2, 3, 4], [6, 2, 2])[0]
    seating = rng.choice(SEATINGS[players])
    # Four long spreads in a row would leave the cards smaller than any reader is promised.
    crowded = players > 2 and (seating == "row" or game == "three-cards")
    return Script(
        seed=seed,
        game=game,
        deck=rng.choice(["standard", "printed"]),
        players=players,
        up_to=None if game == "war" else rng.choice([None, None, None, 10, 6]),
        table=rng.randint(2, 12) if game == "table" else None,
        down=rng.choice([1, 1, 3]) if game == "war" else 1,
        max_turns=12 if game in ("table", "war", "speed") else None,
        seating=seating,
        war=rng.choice(WAR_PLACES[1:] if crowded else WAR_PLACES),
        mess=frozenset(
            mess
            for mess in Mess
            if mess not in SLIPS + HARDSHIPS and rng.random() < (0.6 if mess is Mess.WAR else 0.22)
        ),
        tilt=rng.choice([0, 0, rng.uniform(5, 25), rng.uniform(25, 45)]),
        pace=rng.uniform(0.7, 1.4),
        linger=rng.uniform(1.1, 2.5),
    )


def hard_script(seed: int, game: str | None = None) -> Script:
    """The first turns of a random game, with two hardships on top of its mess. Seven seeds cover them all."""
    script, first = random_script(seed, game), HARDSHIPS[seed % len(HARDSHIPS)]
    second = random.Random(seed).choice([mess for mess in HARDSHIPS if mess is not first])
    return replace(script, mess={*script.mess, first, second}, max_turns=5, fps=10)
