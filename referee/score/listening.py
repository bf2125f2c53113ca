"""Answers that the referee hears. It may mark one right; a miss, or the winning of cards, takes a person."""

from dataclasses import dataclass

from msgspec.structs import replace

from referee.messages import commands
from referee.messages.actions import Answer, Hint, result_of
from referee.messages.hearing import Cue, Heard, ListeningState, Taken
from referee.messages.phrase import Phrase
from referee.messages.state import Feedback, Question
from referee.score.drill import Drill
from referee.score.events import answer_event
from referee.score.questions import Questions
from referee.score.series import Series

MOST_GOES = 3  # then only a tap will do
Asker = Drill | Questions


@dataclass
class _Ask:
    """All that was heard in answer to one question. It is not history, so undo wipes it."""

    key: object
    cue: int
    goes: int = 0
    slipped: bool = False  # another number was heard
    seconds: float | None = None  # until the first go
    reply: Phrase | None = None  # it takes the question's place
    over: bool = False


class Listening:
    def __init__(self, series: Series) -> None:
        self.cue: Cue | None = None
        self._series = series
        self._ask = _Ask(None, 0)
        self._turn: object = None
        self._passed: set[str] = set()  # the seats that have had their go at it, in a recording
        self._taken: tuple[Feedback | None, Taken] | None = None

    def follow(self, asker: Asker, held: bool) -> None:
        """After every step."""
        if self._taken and self._taken[0] != asker.feedback():
            self._taken = None
        question = asker.question() if self._series.settings.answers == "listen" else None
        if (turn := question and (self._series.history.id, question.turn)) != self._turn:
            self._turn, self._passed = turn, set()
        sums = self._sums(asker, question)
        if (key := (turn, next(iter(sums.items()), None))) != self._ask.key:
            self._ask = _Ask(key, self._ask.cue + 1)
        self.cue = None
        if sums and not (held or self._ask.over or (asker.mend() and not self._series.recorded)):
            awaited = [*sums.values()][: 2 if self._ask.goes else 1]
            results = tuple(result_of(factors, asker.operator) for factors in awaited)
            self.cue = Cue(self._ask.cue, tuple(awaited), asker.operator, results)

    def question(self, asker: Asker) -> Question | None:
        question, reply = asker.question(), self._ask.reply
        return replace(question, message=reply) if question and reply else question

    def state(self) -> ListeningState | None:
        if self._series.settings.answers != "listen":
            return None
        return ListeningState(self.cue.id if self.cue else None, self._taken and self._taken[1])

    def take(self, heard: Heard, asker: Asker) -> None:
        cue, ask, question, number = self.cue, self._ask, asker.question(), heard.number
        if not (cue and question and heard.cue == cue.id):
            return
        seat, *later = self._sums(asker, question)
        seconds = round(max(0.0, self._series.scorer.waited - heard.ago), 2)
        ask.goes += 1
        if ask.seconds is None or ask.slipped:  # a child who must repeat a thing is no slower for that
            ask.seconds = seconds
        if number is None:
            ask.over = ask.goes >= MOST_GOES and not self._series.recorded  # there it may be other talk
            ask.reply = Phrase("hearing.unclear_again" if ask.over else "hearing.unclear")
        elif number == cue.results[0]:
            self._take_right(asker, question.turn, seat, number)
        elif number in cue.results:  # in a recording, the next child has spoken
            self._go_on(asker, seat, again=False)
            self._ask = _Ask(None, ask.cue, seconds=seconds)
            self._take_right(asker, question.turn, later[0], number)
        else:
            self._tell(asker, seat, number, right=False)
            self._go_on(asker, seat, again=not (ask.slipped or self._is_race(asker)))
            ask.slipped = True
            ask.reply = Phrase("hearing.another_again" if ask.over else "hearing.another", number=number)

    def _sums(self, asker: Asker, question: Question | None) -> dict[str, tuple[int, ...]]:
        """By seat: the one that is awaited, and in a recording those that follow it."""
        history = self._series.history
        if not (question and question.mode == "aloud" and question.seat and question.factors):
            return {}
        if self._series.recorded and history.asking and not history.rules.race:
            return {s: history.asking.step.factors[s] for s in history.yet_to_answer if s not in self._passed}
        is_hearable = question.product is None and question.language in (None, "en")
        return {question.seat: question.factors} if is_hearable else {}

    def _is_race(self, asker: Asker) -> bool:
        return isinstance(asker, Questions) and self._series.history.rules.race

    def _take_right(self, asker: Asker, turn: int, seat: str, number: int) -> None:
        """Having been told of a slip is a hint: the answer is right, but earns no star."""
        ask, history = self._ask, self._series.history
        moves_cards = isinstance(asker, Questions) and history.rules.needs_answer
        if self._is_race(asker) or (moves_cards and ask.slipped):
            self._tell(asker, seat, number, right=True)
            self._go_on(asker, seat, again=False)
            ask.reply = Phrase("hearing.confirm", number=number)
            return
        if ask.slipped and isinstance(asker, Drill):
            asker.obey(commands.NoteHint(turn=turn))
        elif ask.slipped:
            self._series.scorer.write(Hint(turn, seat))
        asker.accept(seat, number, ask.seconds)
        message = Phrase("hearing.taken", name=history.name(seat), number=number)
        self._taken = asker.feedback(), Taken(turn, seat, message)
        self._call_if_all_have_spoken(asker)

    def _tell(self, asker: Asker, seat: str, number: int, right: bool) -> None:
        """An event, with nothing in the journal."""
        history = self._series.history
        if isinstance(asker, Questions) and (turn := history.asking):
            answer = Answer(turn.entry.id, seat, right=right, seconds=self._ask.seconds, heard=number)
            self._series.scorer.emit(answer_event(history, turn, answer))

    def _go_on(self, asker: Asker, seat: str, again: bool) -> None:
        """Unless the child has another go, a tap is awaited. A recording has none, so it moves on."""
        series, self._ask.over = self._series, not again
        if self._ask.over and series.recorded:
            self._passed.add(seat)
            series.scorer.prompt()
            self._call_if_all_have_spoken(asker)

    def _call_if_all_have_spoken(self, asker: Asker) -> None:
        if self._series.recorded and not self._sums(asker, asker.question()):
            self._series.scorer.reveal()
