"""One game in play: its clock, and the journal lines and events that each action gives."""

from collections.abc import Iterable

from msgspec.structs import replace

from referee.messages import actions
from referee.messages.actions import Action, Asks, By, Hands, Places, kind_of
from referee.messages.events import Event, Keep
from referee.score import events
from referee.score.history import History
from referee.score.outbox import Outbox
from referee.score.pupils import Pupils

GRACE_SECONDS = 30.0  # how long after the time limit a half-laid turn is waited for
_CORRECTIONS = ("change", "remove", "give", "caught", "dispute", "undo", "redo", "play_on")


class Scorer:
    def __init__(self, history: History, number: int, outbox: Outbox, pupils: Pupils, now: float) -> None:
        """A history that has turns has been kept and told already."""
        self.history, self.number = history, number
        self.now = self.last_turn_at = self.prompted_at = now
        self.kept = len(history.actions) if history.turns else 0  # the actions that the journal has
        self._began = now - history.seconds if history.turns else None
        self._told = {turn.entry.id for turn in history.turns}
        self.inherited_edit = history.undoable[-1].edit if history.undoable else None  # dealt with last time
        self._outbox, self._pupils = outbox, pupils

    @property
    def clock(self) -> float:
        """Seconds of play, from the first turn."""
        return 0.0 if self._began is None else max(0.0, self.now - self._began)

    @property
    def waited(self) -> float:
        """Seconds since a child was last asked, without any hold."""
        return max(0.0, self.now - self.prompted_at)

    @property
    def seconds_left(self) -> float | None:
        minutes = self.history.rules.options.minutes
        return None if not minutes or self.history.sheet.limits_lifted else minutes * 60 - self.clock

    def advance(self, t: float, held: bool = False) -> None:
        if held:
            self.prompted_at += t - self.now
            if self._began is not None:
                self._began += t - self.now
        self.now = t

    def prompt(self) -> None:
        """A child's time starts now."""
        self.prompted_at = self.now

    def keep_time(self, think: float | None, turn_begun: bool) -> None:
        """Ends a wait, or the game, whose time is up."""
        history, left = self.history, self.seconds_left
        time_is_up = left is not None and left <= (-GRACE_SECONDS if turn_begun else 0)
        if asking := history.asking:
            if think and asking.entry.asks == "think" and self.waited >= think:
                self.reveal()
        elif time_is_up and not (history.ending or history.position.at_war):
            self.record(actions.Finish("time"))

    def place(self, places: Places) -> None:
        rounded = {seat: (round(x, 3), round(y, 3)) for seat, (x, y) in places.items()}
        self.write(actions.Seating(tuple(places), rounded))

    def seat_unseen(self, seats: Iterable[str]) -> None:
        """For a turn that is entered before the camera has shown who sits where."""
        if not self.history.seated:
            self.write(actions.Seating(tuple(sorted(seats, key=actions.SEATS.index))))

    def add_turn(self, hands: Hands, by: By, asks: Asks | None = None, before: int | None = None) -> None:
        if before is None:
            self.reveal()
            self.last_turn_at = self.now
        self.record(actions.AddTurn(self.history.next_id, hands, by, asks, before))

    def reveal(self) -> None:
        if asking := self.history.asking:
            self.record(actions.Reveal(asking.entry.id))

    def close(self) -> None:
        """Makes any call that was held back, and sees that the last event is `end`."""
        self.reveal()
        if not self._outbox.ended:
            self.emit(events.end_event(self.history))

    def record(self, action: Action) -> None:
        """Raises UsageError, and changes nothing, if the action cannot be done."""
        self.write(action)
        self._tell(action)

    def write(self, action: Action) -> None:
        """As `record`, with no events. A game is kept from its first real turn."""
        history = self.history
        if isinstance(action, actions.AddTurn | actions.Change):
            history.editor.hands(action.hands)  # or the sums would be worked out from what is no card
            action = self._pupils.with_sums(history, action)
        history.add(replace(action, at=None, t=round(self.clock, 2)))
        if self._began is None and history.turns:
            self._began = self.now
        if self.kept or any(entry.hands for entry in history.sheet.entries):
            for each in history.actions[self.kept :]:
                self._outbox.put(Keep(history.id, each))
            self.kept = len(history.actions)

    def emit(self, event: Event, t: float | None = None) -> None:
        self._outbox.put(replace(event, t=round(self.now if t is None else t, 3), game=self.number))

    def _tell(self, action: Action) -> None:
        history, kind, asking = self.history, kind_of(action), self.history.asking
        about = action.turn if isinstance(action, actions.OnTurn) else None
        turn = next((each for each in reversed(history.turns) if each.entry.id == about), None)
        if turn and isinstance(action, actions.Answer | actions.Unknown | actions.Caught):
            self.emit(events.answer_event(history, turn, action))
        if kind in _CORRECTIONS and (turn is None or turn is asking or turn.entry.id in self._told):
            self.emit(events.correction_event(history, kind, turn))
        if asking:
            self._told.discard(asking.entry.id)
            if kind == "turn" and turn is asking:
                self.emit(events.question_event(history, asking))
            if kind != "unknown" or asking.entry.asks != "think":
                self.prompt()
        for each in history.turns:
            if each.entry.id not in self._told and each.entry.hands and each is not asking:
                self._told.add(each.entry.id)
                self.emit(events.turn_event(history, each))
        if history.ending and (kind == "finish" or not self._outbox.ended):
            self.emit(events.end_event(history))
