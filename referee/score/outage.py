"""After a time in which the table could not be seen, asks whether a turn was played."""

from referee.errors import refusal
from referee.messages.actions import Change
from referee.messages.commands import ExplainOutage
from referee.messages.phrase import Phrase
from referee.messages.state import OutageState
from referee.score.corrections import checked_hands
from referee.score.series import Series


class Outage:
    """Play goes on while the question stands, so it remembers where an unseen turn belongs."""

    def __init__(self, series: Series) -> None:
        self._series = series
        self._game: str | None = None
        self._after: int | None = None  # the id of the last turn before it
        self._answered = False

    def ask(self, turns_since: int = 0) -> None:
        history = self._series.history
        before = history.turns[: len(history.turns) - turns_since]
        self._game, self._after, self._answered = history.id, before[-1].entry.id if before else None, False

    def question(self) -> OutageState | None:
        history = self._series.history
        if self._game != history.id or history.ending:
            return None
        index = self._index()
        hidden = history.asking and index == len(history.turns)  # who is due would give a tie away
        message = Phrase("play.outage.another" if self._answered else "play.outage.first")
        return OutageState(message, history.seats if hidden else history.due_in(index + 1))

    def explain(self, command: ExplainOutage) -> None:
        if self.question() is None:
            raise refusal("no_outage")
        if not (command.missed or command.hands):
            self._game = None
            return
        scorer, turn = self._series.scorer, self._series.history.next_id
        later = scorer.history.turns[self._index() :]
        hands = checked_hands(self._series, command.hands) if command.hands else {}
        if hands:
            scorer.seat_unseen(hands)
        if later and not later[0].entry.hands and later[0].entry.by == "camera":  # it saw the turn's sweep
            turn = later[0].entry.id
            if hands:
                scorer.record(Change(turn, hands))
        else:
            scorer.add_turn(hands, "person", before=later[0].entry.id if later else None)
        self._after, self._answered = turn, True

    def _index(self) -> int:
        """Where an unseen turn goes. If the one before it has been struck out, that is at the end."""
        ids = [None, *(turn.entry.id for turn in self._series.history.turns)]
        return ids.index(self._after) if self._after in ids else len(ids) - 1
