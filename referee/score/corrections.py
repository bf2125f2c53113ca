"""Turns a person's corrections into actions."""

from referee.errors import refusal
from referee.messages import actions, commands
from referee.messages.actions import SEATS, Hands
from referee.messages.phrase import all_of
from referee.score.series import Series
from referee.score.settings import player_count
from referee.score.sheet import Editor


def correct(series: Series, command: commands.Correction) -> None:
    scorer, history = series.scorer, series.history
    if isinstance(command, commands.TakeBack):
        if command.edits not in (None, len(history.undoable)):
            raise refusal("other_edit")
        scorer.record(actions.Redo() if isinstance(command, commands.PutBack) else actions.Undo())
        return
    entry = history.sheet.entry(command.turn)
    match command:
        case commands.RemoveTurn():
            scorer.record(actions.Remove(entry.id))
        case commands.GiveTurn(seat):
            if seat in history.seats:
                scorer.seat_unseen(history.seats)
            scorer.record(actions.Give(entry.id, seat))
        case commands.CatchSlip(slipped, catcher):
            scorer.record(actions.Caught(entry.id, slipped, catcher))
        case commands.DontKnow(seat) if seat not in entry.unknown:
            scorer.record(actions.Unknown(entry.id, seat))
        case commands.Dispute(seat, right):
            scorer.record(actions.Overrule(entry.id, seat, right))
        case commands.NoteHint(seat):
            scorer.write(actions.Hint(entry.id, seat))
        case commands.ChangeCard(seat, index, rank):
            hand = entry.hands.get(seat, ())
            if not 0 <= index < len(hand):
                raise refusal("no_such_card")
            mended = (*hand[:index], rank, *hand[index + 1 :])
            scorer.record(actions.Change(entry.id, entry.hands | {seat: mended}))


def enter_turn(series: Series, command: commands.EnterTurn) -> bool:
    """True if it is the next turn, whose cards may be lying on the table."""
    scorer, sheet = series.scorer, series.history.sheet
    hands = checked_hands(series, command.hands)
    last_was_missed = sheet.entries and not sheet.entries[-1].hands
    if command.turn is not None or (command.before is None and last_was_missed):
        change = actions.Change(sheet.entry(command.turn).id, hands)
        scorer.seat_unseen(hands)
        scorer.record(change)
        return False
    if command.before is not None:
        before = sheet.entry(command.before).id
        scorer.seat_unseen(hands)
        scorer.add_turn(hands, "person", before=before)
        return False
    history = series.history
    turning = history.rules.turning(history.position) if history.seated else tuple(hands)
    over = history.ending or history.natural_ending
    if over or set(hands) != set(turning):
        # Saying who turns next would give a hidden tie away.
        complaint = "settle_first" if history.asking else "over_so_no_turn" if over else "these_players"
        raise refusal(complaint, names=all_of([*map(history.name, turning)]))
    scorer.seat_unseen(hands)
    scorer.add_turn(hands, "person", series.asks)
    return True


def checked_hands(series: Series, hands: Hands) -> Hands:
    history, seats = series.history, series.history.seats
    if not hands:
        raise refusal("no_cards")
    if not history.seated:
        seats = tuple(seat for seat in SEATS if seat in hands)
        if len(hands) != len(seats) or player_count(series.settings) not in (None, len(hands)):
            raise refusal("every_player")
        history.rules.check_players(len(seats))
    return Editor(history.rules, seats).hands(hands)
