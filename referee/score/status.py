"""The one line that says what the referee is waiting for."""

from referee.messages.phrase import Phrase, all_of, cards, one_of, plural_rank, rank_name, sentences
from referee.messages.state import Status
from referee.score.history import History
from referee.table.update import Problem, Wait

_KIND_OF_WAIT = {"occluded": "hands", "camera": "waiting", "players": "waiting", "reading": "watching"}


def problem_status(
    history: History, problem: Problem, advice: Phrase | None = None, choices: tuple[str, ...] = ()
) -> Status:
    kind, seat, rank = problem.kind, problem.seat, problem.rank or ""
    key = f"play.problem.{'either' if choices else kind}"
    if kind == "extra" and seat in history.sitting_out:
        key = "play.problem.sitting_out"
    elif kind not in ("crowded", "newcomer", "missed"):
        key += ".named" if seat else ".plain"
    message = Phrase(
        key,
        name=seat and history.name(seat),
        rank=rank_name(rank),
        ranks=one_of([rank_name(each) for each in choices]) if choices else plural_rank(rank),
        cards=cards(history.rules.hand_size),
    )
    return Status(kind, sentences(message, advice), seat, problem.card, True, choices)


def wait_status(history: History, wait: Wait) -> Status:
    if wait.reason in _KIND_OF_WAIT:
        return Status(_KIND_OF_WAIT[wait.reason], Phrase(f"play.status.{wait.reason}"))
    size, turning = history.rules.hand_size, history.rules.turning(history.position)
    lacking = dict(wait.lacking)
    if not lacking or sum(lacking.values()) >= size * len(turning):
        return Status("watching", _invitation(history, turning))
    if len(lacking) > 1:
        return Status("waiting", Phrase("play.status.several", names=all_of([*map(history.name, lacking)])))
    ((seat, short),) = lacking.items()
    which = {0: "whole_hand", 1: "second_card", 2: "third_card"}.get(size - short, "next_card")
    return Status("waiting", Phrase(f"play.status.{which}", name=history.name(seat), count=size), seat)


def _invitation(history: History, turning: tuple[str, ...]) -> Phrase:
    position, hand = history.position, cards(history.rules.hand_size)
    if len(history.seats) == 1:
        reshuffled = position.round > 1 and not position.turned
        return Phrase("play.status.turn_wrong_pile" if reshuffled else "play.status.turn_alone", cards=hand)
    if len(turning) < len(history.seats):
        return Phrase("play.status.turn_some", names=all_of([*map(history.name, turning)]), cards=hand)
    return Phrase("play.status.turn_each", cards=hand)
