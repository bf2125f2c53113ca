"""The match that the loop, the terminal and the page share, each from a thread of its own."""

import threading
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.errors import UsageError
from referee.match.calls import describe_ending, describe_turn, where_it_stands
from referee.match.commands import obey
from referee.match.following import Following
from referee.match.history import History
from referee.match.listeners import Listeners
from referee.match.names import name_key
from referee.match.questions import Questions
from referee.match.remembered import Remembered
from referee.match.scorer import Scorer
from referee.match.settings import Json, Settings
from referee.match.snapshot import snapshot, whole_seconds_left
from referee.match.status import Status
from referee.messages.observation import Observation
from referee.ranks import RANKS

if TYPE_CHECKING:
    from referee.io.frame import Frame
    from referee.match.playback import Playback
    from referee.placement import Profile


class View(NamedTuple):
    frame: "Frame"  # turned and mirrored as the profile says
    number: int
    cards: list[Json]


class Match:
    def __init__(
        self,
        settings: Settings,
        profile: "Profile | None" = None,
        remembered: Remembered | None = None,
        attended: bool = True,
    ) -> None:
        self.scorer = Scorer(settings, attended)
        self.following = Following(self.scorer)
        self.questions = Questions(self.scorer)
        self.profile = profile
        self.saved: History | None = None  # an unfinished game, on offer
        self.playback: Playback | None = None
        self.decks = list(RANKS)
        self.deck_is_new = False  # asks the loop to load it
        self.notices: deque[Json] = deque(maxlen=5)
        self.recording = self.saving = self.closed = False
        self.stopped = threading.Event()  # asks the loop to end

        self._changed: Listeners[[]] = Listeners()
        self._noticed: Listeners[str] = Listeners()
        self.on_change, self.on_notice = self._changed.add, self._noticed.add
        self.on_event, self.on_action = self.scorer.on_event.add, self.scorer.on_action.add

        self._remembered = remembered
        self._lock = threading.RLock()
        self._trouble: Status | None = None
        self._view: View | None = None
        self._version = 0
        self._state: Json | None = None
        self._described: tuple[object, list[Json]] = None, []
        self._shown: object = None

    # Reading

    @property
    def settings(self) -> Settings:
        return self.scorer.settings

    @property
    def known_names(self) -> list[str]:
        return list(self._remembered.names) if self._remembered else []

    def state(self) -> Json:
        """Shared between callers: do not change it."""
        with self._lock:
            if self._state is None:
                history = self.scorer.history
                if self._described[0] != (mark := (history, len(history.actions))):
                    self._described = mark, [describe_turn(history, turn) for turn in history.turns]
                self._state = {"version": self._version} | snapshot(self, self._described[1])
            return self._state

    def view(self) -> View | None:
        return self._view

    def actions(self) -> list[Json]:
        """The present game, as `History.of` takes it."""
        with self._lock:
            return [self.scorer.history.start, *self.scorer.history.actions]

    def history(self) -> History:
        """A copy of the present game."""
        return History.of(self.actions())

    def status(self) -> Status:
        history = self.scorer.history
        if self._trouble:
            return self._trouble
        if self.following.held:
            return Status("held", "On hold. Nothing is scored until you resume.")
        if question := self.questions.question():
            return Status("asking", question["message"], question["seat"])
        if ending := history.ending:
            return Status("over", describe_ending(history, ending)["message"])
        return self.following.status()

    # Changing

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Holds the lock, and tells the listeners afterwards."""
        with self._lock:
            yield
            if self.saved and any(turn.entry.hands for turn in self.scorer.history.turns):
                self.offer(None)
            self._version, self._state = self._version + 1, None
            self._changed()

    def command(self, command: object) -> None:
        """Raises RefereeError, with words for a person, if it cannot be done."""
        with self.changing():
            if self.closed:
                raise UsageError("The referee has stopped.")
            obey(self, command)

    def see(self, frame: "Frame", observation: Observation, seats: Mapping[str, tuple[float, float]]) -> None:
        """Takes the next look at the table. `seats` are those that a profile fixes."""
        with self._lock:
            self.scorer.advance(frame.t, self.following.held)
            self.following.see(observation, frame.image, seats)
            self._view = View(frame, self._view.number + 1 if self._view else 1, self.following.cards())
            history = self.scorer.history
            shown = history, len(history.actions), self.status(), whole_seconds_left(self)
            if shown != self._shown:
                with self.changing():
                    self._shown = shown

    def set_status(self, kind: str | None, message: str = "") -> None:
        """Trouble with the source of the pictures, which stands above any other status. None clears it."""
        with self.changing():
            self._trouble = Status(kind, message, needs_person=kind != "starting") if kind else None

    def notice(self, message: str) -> None:
        with self.changing():
            self.notices.append({"id": self.notices[-1]["id"] + 1 if self.notices else 1, "message": message})
            self._noticed(message)

    def close(self) -> None:
        """Gives the last event. The game itself is left open, so that it can be resumed."""
        with self.changing():
            self.scorer.close()
            self.closed = True
        self.stopped.set()

    # For commands, which hold the lock

    def new_game(self) -> None:
        if self.scorer.history.turns:
            self.following.spend_table()
        self.following.held = False
        self.scorer.new_game()

    def choose(self, changes: Mapping[str, Any], new_game: bool | None = None) -> None:
        """Changes settings. Unless told, it starts a new game if the present one cannot go on with them."""
        old, history = self.settings, self.scorer.history
        new = self.scorer.settings = old.changed(changes)
        if new_game is None:
            new_game = _needs_new_game(history, old, new)
        if new_game or (not history.turns and new != old):
            self.new_game()
        elif new.names != history.given_names:
            self.scorer.record({"action": "names", "names": list(new.names)})
        if new.answer_mode != old.answer_mode and not new.rules.needs_answer:
            self.scorer.reveal()
        # A learned deck may have been learned again under the same name.
        self.deck_is_new |= new.deck != old.deck or bool(new.learned_deck and "deck" in changes)
        if new.deck not in self.decks:
            self.decks = [*self.decks, new.deck]
        if self._remembered:
            self._remembered.keep(changes, new)

    def choose_profile(self, name: str | None) -> None:
        from referee.placement import load_profile  # needs OpenCV, which keeping a score does not

        self.profile = load_profile(name) if name else None
        if self._remembered:
            self._remembered.keep_profile(name)

    def offer(self, saved: History | None) -> None:
        self.saved = saved
        self.following.already_scored = saved.turns[-1].entry.hands if saved else {}

    def resume_saved(self) -> None:
        if self.saved is None:
            raise UsageError("There is no unfinished game to carry on with.")
        saved, now = self.saved, self.settings
        kept: Json = {"camera": now.camera} | ({"names": saved.given_names} if saved.given_names else {})
        if now.answers in saved.rules.answer_modes:
            kept |= {"answers": now.answers, "think": None if saved.rules.needs_answer else now.think}
        self.scorer.settings = saved.settings.changed(kept)
        self.deck_is_new |= self.settings.deck != now.deck
        self.scorer.carry_on(saved)
        self.following.spend_table()
        self.offer(None)
        self.notice(f"Carrying on {where_it_stands(saved)}. Cards that lie on the table now are not scored.")


def _needs_new_game(history: History, old: Settings, new: Settings) -> bool:
    if new.options != old.options or new.player_count not in (None, len(history.seats)):
        return True
    # Other children's names must never be written over a game that they did not play.
    named = set(map(name_key, history.names.values()))
    strangers = len(named) == len(history.seats) and named.isdisjoint(map(name_key, new.names))
    return new.names != old.names and bool(new.names) and (strangers or history.ending is not None)
