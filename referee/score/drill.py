"""A few sums with no cards: a warm-up, a rematch or the quiz. Each has one try, and none earns a star."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.errors import refusal
from referee.messages import commands
from referee.messages.actions import Practice, result_of
from referee.messages.phrase import Phrase, all_of
from referee.messages.pupils import DrillKind, Fact, Factors, Level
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
        self.level_before = series.pupils.level(self.history, plan[0][0])
        self._begin_question()

    @property
    def is_done(self) -> bool:
        return self._due() is None

    @property
    def edits(self) -> int:
        """It is never a game's count, so an undo that comes after the drill has ended takes back no turn."""
        return self._id

    def accept(self, seat: str, heard: int, seconds: float | None) -> None:
        self.obey(commands.Judge(True))
        self.answers[-1] = seat, replace(self.answers[-1][1], heard=heard, seconds=seconds)

    def obey(self, command: commands.InDrill) -> None:
        if isinstance(command, commands.TakeBack):
            if command.edits not in (None, self.edits):
                raise refusal("other_edit")
            if isinstance(command, commands.PutBack) or not self.answers:
                raise refusal("nothing_to_redo" if self.answers else "nothing_to_undo")
            self._take_back()
        elif isinstance(command, commands.Dispute):
            self._dispute(command)
        elif (due := self._due()) is None or command.turn not in (None, self._id):
            raise refusal("other_question" if due else "no_question")
        else:
            self._reply(due, command)

    def move_on(self) -> bool:
        """False if there was no miss to move on from."""
        if was_mending := self._mending:
            self._begin_question()
        return was_mending

    def question(self) -> Question | None:
        mode = "type" if answer_mode(self._series.settings) == "type" else "aloud"
        return due.question(self._id, mode, self._seconds is not None, 1) if (due := self._due()) else None

    def feedback(self) -> Feedback | None:
        if not self.answers or self.answers[-1][1].unknown:
            return None
        seat, answer = self.answers[-1]
        return self._sum(seat, answer.factors).feedback(self._id + 1, answer)

    def mend(self) -> Mend | None:
        if not self._mending:
            return None
        seat, answer = self.answers[-1]
        return self._sum(seat, answer.factors).mend(self._id + 1, disputable=answer.right is False)

    def state(self) -> DrillState:
        marks = [bool(fact.right) for fact in self._facts()]
        result = Phrase("practice.drill.done", count=sum(marks)) if self.is_done else None
        if level := self.level_found():
            tables = all_of(level.tables[1:])
            result = Phrase("practice.drill.level", name=self.history.name(self._plan[0][0]), tables=tables)
        total = None if self.kind == "quiz" else len(self._plan)
        sign = Phrase(f"common.operator.{self.operator}.sign")
        return DrillState(self.kind, Phrase(f"practice.drill.{self.kind}"), sign, len(marks), total, result)

    def level_found(self) -> Level | None:
        return (
            quiz.level_after(self._facts(), self.level_before)
            if self.kind == "quiz" and self.is_done
            else None
        )

    @property
    def _id(self) -> int:
        """Below zero, so that a late reply to it is never taken for one to a turn."""
        return -1 - len(self.answers)

    def _begin_question(self) -> None:
        self._series.scorer.prompt()
        self._hinted = False
        self._mending: bool = False
        self._seconds: float | None = None  # until the product was shown

    def _facts(self) -> list[Fact]:
        return [fact_practised(answer) for _, answer in self.answers]

    def _due(self) -> Sum | None:
        if self.kind == "quiz":
            factors = quiz.next_question(self._facts())
            return self._sum(self._plan[0][0], factors) if factors else None
        return self._sum(*self._plan[len(self.answers)]) if len(self.answers) < len(self._plan) else None

    def _sum(self, seat: str, factors: Factors) -> Sum:
        result = result_of(factors, self.operator)
        level = self._series.pupils.level(self.history, seat)
        return Sum(self.history, seat, level, factors, self.operator, result)

    def _reply(self, due: Sum, command: commands.InDrill) -> None:
        shown = self._seconds is not None
        seconds = self._seconds if shown else round(self._series.scorer.waited, 2)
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
        self._begin_question()
        self._mending = not answer.is_right(due.result)

    def _dispute(self, command: commands.Dispute) -> None:
        """If the children cannot agree, the sum is asked again."""
        if not self.answers or command.turn not in (None, self._id + 1):
            raise refusal("other_question" if self.answers else "no_verdict")
        seat, answer = self._take_back()
        if command.right is not None:
            overruled = replace(answer, given=None, right=command.right, unknown=False)
            self._take(self._sum(seat, answer.factors), overruled)

    def _take_back(self) -> tuple[str, Practice]:
        self._begin_question()
        return self.answers.pop()
