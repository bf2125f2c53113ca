"""Waiting for the children in a game: whose answer is due, who buzzed, and whose miss is being mended."""

from dataclasses import dataclass

from msgspec.structs import replace

from referee.errors import refusal
from referee.messages import commands
from referee.messages.actions import Answer, Caught, Unknown
from referee.messages.phrase import Phrase
from referee.messages.state import Feedback, Mend, Question
from referee.score.history import PlayedTurn
from referee.score.prompts import Sum
from referee.score.series import Series


@dataclass
class _Attempt:
    """What happens between a question and its answer. It is not history, so undo wipes it."""

    key: object  # changes when there is a new question, or a new go at it
    buzzed: str | None = None
    seconds: float | None = None  # until the buzz, or until the product was shown
    product_shown: bool = False


class Questions:
    def __init__(self, series: Series) -> None:
        self._series = series
        self._latest = _Attempt(None)
        self._mended: object = None  # the miss that the children have moved on from

    @property
    def operator(self) -> str:
        return self._series.history.rules.operator

    def accept(self, seat: str, heard: int, seconds: float | None) -> None:
        turn = self._series.history.turns[-1]
        self._record(turn, Answer(turn.entry.id, seat, right=True, seconds=seconds, heard=heard))

    def reply(self, command: commands.Reply) -> None:
        scorer, rules, turn = self._series.scorer, self._series.history.rules, self._series.history.asking
        if turn is None:
            raise refusal("no_question")
        if command.turn not in (None, turn.entry.id):
            raise refusal("other_question")
        attempt = self._latest = self._attempt(turn)
        seconds = round(scorer.waited, 2) if attempt.seconds is None else attempt.seconds
        question = self.question()
        aloud = rules.needs_answer or bool(question and question.mode == "aloud")
        match command:
            case commands.Buzz(seat):
                if not rules.race:
                    raise refusal("no_buzzers")
                attempt.buzzed, attempt.seconds = self._answerer(turn, seat), seconds
            case commands.ShowAnswer() if aloud:
                attempt.product_shown, attempt.seconds = True, seconds
                self._mended = self._last_edit()
            case commands.ShowAnswer() | commands.Skip():
                scorer.reveal()
            case commands.TypeAnswer(value, seat):
                if turn.entry.asks == "think" or attempt.product_shown:
                    raise refusal("product_showing" if attempt.product_shown else "say_it")
                self._record(turn, Answer(turn.entry.id, self._answerer(turn, seat), value, None, seconds))
                self._latest = _Attempt(None)
            case commands.Judge(right, seat):
                if not aloud:
                    raise refusal("cards_decide")
                self._record(turn, Answer(turn.entry.id, self._answerer(turn, seat), None, right, seconds))
                still = scorer.history.asking  # the other racer has seen the product too
                shown = attempt.product_shown and rules.race
                self._latest = _Attempt(still and self._key(still), product_shown=shown)

    def move_on(self) -> None:
        """The next child's time starts only now."""
        if self.mend():
            self._mended = self._last_edit()
            self._series.scorer.prompt()

    def question(self) -> Question | None:
        history = self._series.history
        if (turn := history.asking) is None:
            return None
        if turn.entry.asks == "think":
            message = Phrase("play.question.think")
            return Question(
                turn=turn.entry.id, mode="think", think=self._series.settings.think, message=message
            )
        due, shown = self._due(turn), self._attempt(turn).product_shown
        seat = due or history.yet_to_answer[0]
        asked = self._sum(turn, seat)
        return asked.question(turn.entry.id, str(turn.entry.asks), shown, history.tries_left(seat), not due)

    def feedback(self) -> Feedback | None:
        history = self._series.history
        if not (history.turns and history.turns[-1].entry.answers):
            return None
        turn = history.turns[-1]
        answer = turn.entry.answers[-1]
        again = answer.seat in history.yet_to_answer
        return self._sum(turn, answer.seat).feedback(turn.entry.id, answer, len(turn.entry.answers), again)

    def mend(self) -> Mend | None:
        """For a miss that was the last thing to happen, once its answer is no secret."""
        history, miss = self._series.history, self._last_edit()
        if miss is self._mended or not isinstance(miss, Answer | Unknown | Caught):
            return None
        turn, seat = history.turns[-1], miss.slipped if isinstance(miss, Caught) else miss.seat
        secret = history.yet_to_answer if history.rules.race else seat in history.yet_to_answer
        if secret or miss.turn != turn.entry.id or miss is self._series.scorer.inherited_edit:
            return None
        asked = self._sum(turn, seat)
        if isinstance(miss, Answer) and miss.is_right(asked.result):
            return None
        return asked.mend(miss.turn, disputable=isinstance(miss, Answer) and miss.given is None)

    def _last_edit(self) -> object:
        edits = self._series.history.undoable
        return edits[-1].edit if edits else None

    def _sum(self, turn: PlayedTurn, seat: str) -> Sum:
        history, step = self._series.history, turn.step
        level = self._series.pupils.level(history, seat)
        return Sum(history, seat, level, step.factors[seat], history.rules.operator, step.products[seat])

    def _record(self, turn: PlayedTurn, answer: Answer) -> None:
        self._series.scorer.record(replace(answer, allowed=self._sum(turn, answer.seat).level.seconds))

    def _key(self, turn: PlayedTurn) -> object:
        entry = turn.entry
        return self._series.history.id, entry.id, entry.answers, entry.unknown, entry.disputed

    def _attempt(self, turn: PlayedTurn) -> _Attempt:
        return self._latest if self._latest.key == self._key(turn) else _Attempt(self._key(turn))

    def _due(self, turn: PlayedTurn) -> str | None:
        """None while anybody may answer."""
        history = self._series.history
        if turn.entry.asks == "think":
            return None
        racing = history.rules.race and len(history.yet_to_answer) > 1
        return self._attempt(turn).buzzed if racing else history.yet_to_answer[0]

    def _answerer(self, turn: PlayedTurn, seat: str | None) -> str:
        history, due = self._series.history, self._due(turn)
        if due and seat not in (None, due):
            raise refusal("others_go", name=history.name(due))
        if due is None and seat not in history.yet_to_answer:
            raise refusal("buzz_first")
        return due or str(seat)
