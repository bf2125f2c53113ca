"""The one line that says what the referee is waiting for."""

from typing import NamedTuple

from referee.game.wording import cards, listed, plural_rank, rank_name
from referee.match.history import History
from referee.table.update import Problem, Wait

_ORDINALS = {2: "second", 3: "third", 4: "fourth"}


class Status(NamedTuple):
    kind: str
    message: str
    seat: str | None = None
    card: int | None = None
    needs_person: bool = False


def problem_status(history: History, problem: Problem, advice: str = "") -> Status:
    message = f"{_problem_message(history, problem)} {advice}".strip()
    return Status(problem.kind, message, problem.seat, problem.card, needs_person=True)


def _problem_message(history: History, problem: Problem) -> str:
    name = history.name(problem.seat) if problem.seat else None
    whose = f"{name}'s" if name else "The"
    rank, hand = problem.rank or "card", cards(history.rules.hand_size)
    match problem.kind:
        case "stray":
            return f"{whose} {rank_name(rank)} is not in this game. Take it away and turn another card."
        case "copies":
            return (
                f"{whose} {rank_name(rank)} is one too many: all the {plural_rank(rank)} have been played. "
                "Turn another card, or tell me what it is. If you have dealt again, start a new game."
            )
        case "extra" if name and problem.seat in history.sitting_out:
            return f"{name} is not in this turn. Take those cards back."
        case "extra" if name:
            return f"{name} has too many cards out. Leave just {hand} face up."
        case "extra":
            return f"There are too many cards out. Leave just {hand} face up for each player."
        case "unreadable":
            card = f"one of {name}'s cards" if name else "one of the cards"
            return f"I can't read {card}. Move it a little, or tell me what it is."
        case "crowded":
            return (
                "I can't tell whose cards are whose. Move each player's cards a little apart from the rest."
            )
        case "newcomer":
            return (
                "Somebody else seems to be playing too. Start a new game to count them in, "
                "or take their cards away."
            )
        case "absent":
            return f"Still waiting for {name or 'a player'} to turn {hand}."
        case _:
            return "A turn was cleared away before I could read it. Enter it by hand, or play on."


def wait_status(history: History, wait: Wait) -> Status:
    if wait.reason == "occluded":
        return Status("hands", "Hands are in the way.")
    if wait.reason == "camera":
        return Status("waiting", "Waiting for the picture to settle.")
    if wait.reason == "players":
        return Status("waiting", "Waiting a moment, in case somebody else is playing too.")
    if wait.reason == "reading":
        return Status("watching", "Reading the cards.")
    size, turning = history.rules.hand_size, history.rules.turning(history.position)
    lacking = dict(wait.lacking)
    if not lacking or sum(lacking.values()) >= size * len(turning):
        return Status("watching", _invitation(history, turning))
    if len(lacking) > 1:
        return Status("waiting", f"Waiting for {listed([history.name(seat) for seat in lacking])}.")
    ((seat, short),) = lacking.items()
    which = "cards" if size > 1 else "card"
    if short < size:
        which = f"{_ORDINALS.get(size - short + 1, 'next')} card"
    return Status("waiting", f"Waiting for {history.name(seat)}'s {which}.", seat)


def _invitation(history: History, turning: tuple[str, ...]) -> str:
    hand = cards(history.rules.hand_size)
    if len(history.seats) == 1:
        position = history.position
        if position.round > 1 and not position.turned:
            return f"Shuffle the wrong pile, and turn {hand} from it."
        return f"Watching. Turn {hand}."
    if len(turning) < len(history.seats):
        return f"Watching. {listed([history.name(seat) for seat in turning])} turn {hand} each."
    return f"Watching. Turn {hand} each."
