"""Waiting for the children: whose answer is due, who buzzed, and what they are told."""

from dataclasses import dataclass

from referee.errors import refusal
from referee.messages import commands
from referee.messages.actions import Answer
from referee.messages.phrase import Phrase, sentences, spoken_sum
from referee.messages.state import Feedback, Question
from referee.score.history import History, PlayedTurn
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

    def reply(self, command: commands.Reply) -> None:
        scorer, rules, turn = self._series.scorer, self._series.history.rules, self._series.history.asking
        if turn is None:
            raise refusal("no_question")
        if command.turn not in (None, turn.entry.id):
            raise refusal("other_question")
        attempt = self._latest = self._attempt(turn)
        waited = round(max(0.0, scorer.now - scorer.prompted_at), 2)
        seconds = waited if attempt.seconds is None else attempt.seconds
        match command:
            case commands.Buzz(seat):
                if not rules.race:
                    raise refusal("no_buzzers")
                attempt.buzzed, attempt.seconds = self._answerer(turn, seat), seconds
            case commands.ShowAnswer() if rules.needs_answer:
                attempt.product_shown, attempt.seconds = True, seconds
            case commands.ShowAnswer():
                scorer.reveal()
            case commands.TypeAnswer(value, seat):
                if turn.entry.asks == "think" or attempt.product_shown:
                    raise refusal("product_showing" if attempt.product_shown else "say_it")
                scorer.record(Answer(turn.entry.id, self._answerer(turn, seat), given=value, seconds=seconds))
                self._latest = _Attempt(None)
            case commands.Judge(right, seat):
                if not rules.needs_answer:
                    raise refusal("cards_decide")
                scorer.record(Answer(turn.entry.id, self._answerer(turn, seat), right=right, seconds=seconds))
                still = scorer.history.asking  # the other racer has seen the product too
                self._latest = _Attempt(still and self._key(still), product_shown=attempt.product_shown)

    def question(self) -> Question | None:
        history = self._series.history
        if (turn := history.asking) is None:
            return None
        _, entry, step = turn
        seat, shown = self._due(turn), self._attempt(turn).product_shown
        whose = seat or (history.yet_to_answer[0] if history.rules.race else None)
        return Question(
            turn=entry.id,
            mode="aloud" if shown else str(entry.asks),
            seat=seat,
            factors=step.factors[whose] if whose else None,
            tries_left=history.tries_left(whose) if whose else 0,
            can_buzz=history.yet_to_answer if history.rules.race and not seat else (),
            product=step.products[whose] if whose and shown else None,
            think=self._series.settings.think if entry.asks == "think" else None,
            message=_prompt(history, turn, seat, whose, shown) if whose else Phrase("play.question.think"),
        )

    def _key(self, turn: PlayedTurn) -> object:
        return self._series.history.id, turn.entry.id, turn.entry.answers, turn.entry.unknown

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


def _prompt(history: History, turn: PlayedTurn, seat: str | None, whose: str, shown: bool) -> Phrase:
    if shown:
        kind = "judge" if seat else "who_first"
    else:
        kind = "race" if not seat else "named" if len(history.seats) > 1 or history.names else "alone"
    fact, result = spoken_sum(turn.step.factors[whose], history.rules.operator), turn.step.products[whose]
    return Phrase(
        f"play.question.{kind}", name=history.name(whose), sum=fact, result=result if shown else None
    )


def feedback(history: History) -> Feedback | None:
    if not (history.turns and history.turns[-1].entry.answers):
        return None
    _, entry, step = history.turns[-1]
    answer = entry.answers[-1]
    right, name = answer.is_right(step.products[answer.seat]), history.names.get(answer.seat)
    kind = "right" if right else "wrong" if answer.given is None else "wrong_number"
    verdict = Phrase(f"play.feedback.{kind}.{'named' if name else 'plain'}", name=name, given=answer.given)
    again = Phrase("play.feedback.again") if answer.seat in history.yet_to_answer else None
    return Feedback(len(entry.answers), entry.id, answer.seat, answer.given, right, sentences(verdict, again))
