"""Keeps the score of one game after another, and tells of each change as events."""

import uuid
from collections.abc import Mapping
from typing import NamedTuple

from referee.errors import UsageError
from referee.game import Hands
from referee.match import events
from referee.match.entry import SEATS
from referee.match.history import History
from referee.match.listeners import Listeners
from referee.match.settings import Json, Settings

RESHUFFLE_SECONDS = 20.0  # a shorter gap between two turns holds no counting, shuffling and dealing
GRACE_SECONDS = 30.0  # how long after the time limit a half-laid turn is waited for
TURNS_TO_CHANGE_MIND = 3  # of a game that began by itself, while they can still go to the one before
_CORRECTIONS = ("change", "remove", "give", "caught", "undo", "redo", "play_on")

Places = Mapping[str, tuple[float, float]]


class _Earlier(NamedTuple):
    history: History
    began: float


class Scorer:
    def __init__(self, settings: Settings, attended: bool) -> None:
        """Unless it is `attended`, nobody is there to answer a question."""
        self.settings = settings
        self.on_event: Listeners[Json] = Listeners()
        self.on_action: Listeners[str, Json] = Listeners()
        self.now = 0.0  # the newest frame's time
        self.attended = attended
        self._game_number = 1
        self._ended = False  # whether the last event was `end`
        self._fresh_game()

    # Games

    def new_game(self) -> None:
        if self.history.turns:
            self.close()
            self._game_number += 1
        self._fresh_game()

    def _fresh_game(self) -> None:
        history = History(uuid.uuid4().hex, self.settings)
        if self.settings.names:
            history.add({"action": "names", "t": 0.0, "names": list(self.settings.names)})
        self._take_up(history, began=None)

    def carry_on(self, history: History) -> None:
        """Goes on with a game whose actions have all been told already."""
        self._take_up(history, began=self.now - history.t)

    def _take_up(self, history: History, began: float | None) -> None:
        self.history = history
        self._began = began
        self._kept = 0 if began is None else 1 + len(history.actions)
        self._told = {turn.entry.id for turn in history.turns}
        self._earlier: _Earlier | None = None
        self._after_the_bell: list[Hands] = []
        self._problems_between_games: list[Json] = []
        self.last_turn_at = self.prompted_at = self.now

    def close(self) -> None:
        """Makes any call that was held back, and sees that the last event is `end`."""
        self.reveal()
        if not self._ended:
            self._emit(events.end_event(self.history))

    @property
    def can_play_on(self) -> bool:
        if self.history.ending:
            return True
        earlier = self._earlier and self._earlier.history
        begun = 0 < len(self.history.turns) <= TURNS_TO_CHANGE_MIND
        return bool(earlier and begun and earlier.seats == self.history.seats)

    def play_on(self) -> None:
        """Reopens the finished game, with the turns that have been played since it ended."""
        if not self.can_play_on:
            raise UsageError("The game is not over, so just go on playing.")
        since = self._after_the_bell
        if self._earlier and not self.history.ending:
            since = [turn.entry.hands for turn in self.history.turns if turn.entry.hands]
            while self.history.undoable:
                self._write({"action": "undo"})
            self._game_number -= 1
            self._take_up(*self._earlier)
        self._after_the_bell = []
        ending = self.history.natural_ending
        self.record({"action": "play_on", "more_cards": bool(ending and ending.reason != "wars")})
        for hands in since:
            self.add_turn(hands, "camera")

    # Time

    @property
    def clock(self) -> float:
        """Seconds of play, from the first turn."""
        return 0.0 if self._began is None else max(0.0, self.now - self._began)

    @property
    def seconds_left(self) -> float | None:
        minutes = self.history.rules.options.minutes
        return None if not minutes or self.history.sheet.limits_lifted else minutes * 60 - self.clock

    def advance(self, t: float, held: bool) -> None:
        if held:
            self.prompted_at += t - self.now
            if self._began is not None:
                self._began += t - self.now
        self.now = t

    def keep_time(self, turn_begun: bool) -> None:
        """Ends a wait, or the game, whose time is up."""
        history, think, left = self.history, self.settings.think, self.seconds_left
        if history.yet_to_answer:
            if think and history.turns[-1].entry.asks == "think" and self.now - self.prompted_at >= think:
                self.reveal()
        elif left is not None and left <= 0 and not (history.ending or history.position.at_war):  # noqa: SIM102
            if not turn_begun or left < -GRACE_SECONDS:
                self.record({"action": "finish", "reason": "time"})

    # What the camera saw

    def see_turn(self, hands: Hands, places: Places) -> None:
        self.reveal()
        ending = self.history.ending
        if ending and ending.reason != "cards" and self.now - self.last_turn_at < RESHUFFLE_SECONDS:
            self.last_turn_at = self.now
            if set(hands) <= set(self.history.seats):
                self._after_the_bell.append(hands)
            return
        if ending:
            self._begin_by_itself()
        self.seat(places)
        self.add_turn(hands, "camera")

    def _begin_by_itself(self) -> None:
        earlier, problems = _Earlier(self.history, self.now - self.clock), self._problems_between_games
        self.new_game()
        self._earlier = earlier
        for problem in problems:
            if self.now - problem["t"] < RESHUFFLE_SECONDS:
                self.see_problem(problem)

    def see_problem(self, problem: Json) -> None:
        """Counting and gathering cards is no fault, so a problem between games waits for the next one."""
        missed = problem["kind"] == "missed"
        if missed:
            self.reveal()
        if self.history.natural_ending or self.history.ending:
            self._problems_between_games = [*self._problems_between_games[-9:], {"t": self.now} | problem]
            return
        self._emit(problem)
        if missed:
            self.add_turn({}, "camera")

    # Actions

    def seat(self, places: Places) -> None:
        history = self.history
        if not history.places or tuple(places) != history.seats:
            rounded = {seat: [round(x, 3), round(y, 3)] for seat, (x, y) in places.items()}
            self._write({"action": "seats", "seats": list(places), "places": rounded})

    def seat_unseen(self, seats: tuple[str, ...]) -> None:
        """For a turn that is entered before the camera has shown who sits where."""
        if not self.history.seated:
            self._write({"action": "seats", "seats": [seat for seat in SEATS if seat in seats], "places": {}})

    def add_turn(self, hands: Hands, by: str, before: int | None = None) -> None:
        action: Json = {"action": "turn", "turn": self.history.next_id, "by": by}
        action["hands"] = {seat: list(hand) for seat, hand in hands.items()}
        if before is None:
            self.reveal()
            self.last_turn_at = self.now
        self.record(
            action | ({"asks": self._wait() if hands else None} if before is None else {"before": before})
        )

    def _wait(self) -> str | None:
        mode = self.settings.answer_mode
        if self.history.rules.needs_answer:
            return ("aloud" if mode == "think" else "type") if self.attended else None
        return None if mode == "show" else mode if self.attended else "think"

    def reveal(self) -> None:
        if self.history.yet_to_answer:
            self.record({"action": "reveal", "turn": self.history.turns[-1].entry.id})

    def record(self, action: Json) -> None:
        """Raises UsageError, and changes nothing, if the action cannot be done."""
        self._write(action)
        if action["action"] not in ("names", "hint"):
            self._tell(action)

    def _write(self, action: Json) -> None:
        history = self.history
        history.add({"action": action["action"], "t": round(self.clock, 2)} | action)
        if self._began is None and history.sheet.entries:
            self._began = self.now
        if self._kept or any(entry.hands for entry in history.sheet.entries):
            unkept = history.actions[self._kept - 1 :] if self._kept else [history.start, *history.actions]
            self._kept += len(unkept)
            for each in unkept:
                self.on_action(history.id, each)

    def _tell(self, action: Json) -> None:
        history, kind = self.history, action["action"]
        turn = next((each for each in reversed(history.turns) if each.entry.id == action.get("turn")), None)
        asking = history.turns[-1] if history.yet_to_answer else None
        if turn and kind in ("answer", "unknown", "caught"):
            self._emit(events.answer_event(history, turn, action))
        if kind in _CORRECTIONS and (turn is None or turn is asking or turn.entry.id in self._told):
            self._emit(events.correction_event(history, action, turn))
        if asking:
            self._told.discard(asking.entry.id)
            if kind == "turn" and turn is asking:
                self._emit(events.question_event(history, asking))
            if kind != "unknown" or asking.entry.asks != "think":
                self.prompted_at = self.now
        for each in history.turns:
            if each.entry.id not in self._told and each.entry.hands and each is not asking:
                self._told.add(each.entry.id)
                self._emit(events.turn_event(history, each))
        if history.ending and (kind == "finish" or not self._ended):
            self._emit(events.end_event(history))

    def _emit(self, event: Json) -> None:
        self._ended = event["event"] == "end"
        t = round(event.get("t", self.now), 3)
        self.on_event({"event": event["event"], "t": t, "game": self._game_number} | event | {"t": t})
