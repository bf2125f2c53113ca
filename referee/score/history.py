"""A game's log, played through its rules: the turns, the score, any war and the ending."""

from typing import NamedTuple

from referee.game import Ending, Game, Position, Step
from referee.messages.actions import Action, AddTurn
from referee.score.log import Log
from referee.score.sheet import Entry


class PlayedTurn(NamedTuple):
    number: int
    entry: Entry
    step: Step


class History(Log):
    def __init__(self, start: Action) -> None:
        super().__init__(start)
        self.turns: list[PlayedTurn] = []
        self.next_id = 1
        self.seconds = 0.0  # of play, at the last action
        self._game = Game(self.rules, self.seats)

    def add(self, action: Action) -> None:
        seats = self.seats
        super().add(action)
        if self.seats != seats:
            self._game, self.turns = Game(self.rules, self.seats), []
        if isinstance(action, AddTurn):
            self.next_id = max(self.next_id, action.turn + 1)
        self.seconds = self.seconds if action.t is None else action.t
        self._play()

    def _play(self) -> None:
        """Plays the sheet again from the first turn that changed."""
        entries = self.sheet.entries
        pairs = list(zip(entries, self.turns, strict=False))
        kept = next((at for at, (entry, turn) in enumerate(pairs) if entry is not turn.entry), len(pairs))
        del self.turns[kept:], self._game.steps[kept:]
        for number, entry in enumerate(entries[kept:], kept + 1):
            self.turns.append(PlayedTurn(number, entry, self._game.push(entry.as_turn(self.rules))))

    def is_owned(self, seat: str) -> bool:
        """Whether another name for this seat may mean another child."""
        return bool(self.turns and (seat in self.names or self.ending))

    @property
    def yet_to_answer(self) -> tuple[str, ...]:
        """The seats that the last turn's call is waiting for."""
        if not (self.sheet.entries and self.sheet.entries[-1].asks):
            return ()
        _, entry, step = self.turns[-1]
        if step.turn.answered_by:
            return ()
        if entry.asks == "think":
            return tuple(entry.hands)
        right = [answer.seat for answer in entry.answers if answer.is_right(step.products[answer.seat])]
        done = (*right, *entry.unknown, *entry.excused, *entry.disputed)
        return tuple(seat for seat in entry.hands if self.tries_left(seat) and seat not in done)

    @property
    def asking(self) -> PlayedTurn | None:
        """The turn whose call is held back."""
        return self.turns[-1] if self.yet_to_answer else None

    def tries_left(self, seat: str) -> int:
        """A spoken answer has no second try, since the product is shown to judge it."""
        tried = [answer for answer in self.sheet.entries[-1].answers if answer.seat == seat]
        judged = any(answer.given is None for answer in tried)
        return max(0, (1 if self.rules.needs_answer or judged else 2) - len(tried))

    def due_in(self, number: int) -> tuple[str, ...]:
        """The seats that had to turn cards in that turn."""
        return self.rules.turning(self._game.position_after(min(number - 1, len(self.turns))))

    @property
    def position(self) -> Position:
        """Where the cards really are."""
        return self._game.position

    @property
    def shown_position(self) -> Position:
        """Where they may be said to be, without giving away a call that the children are working out."""
        position = self._game.position_after(len(self.turns) - bool(self.yet_to_answer))
        if self.sheet.finished and position.stakes:
            position = position.copy()
            self.rules.give_back(position)
        return position

    @property
    def scores(self) -> dict[str, int]:
        return self.rules.scores(self.shown_position)

    @property
    def sitting_out(self) -> tuple[str, ...]:
        """The seats that turn no cards next: those not at war, or with none left."""
        turning = self.seats if self.natural_ending else self.rules.turning(self.position)
        return tuple(seat for seat in self.seats if seat not in turning)

    @property
    def natural_ending(self) -> Ending | None:
        """The end that the cards have reached, whether or not it has been called."""
        ending = self._game.ending
        return None if ending and ending.reason == "wars" and self.sheet.limits_lifted else ending

    @property
    def ending(self) -> Ending | None:
        if self.yet_to_answer:
            return None
        ending = self.natural_ending
        if self.sheet.finished and not ending:
            return Ending(self.sheet.finished, self.rules.leaders(self.shown_position))
        return ending
