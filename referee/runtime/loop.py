"""The one loop: frames from a camera or a recording go in, and the table gets each look."""

from collections.abc import Iterable, Iterator

from referee.errors import RefereeError
from referee.io.frame import Frame
from referee.learning import open_deck
from referee.messages.inputs import Look, NewPicture, Orientation
from referee.messages.observation import Observation
from referee.messages.phrase import Phrase
from referee.placement import Placement, Profile, explain_card
from referee.runtime.table import Table
from referee.watcher.watcher import Watcher


class Loop:
    def __init__(self, table: Table) -> None:
        """Raises RefereeError if the deck's model cannot be loaded."""
        self._table = table
        self._deck, self._profile = self._wanted_deck(), table.profile
        _, self._reader = open_deck(table.settings.deck)
        self._notice: Phrase | None = None
        self._watcher: Watcher | None = None  # until the picture's size is known
        self._start_watching()

    def run(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """Referees each frame, then yields it the way up that the referee saw it."""
        for frame in frames:
            if self._table.stopped.is_set():
                return
            yield self.step(frame)
        self.catch_up()

    def step(self, frame: Frame) -> Frame:
        table = self._table
        if self._deck != self._wanted_deck() or table.profile is not self._profile:
            self._take_up_choices()
        frame = self._placement.apply(frame)
        if self._placement.notice != self._notice:
            self._notice = self._placement.notice
            table.notify(self._notice, "placement")
        if not frame.between:
            self._look(frame)
        return frame

    def catch_up(self) -> None:
        """For when no more frames will come."""
        if self._watcher and self._table.view:
            self._pass_on(self._watcher, self._watcher.catch_up(), self._table.view.frame)

    def start_afresh(self, other_camera: bool = False) -> None:
        """For a picture that does not follow from the last one."""
        was = _orientation(self._placement.profile)
        self._start_watching()
        self._table.send(NewPicture(was, _orientation(self._placement.profile), other_camera))

    def _look(self, frame: Frame) -> None:
        height, width = frame.image.shape[:2]
        if self._watcher and self._watcher.size != (width, height):
            self.start_afresh(other_camera=True)
        self._watcher = self._watcher or Watcher(self._placement, width, height)
        self._pass_on(self._watcher, self._watcher.look(frame.t, frame.image), frame)

    def _pass_on(self, watcher: Watcher, observations: Iterable[Observation], newest: Frame) -> None:
        table, profile = self._table, self._placement.profile
        for observation in observations:
            advice = {}
            doubted = not all(card.rank or card.face_down for card in observation.cards + observation.scenery)
            if table.view and doubted and watcher.last_read is not None:
                unsure = (card for card in table.view.cards if card.state == "unsure")
                reasons = {card.id: explain_card(watcher.last_read, card.outline) for card in unsure}
                advice = {card: reason.message if reason else None for card, reason in reasons.items()}
            look = Look(
                observation, watcher.size, dict(profile.seats or {}), advice, table.camera is not None
            )
            watcher.again = table.see(newest, look, profile)

    def _start_watching(self) -> None:
        self._placement = Placement(self._profile or Profile(), self._reader)
        self._watcher = None

    def _wanted_deck(self) -> tuple[str, int]:
        return self._table.settings.deck, self._table.lessons

    def _take_up_choices(self) -> None:
        table = self._table
        if self._deck != (wanted := self._wanted_deck()):
            try:
                _, self._reader = open_deck(wanted[0])
            except RefereeError as error:  # a resumed game's learned deck may be gone
                kind = table.settings.deck_kind
                _, self._reader = open_deck(kind)
                table.notify(Phrase("play.notice.shipped_deck", deck=kind, why=error.phrase))
            self._deck = wanted
        self._profile = table.profile
        self.start_afresh()


def _orientation(profile: Profile) -> Orientation:
    return Orientation(profile.rotate, bool(profile.mirror))
