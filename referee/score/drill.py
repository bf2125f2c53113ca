"""A few sums with no cards: a warm-up, a rematch or the quiz. Each has one try, and none earns a star."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.errors import refusal
from referee.messages import commands
from referee.messages.actions import Practice, result_of
from referee.messages.phrase import Phrase, all_of
from referee.messages.pupils import DrillKind, Factors, Level
from referee.messages.state import DrillState, Feedback, Mend, Question
from referee.practice import quiz
from referee.score.facts import fact_practised
from referee.score.prompts import Sum
from referee.score.series import Series
from referee.score.settings import answer_mode

Plan = Sequence[tuple[str, Factors]]  # each question's seat and sum


class Drill:
    def __init__(self, series: Series, kind: DrillKind, plan: Plan) -> None:
        """The quiz plans only its first question."""
        self.kind, self.history = kind, series.history
        self.names = series.history.names  # as they were asked
        self.answers: list[tuple[str, Practice]] = []
        self._series, self._plan = series, plan
        self.operator = "times" if kind == "quiz" else series.history.rules.operator
        self._mending = False
        self._begin_question()

    @property
    def is_done(self) -> bool:
        return self._due() is None

    @property
    def waited(self) -> float:
        return max(0.0, self._series.scorer.now - self._asked_at)

    def accept(self, seat: str, heard: int, seconds: float | None) -> None:
        self.obey(commands.Judge(True))
        self.answers[-1] = seat, replace(self.answers[-1][1], heard=heard, seconds=seconds)

    def obey(self, command: commands.InDrill) -> None:
        if isinstance(command, commands.TakeBack):
            if isinstance(command, commands.PutBack) or not self.answers:
                raise refusal("nothing_to_redo" if self.answers else "nothing_to_undo")
            self.answers.pop()
            self._mending = False
            self._begin_question()
        elif isinstance(command, commands.Dispute):
            self._dispute(command.right)
        elif (due := self._due()) is None or command.turn not in (None, self._id):
            raise refusal("other_question" if due else "no_question")
        else:
            self._reply(due, command)

    def move_on(self) -> bool:
        """False if there was no miss to move on from."""
        was_mending, self._mending = self._mending, False
        if was_mending:
            self._begin_question()
        return was_mending

    def question(self) -> Question | None:
        mode = "type" if answer_mode(self._series.settings) == "type" else "aloud"
        return due.question(self._id, mode, self._seconds is not None, 1) if (due := self._due()) else None

    def feedback(self) -> Feedback | None:
        if not self.answers or self.answers[-1][1].unknown:
            return None
        seat, answer = self.answers[-1]
        asked, right = self._sum(seat, answer.factors), answer.is_right(answer.result)
        message = asked.verdict(right, answer.given)
        return Feedback(1, self._id + 1, seat, answer.given, right, message, asked.level.language)

    def mend(self) -> Mend | None:
        if not self._mending:
            return None
        seat, answer = self.answers[-1]
        return self._sum(seat, answer.factors).mend(self._id + 1, disputable=answer.right is False)

    def state(self) -> DrillState:
        marks = [answer.is_right(answer.result) for _, answer in self.answers]
        result = Phrase("practice.drill.done", count=sum(marks)) if self.is_done else None
        if level := self.level_found():
            tables = all_of(level.tables[1:])
            result = Phrase("practice.drill.level", name=self.history.name(self._plan[0][0]), tables=tables)
        total = None if self.kind == "quiz" else len(self._plan)
        sign = Phrase(f"common.operator.{self.operator}.sign")
        return DrillState(self.kind, Phrase(f"practice.drill.{self.kind}"), sign, len(marks), total, result)

    def level_found(self) -> Level | None:
        if self.kind != "quiz" or not self.is_done:
            return None
        facts = [fact_practised(answer) for _, answer in self.answers]
        return quiz.level_after(facts, self._series.pupils.level(self.history, self._plan[0][0]))

    @property
    def _id(self) -> int:
        """Below zero, so that a late reply to it is never taken for one to a turn."""
        return -1 - len(self.answers)

    def _begin_question(self) -> None:
        self._asked_at, self._hinted = self._series.scorer.now, False
        self._seconds: float | None = None  # until the product was shown

    def _due(self) -> Sum | None:
        if self.kind == "quiz":
            factors = quiz.next_question([fact_practised(answer) for _, answer in self.answers])
            return self._sum(self._plan[0][0], factors) if factors else None
        return self._sum(*self._plan[len(self.answers)]) if len(self.answers) < len(self._plan) else None

    def _sum(self, seat: str, factors: Factors) -> Sum:
        result = result_of(factors, self.operator)
        level = self._series.pupils.level(self.history, seat)
        return Sum(self.history, seat, level, factors, self.operator, result)

    def _reply(self, due: Sum, command: commands.InDrill) -> None:
        shown = self._seconds is not None
        seconds = self._seconds if shown else round(self.waited, 2)
        answer = Practice(self.kind, self.operator, due.factors, hinted=self._hinted)
        answer = replace(answer, seconds=seconds, allowed=due.level.seconds)
        match command:
            case commands.NoteHint():
                self._hinted = True
            case commands.ShowAnswer():
                self._seconds, self._mending = seconds, False
            case commands.TypeAnswer(value):
                if shown:
                    raise refusal("product_showing")
                self._take(due, replace(answer, given=value))
            case commands.Judge(right):
                self._take(due, replace(answer, right=right))
            case commands.DontKnow():
                self._take(due, replace(answer, unknown=True))
            case _:
                raise refusal("no_buzzers")

    def _take(self, due: Sum, answer: Practice) -> None:
        self.answers.append((due.seat, answer))
        self._mending = not answer.is_right(due.result)
        self._begin_question()

    def _dispute(self, right: bool | None) -> None:
        """If the children cannot agree, the sum is asked again."""
        if not self.answers:
            raise refusal("no_verdict")
        seat, answer = self.answers.pop()
        self._mending = False
        self._begin_question()
        if right is not None:
            self._take(
                self._sum(seat, answer.factors), replace(answer, given=None, right=right, unknown=False)
            )
