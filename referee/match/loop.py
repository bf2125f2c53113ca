"""The one loop: frames from a camera or a recording go in, and the match follows the table."""

import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing

from referee.errors import RefereeError
from referee.io.frame import Frame
from referee.io.video import VideoFile
from referee.learning import open_deck
from referee.match.match import Match
from referee.match.settings import Json, Settings
from referee.messages.observation import Observation
from referee.placement import Placement, Profile
from referee.text import ENGLISH
from referee.watcher.watcher import Watcher

LOOKS_TO_SUSPECT_THE_DECK = 4


class Loop:
    def __init__(self, match: Match) -> None:
        """Raises RefereeError if the deck's model cannot be loaded."""
        self._match = match
        self._deck, self._profile = match.settings.deck, match.profile
        _, self._reader = open_deck(self._deck)
        self._start_watching()
        self._called = False
        match.on_action(self._note_action)

    def run(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """Referees each frame, then yields it the way up that the referee saw it."""
        match = self._match
        for frame in frames:
            if match.stopped.is_set():
                return
            if match.deck_is_new or match.profile is not self._profile:
                self._take_up_choices()
            frame = self._placement.apply(frame)
            if notice := self._placement.take_notice():
                match.notice(ENGLISH.say(notice))
            if not frame.between:
                observation = self._watcher.look(frame.t, frame.image, match.following.look_again)
                self._count(observation)
                match.see(frame, observation, self._placement.profile.seats or {})
            yield frame

    def start_afresh(self) -> None:
        """For a picture that does not follow from the last one."""
        self._start_watching()
        with self._match.changing():
            self._match.following.start_afresh()

    def _start_watching(self) -> None:
        self._placement = Placement(self._profile or Profile())
        self._watcher = Watcher(self._placement.reader(self._reader))
        self._looks_with_cards = self._looks_with_the_other_deck = 0
        self._told_of_deck = False

    def _take_up_choices(self) -> None:
        match = self._match
        if match.deck_is_new:
            match.deck_is_new, deck = False, match.settings.deck
            try:
                _, self._reader = open_deck(deck)
                self._deck = deck
            except RefereeError as error:
                match.notice(str(error))
                with match.changing():
                    match.choose({"deck": self._deck})
                    match.deck_is_new = False
        self._profile = match.profile
        self.start_afresh()

    def _note_action(self, game_id: str, action: object) -> None:
        self._called = True

    def _count(self, observation: Observation) -> None:
        ours = sum(card.rank is not None for card in observation.cards)
        if observation.other_deck > ours:
            self._looks_with_the_other_deck += 1
        elif ours:
            self._looks_with_cards += 1
        if self._match.scorer.attended and not self._told_of_deck and (deck := self._wrong_deck()):
            self._told_of_deck = True
            self._match.notice(f"These look like {deck} cards. Choose that deck, or use --deck {deck}.")

    def _wrong_deck(self) -> str | None:
        """The other kind of deck, if that is what the table seems to hold."""
        enough = max(LOOKS_TO_SUSPECT_THE_DECK, self._looks_with_cards)
        if self._called or self._looks_with_the_other_deck < enough:
            return None
        return self._match.settings.other_deck

    def why_no_turns(self, recording: str) -> str | None:
        """What to tell a person whose recording gave no call."""
        if self._called:
            return None
        if deck := self._wrong_deck():
            return (
                f"No turn was called: the cards in {recording} look like the {deck} deck. Try --deck {deck}."
            )
        if self._looks_with_cards:
            return f"Cards were seen in {recording}, but no whole turn. Check --game and --players."
        return f"No cards were found in {recording}. They must lie face up, lit and in view."


def recording_events(path: str, settings: Settings) -> Iterator[Json]:
    """A file or model that cannot be used raises RefereeError at once; the frames are read on demand."""
    video, match = VideoFile(path), Match(settings, attended=False)
    loop, waiting = Loop(match), deque[Json]()
    match.on_event(waiting.append)

    def events() -> Iterator[Json]:
        with closing(video.frames()) as frames:
            for _ in loop.run(frames):
                while waiting:
                    yield waiting.popleft()
        for warning in video.warnings:
            warnings.warn(warning, stacklevel=2)
        match.close()
        yield from waiting

    return events()
