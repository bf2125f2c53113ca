"""What a child is told about one sum, in a game or a drill: the question, the verdict and the mending."""

from typing import NamedTuple

from referee.messages.actions import Answer, Practice
from referee.messages.phrase import Phrase, sentences, spoken_in, spoken_sum, written_sum
from referee.messages.pupils import Factors, Level
from referee.messages.state import Feedback, Mend, Question
from referee.practice.strategies import strategy
from referee.practice.tally import FLUENT_SECONDS
from referee.score.history import History


class Sum(NamedTuple):
    history: History
    seat: str
    level: Level
    factors: Factors
    operator: str
    result: int

    def question(
        self, turn: int, mode: str, shown: bool, tries_left: int, open_race: bool = False
    ) -> Question:
        """In an `open_race` nobody has buzzed yet, so it is no one child's."""
        level = Level() if open_race else self.level
        alone = len(self.history.seats) == 1 and not self.history.names
        kinds = ("race", "who_first") if open_race else ("alone" if alone else "named", "judge")
        message = Phrase(
            f"play.question.{'own' if shown and len(self.history.seats) == 1 else kinds[shown]}",
            name=self.history.name(self.seat),
            sum=spoken_sum(self.factors, self.operator),
            result=self.result if shown else None,
        )
        return Question(
            turn=turn,
            mode="aloud" if shown else level.answers or mode,
            seat=None if open_race else self.seat,
            factors=self.factors,
            tries_left=tries_left,
            can_buzz=self.history.yet_to_answer if open_race else (),
            product=self.result if shown else None,
            message=spoken_in(level.language, message),
            hint=spoken_in(level.language, strategy(self.factors, self.operator)),
            hint_after=2 * (level.seconds or FLUENT_SECONDS),
            language=level.language,
        )

    def feedback(self, turn: int, answer: Answer | Practice, count: int = 1, again: bool = False) -> Feedback:
        right, name = answer.is_right(self.result), self.history.names.get(self.seat)
        kind = "right" if right else "wrong" if answer.given is None else "wrong_number"
        said = sentences(
            Phrase(f"play.feedback.{kind}.{'named' if name else 'plain'}", name=name, given=answer.given),
            Phrase("play.feedback.again") if again else None,
        )
        language = self.level.language
        return Feedback(count, turn, self.seat, right, spoken_in(language, said), language)

    def mend(self, turn: int, disputable: bool) -> Mend:
        spoken = spoken_sum(self.factors, self.operator)
        written = written_sum(self.factors, self.operator)
        return Mend(
            turn=turn,
            seat=self.seat,
            factors=self.factors,
            product=self.result,
            equation=Phrase("play.hand.written_result", sum=written, result=self.result),
            way=spoken_in(self.level.language, strategy(self.factors, self.operator)),
            message=spoken_in(self.level.language, Phrase("practice.repeat", sum=spoken, result=self.result)),
            disputable=disputable and len(self.history.seats) > 1,
            language=self.level.language,
        )
