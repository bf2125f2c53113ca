"""One table's queue. Every message for its match goes through it, one at a time, from whichever thread."""

import threading
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from referee.errors import UsageError, faulty_field, refusal
from referee.io.address import without_secrets
from referee.io.browser import BROWSER, BrowserCamera
from referee.io.frame import Frame
from referee.learning import deck_kind
from referee.messages import commands, inputs
from referee.messages.actions import Action, Remove
from referee.messages.events import Output, Refusal
from referee.messages.phrase import Phrase
from referee.messages.settings import Settings
from referee.messages.state import DrawnCard, State, Surroundings
from referee.placement import Profile, load_profile
from referee.score.log import Log
from referee.score.match import Match, Message
from referee.score.snapshot import signature, snapshot

T = TypeVar("T")


class View(NamedTuple):
    frame: Frame  # turned and mirrored as the profile says
    number: int
    cards: list[DrawnCard]
    profile: Profile  # in force: without the area and seats, if the camera has moved


class Changed(NamedTuple):
    """The state is new."""

    open_games: tuple[str, ...]  # the ids of those that may still be written to
    state: Callable[[], State]  # draws it up, for a listener that needs this very one


class Seen(NamedTuple):
    look: inputs.Look
    actions: list[Action]  # of the game in play, which goes on growing
    length: int  # how many of them there were before the look


class Chosen(NamedTuple):
    what: Literal["profile", "camera"]
    name: str | None


News = Output | Changed | Seen | Chosen


class Table:
    def __init__(
        self,
        settings: Settings,
        profile: Profile | None = None,
        attended: bool = True,
        stopped: threading.Event | None = None,
    ) -> None:
        self.browser, self.attended = BrowserCamera(), attended
        self.camera = settings.camera  # in full; the match never learns a password
        self.profile = profile
        self.surroundings = Surroundings(profile=profile.name if profile else None)
        self.view: View | None = None
        self.playback: Callable[[commands.Pause | commands.Play | commands.Jump], None] | None = None
        self.lessons = 0  # counts the decks learned, any of which may replace the one in use
        self.stopped = stopped or threading.Event()  # asks the loop to end; a class shares one
        self._match = Match(replace(settings, camera=None), uuid.uuid4().hex, attended)
        self._queue = ThreadPoolExecutor(1, "table")
        self._listeners: list[Callable[[News], object]] = []
        self._version, self._signature = 0, signature(self._match)
        self._state: State | None = None

    # Reading

    @property
    def settings(self) -> Settings:
        return self._match.series.settings

    @property
    def state(self) -> State:
        return self._state or self.ask(self._draw_up)

    def shown_log(self) -> Log:
        """A copy of the game in play, without a turn whose call is still hidden."""

        def copy(match: Match) -> Log:
            history = match.series.history
            return Log.of([*history.actions, *([Remove(history.asking.entry.id)] if history.asking else [])])

        return self.ask(copy)

    def ask(self, read: Callable[[Match], T]) -> T:
        """Runs `read` between two messages."""
        return self._queue.submit(read, self._match).result()

    def listen(self, listener: Callable[[News], object]) -> Callable[[], None]:
        """It is called on the table's own thread, so it must not wait. Returns the way to stop listening."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    # Changing

    def send(self, message: Message) -> None:
        """Raises UsageError, with words for a person, if it cannot be done."""
        self.ask(lambda _: self._step(message))

    def command(self, data: object) -> None:
        match command := parsed(data):
            case commands.Quit():
                self.stopped.set()
            case commands.UseProfile(name):
                self.use_profile(name)
            case commands.CallTeacher(wanted):
                self.update(teacher_called=wanted)
            case commands.Pause() | commands.Play() | commands.Jump():
                if self.playback is None:
                    raise refusal("not_a_recording")
                self.playback(command)
            case commands.Choose(changes) | commands.NewGame(settings=changes):
                camera = self._camera_in(changes)
                others = {name: value for name, value in changes.items() if name != "camera"}
                self.send(replace(command, settings=with_deck_kind(others)))
                if camera != self.camera:
                    self.camera = camera
                    self.update()
            case _:
                self.send(command)

    def see(self, frame: Frame, look: inputs.Look, profile: Profile) -> int:
        """Returns the parts of the picture that the follower wants to see again."""

        def step(match: Match) -> int:
            self._tell(Seen(look, match.series.history.actions, len(match.series.history.actions)))
            try:
                self._step(look)
            except UsageError as error:  # whatever the camera shows, play goes on
                self._step(inputs.Notify(error.phrase))
            self.view = View(frame, self.view.number + 1 if self.view else 1, match.calling.cards(), profile)
            return match.calling.following.follower.look_again

        return self.ask(step)

    def notify(self, message: Phrase | None, topic: str | None = None) -> None:
        self.send(inputs.Notify(message, topic))

    def update(self, **surroundings: Any) -> None:
        def change(_: Match) -> None:
            self.surroundings = replace(self.surroundings, **surroundings)
            self._tell_of_change()

        self.ask(change)

    def announce(self, news: News) -> None:
        self.ask(lambda _: self._tell(news))

    def use_profile(self, name: str | None) -> None:
        self.profile = load_profile(name) if name else None
        self.update(profile=name)
        self.announce(Chosen("profile", name))

    def deck_learned(self, name: str) -> None:
        self.lessons += 1
        self.update(learned_decks=tuple(dict.fromkeys((*self.surroundings.learned_decks, name))))

    def close(self) -> None:
        self.send(inputs.Close())
        self.stopped.set()

    def _camera_in(self, changes: dict[str, Any]) -> str | None:
        wanted = changes.get("camera", _shown(self.camera))
        if wanted == _shown(self.camera):  # it came back as it was shown, without its password
            return self.camera
        if self.camera is None or wanted in (None, ""):
            raise refusal("no_camera" if self.camera is None else "empty_camera")
        return str(wanted)

    # On the table's own thread

    def _step(self, message: Message) -> None:
        outputs = self._match.step(message)
        for output in outputs:
            self._tell(output)
        before, self._signature = self._signature, signature(self._match)
        if before != self._signature or not isinstance(message, inputs.Look | inputs.Tick):
            self._tell_of_change()
        for output in outputs:
            if isinstance(output, Refusal):
                raise UsageError(output.message)

    def _tell_of_change(self) -> None:
        self._version, self._state = self._version + 1, None
        open_games = tuple(game.history.id for game in self._match.series.open_games)
        self._tell(Changed(open_games, lambda: self._draw_up(self._match)))

    def _tell(self, news: News) -> None:
        for listener in list(self._listeners):
            listener(news)

    def _draw_up(self, match: Match) -> State:
        self._state = self._state or snapshot(match, self.surroundings, _shown(self.camera), self._version)
        return self._state


def with_deck_kind(changes: dict[str, Any]) -> dict[str, Any]:
    """Only a learned deck's file knows which ranks it has."""
    deck = changes.get("deck")
    return changes | {"deck_kind": deck_kind(deck)} if isinstance(deck, str) else changes


def _shown(camera: str | None) -> str | None:
    return without_secrets(camera) if camera and camera != BROWSER and not camera.isdigit() else camera


def parsed(data: object) -> commands.Command:
    try:
        return msgspec.convert(data, commands.Command)
    except msgspec.ValidationError as error:
        field = faulty_field(error)
        raise refusal("no_such_command" if field in ("", "do") else "bad_command", field=field) from None
