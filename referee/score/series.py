"""One game after another: when a new one begins, whose it is, and going back to an earlier one."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from referee.errors import refusal
from referee.messages.actions import Asks, Hands, Names, Places, PlayOn
from referee.messages.events import ProblemEvent, Remember
from referee.messages.settings import Settings
from referee.score.events import correction_event
from referee.score.handover import belongs_in, hand_over
from referee.score.history import History
from referee.score.log import start_of
from referee.score.names import check_distinct, name_key
from referee.score.outbox import Outbox
from referee.score.pupils import Pupils
from referee.score.scorer import Scorer
from referee.score.seating import Size, in_picture_order
from referee.score.settings import answer_mode, changed, player_count

RESHUFFLE_SECONDS = 20.0  # a shorter gap between two turns holds no counting, shuffling and dealing
TURNS_TO_CHANGE_MIND = 3  # of a game that began by itself, while they can still go to the one before


class Series:
    def __init__(self, settings: Settings, run_id: str, attended: bool, outbox: Outbox) -> None:
        """Games' ids are made from `run_id`. Unless it is `attended`, nobody is there to answer."""
        self.settings, self.attended = settings, attended
        self.recorded = False  # the answers are heard in a recording
        self.pupils = Pupils()
        self.offered: Scorer | None = None  # left unfinished last time
        self.size: Size = (16, 9)
        self.finds_seats = False  # from the picture, and not from a profile
        self.run_id, self._ids_used, self._outbox = run_id, 0, outbox
        self._take_up(self._scorer(self._fresh_history(), 1, 0.0))

    @property
    def history(self) -> History:
        return self.scorer.history

    @property
    def open_games(self) -> list[Scorer]:
        """Those that may still be written to."""
        return [game for game in (self.scorer, self._earlier, self.offered) if game]

    @property
    def asks(self) -> Asks | None:
        """How the next turn waits for the children."""
        mode = answer_mode(self.settings)
        in_turn: Asks = "type" if mode in ("show", "type") else "aloud"
        if self.recorded and not self.history.rules.race:
            return in_turn
        if self.history.rules.needs_answer:
            return in_turn if self.attended else None
        return None if mode == "show" else "think" if mode == "think" or not self.attended else in_turn

    # Beginning

    def new_game(self, changes: Mapping[str, Any]) -> None:
        """Unless they are named anew, the children keep their places, however the picture has turned."""
        old, settings = self.scorer, self.settings
        same_children = settings.names and settings.names == old.history.given_names
        if same_children and self.finds_seats and old.history.places:
            order = in_picture_order(old.history.places, self.size)
            settings = replace(settings, names=tuple(old.history.names.get(seat, "") for seat in order))
        self._adopt(changed(settings, changes), changes)
        self._ids_used += bool(old.kept or old.history.turns)  # so that a dialog outlives a change of mind
        self._take_up(self._scorer(self._fresh_history(), self._leave(), old.now))

    def choose(self, changes: Mapping[str, Any]) -> None:
        old, new, history = self.settings, changed(self.settings, changes), self.history
        if _needs_new_game(history, old, new) if history.turns else new != old:
            self.new_game(changes)
            return
        self._adopt(new, changes)
        if new.names != history.given_names:
            self.scorer.write(Names(new.names))
        if answer_mode(new) != answer_mode(old) and not history.rules.needs_answer:
            self.scorer.reveal()

    def mend_names(self, game: Scorer, names: tuple[str, ...]) -> None:
        history = game.history
        if history.seated and any(names) and len(names) != len(history.seats):
            raise refusal("name_count", count=len(history.seats))
        check_distinct(names)
        if game is not self.scorer:
            game.write(Names(names))
        elif history.turns:
            self._adopt(changed(self.settings, {"names": names}), {"names": names})
            if self.settings.names != history.given_names:
                game.write(Names(self.settings.names))
        else:
            self.choose({"names": names})

    def _adopt(self, settings: Settings, changes: Mapping[str, Any]) -> None:
        self.settings = settings
        if changes:
            self._outbox.put(Remember(dict(changes), settings))

    def _scorer(self, history: History, number: int, now: float) -> Scorer:
        return Scorer(history, number, self._outbox, self.pupils, now)

    def _fresh_history(self) -> History:
        history = History(start_of(f"{self.run_id[:28]}{self._ids_used:04x}", self.settings))
        if self.settings.names:
            history.add(Names(self.settings.names, t=0.0))
        return history

    def _leave(self) -> int:
        """Ends the game in play, and gives the next one's number."""
        if not self.history.turns:
            return self.scorer.number
        self.scorer.close()
        self.offered = None
        return self.scorer.number + 1

    def _take_up(self, scorer: Scorer) -> None:
        self.scorer = scorer
        self._earlier: Scorer | None = None
        self._after_the_bell: list[Hands] = []
        self._problems_between_games: list[ProblemEvent] = []

    # Going back

    @property
    def can_play_on(self) -> bool:
        begun = 0 < len(self.history.turns) <= TURNS_TO_CHANGE_MIND
        earlier = self._earlier and len(self._earlier.history.seats) == len(self.history.seats)
        return bool(self.history.ending or (begun and earlier))

    def play_on(self) -> None:
        """Reopens the finished game, with the turns that have been played since it ended."""
        if not self.can_play_on:
            raise refusal("not_over")
        present, since = self.scorer, self._after_the_bell
        if self._earlier and not self.history.ending:
            self._earlier.advance(present.now)
            self._take_up(self._earlier)
            self.settings = replace(self.settings, names=self.history.given_names)
        self._after_the_bell = []
        ending = self.history.natural_ending
        self.scorer.record(PlayOn(more_cards=bool(ending and ending.reason != "wars")))
        if present is not self.scorer:
            hand_over(present, self.scorer, self.size)
        for hands in since:
            self.scorer.add_turn(hands, "camera", self.asks)

    def offer(self, saved: History | None) -> None:
        self.offered = self._scorer(saved, 0, self.scorer.now) if saved else None

    @property
    def would_move(self) -> bool:
        """Whether the turns of the game in play belong in the one on offer."""
        return bool(self.offered and belongs_in(self.history, self.offered.history, self.size))

    def resume(self, saved: History) -> bool:
        """True if the turns of the game in play were moved into it, as they are for the one on offer."""
        present, now = self.scorer, self.settings
        moving = self.would_move and bool(self.offered and self.offered.history is saved)
        kept: dict[str, Any] = {}
        if now.answers in saved.rules.answer_modes:
            kept |= {"answers": now.answers, "think": None if saved.rules.needs_answer else now.think}
        self.settings = replace(changed(saved.settings, kept), names=saved.given_names)
        self._ids_used += 1
        self._take_up(self._scorer(saved, present.number if moving else self._leave(), present.now))
        self.offered = None
        if moving:
            self.scorer.emit(correction_event(saved, "resume"))
            hand_over(present, self.scorer, self.size)
        return moving

    def rewind(self, history: History, t: float) -> None:
        history.add(Names(self.settings.names))
        self._take_up(self._scorer(history, self.scorer.number, t))

    # What the camera saw

    def see_turn(self, hands: Hands, places: Places) -> None:
        scorer = self.scorer
        scorer.reveal()
        if ending := self.history.ending:
            if ending.reason != "cards" and scorer.now - scorer.last_turn_at < RESHUFFLE_SECONDS:
                scorer.last_turn_at = scorer.now
                if set(hands) <= set(self.history.seats):
                    self._after_the_bell.append(hands)
                return
            problems = self._problems_between_games
            self.new_game({})
            self._earlier = scorer
            for problem in problems:
                if scorer.now - problem.t < RESHUFFLE_SECONDS:
                    self.see_problem(problem)
        if tuple(places) != tuple(self.history.places):
            self.scorer.place(places)
        self.scorer.add_turn(hands, "camera", self.asks)

    def see_problem(self, problem: ProblemEvent) -> None:
        """Counting and gathering cards is no fault, so a problem between games waits for the next one."""
        if problem.kind == "missed":
            self.scorer.reveal()
        if self.history.natural_ending or self.history.ending:
            self._problems_between_games = [*self._problems_between_games[-9:], problem]
            return
        self.scorer.emit(problem, problem.t)
        if problem.kind == "missed":
            self.scorer.add_turn({}, "camera")


def _needs_new_game(history: History, old: Settings, new: Settings) -> bool:
    if new.options != old.options or player_count(new) not in (None, len(history.seats)):
        return True
    # Other children's names must never be written over a game that they did not play.
    names = dict(zip(history.seats, new.names, strict=False))
    owned = filter(history.is_owned, history.seats)
    return any(name_key(names.get(seat, "")) != name_key(history.names.get(seat, "")) for seat in owned)
