"""Which drill is on offer, and keeping it as it goes. Each child's answers get a journal of their own."""

from itertools import zip_longest

from referee.errors import refusal
from referee.messages import commands
from referee.messages.actions import Names, Practice
from referee.messages.events import KeepDrill, LevelFound
from referee.messages.pupils import DrillKind, Factors, Level
from referee.messages.settings import Settings
from referee.practice import quiz
from referee.practice.schedule import tallies_of
from referee.score.drill import Drill, Plan
from referee.score.facts import facts_met
from referee.score.log import start_of
from referee.score.names import name_key
from referee.score.outbox import Outbox
from referee.score.series import Series

MOST_EACH = 3


class Drills:
    def __init__(self, series: Series, outbox: Outbox) -> None:
        self.current: Drill | None = None
        self._series, self._outbox = series, outbox
        self._warm: set[str] = set()  # the children who have played or warmed up in this run
        self._rematched = ""  # the game whose rematch has been had
        self._begun_at: object = None
        self._begun = 0
        self._kept: list[tuple[str, Practice]] = []
        self._level: Level | None = None  # the one that this quiz has set

    def on_offer(self) -> tuple[DrillKind, Plan] | None:
        """Each is offered once."""
        history = self._series.history
        kind: DrillKind = "rematch" if history.turns else "warm_up"
        due = history.ending and history.id != self._rematched if history.turns else not self._series.offered
        if self.current or not (due and self._series.attended and history.rules.multiplies):
            return None
        missed = self._missed_now if history.turns else self._missed_before
        each = [[(seat, fact) for fact in missed(seat)[:MOST_EACH]] for seat in history.seats]
        plan = [question for round_ in zip_longest(*each) for question in round_ if question]
        return (kind, plan) if plan else None

    def begin(self, command: commands.BeginDrill) -> None:
        history, offer = self._series.history, self.on_offer()
        if command.kind == "quiz":
            if history.turns and not history.ending:
                raise refusal("quiz_between_games")
            if command.seat not in history.names:
                raise refusal("quiz_needs_name")
            offer = "quiz", [(command.seat, quiz.next_question([]) or ())]
        if offer is None or offer[0] != command.kind:
            raise refusal("no_drill")
        self.end()
        self.current, self._begun_at = Drill(self._series, *offer), self._place()
        self._begun, self._kept, self._level = self._begun + 1, [], None

    def follow_the_game(self) -> None:
        """The next cards, or any other change to the game, end a drill."""
        if self._series.history.turns:
            self._warm |= {*map(name_key, self._series.history.given_names)}
        if self.current and self.current.answers != self._kept:
            self._keep(self.current)
        if self.current and self._place() != self._begun_at:
            self.end()

    def end(self) -> None:
        drill, self.current = self.current, None
        if drill and drill.answers:
            self._warm |= {name_key(drill.names.get(seat, "")) for seat, _ in drill.answers}
            if drill.kind == "rematch":
                self._rematched = drill.history.id

    def _keep(self, drill: Drill) -> None:
        """A step adds, changes or takes back only the last answer."""
        seat, _ = max(drill.answers, self._kept, key=len)[-1]
        self._kept = drill.answers.copy()
        if not (name := drill.names.get(seat)):
            return
        start = start_of(
            f"{drill.history.id}-{self._series.run_id[:8]}{self._begun}{seat[0]}", Settings("solo")
        )
        answers = [answer for whose, answer in drill.answers if whose == seat]
        self._outbox.put(KeepDrill(start.id, [start, Names((name,)), *answers]))
        if (level := drill.level_found()) != self._level:
            self._level = level
            self._outbox.put(LevelFound(name, level or drill.level_before))

    def _place(self) -> object:
        history = self._series.history
        return history, history.sheet, history.given_names

    def _missed_now(self, seat: str) -> list[Factors]:
        """A fact that was right at its last go, as from solo's wrong pile, needs no rematch."""
        last_go = {fact.factors: fact.right for fact in facts_met(self._series.history)[seat]}
        return [factors for factors, right in last_go.items() if right is False]

    def _missed_before(self, seat: str) -> list[Factors]:
        history, pupils = self._series.history, self._series.pupils
        if name_key(history.names.get(seat, "")) in self._warm:
            return []
        level, operator = pupils.level(history, seat), history.rules.operator
        weak = tallies_of(pupils.visits(history, seat), operator).weak()
        missed = [tally.factors for tally in weak if "wrong" in tally.recent[-2:]]
        return [factors for factors in missed if operator == "plus" or level.covers(factors)]
