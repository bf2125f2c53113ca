"""Moves the turns of a game that should never have begun into the one that they belong to."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.errors import UsageError
from referee.messages import actions
from referee.score.history import History
from referee.score.names import name_key
from referee.score.scorer import Scorer
from referee.score.seating import Size, matched
from referee.score.sheet import Entry


def belongs_in(source: History, target: History, size: Size) -> bool:
    """Whether the source's turns are a lawful next part of the target, by the same children."""
    names = [set(map(name_key, game.names.values())) for game in (source, target)]
    if not source.turns or (all(names) and names[0] != names[1]) or len(source.seats) != len(target.seats):
        return False
    trial = History.of(target.actions)
    for entry in _reseated(source, target, size):
        if trial.natural_ending or trial.ending:
            return False
        try:
            for action in _actions(entry, trial.next_id):
                trial.add(action)
        except UsageError:
            return False
    return True


def hand_over(source: Scorer, target: Scorer, size: Size) -> None:
    for entry in _reseated(source.history, target.history, size):
        target.reveal()
        for action in _actions(entry, target.history.next_id):
            target.record(action)
    while source.history.undoable:
        source.write(actions.Undo())


def _reseated(source: History, target: History, size: Size) -> list[Entry]:
    moved = dict(zip(source.seats, target.seats, strict=True))
    if source.places and target.places:
        moved = matched(source.places, target.places, size)
    return [entry.reseated(moved) for entry in source.sheet.entries]


def _actions(entry: Entry, turn: int) -> Iterator[actions.Action]:
    yield actions.AddTurn(turn, entry.hands, entry.by, entry.asks, picks=entry.picks)
    yield from (actions.Hint(turn, seat) for seat in entry.hinted if seat in entry.hands)
    yield from (replace(answer, turn=turn) for answer in entry.answers)
    yield from (actions.Unknown(turn, seat) for seat in entry.unknown if seat in entry.hands)
    for seat in (seat for seat in entry.disputed if seat in entry.hands):
        yield from (actions.Answer(turn, seat, right=False), actions.Overrule(turn, seat))
    if entry.given_to and entry.slipped in entry.hands:
        yield actions.Caught(turn, entry.slipped, entry.given_to)
    elif entry.given_to:
        yield actions.Give(turn, entry.given_to)
