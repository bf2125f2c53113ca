"""The step: one message in, and what comes of it out. The same messages always give the same match."""

from typing import Any

from referee.errors import UsageError, refusal
from referee.messages import commands, inputs
from referee.messages.actions import Finish
from referee.messages.events import Output, Refusal
from referee.messages.hearing import Heard, RecordedSound
from referee.messages.phrase import Phrase
from referee.messages.settings import Settings
from referee.messages.state import Status
from referee.score.calling import Calling
from referee.score.corrections import correct, enter_turn
from referee.score.drill import Drill
from referee.score.drills import Drills
from referee.score.following import Followed
from referee.score.history import History
from referee.score.listening import Listening
from referee.score.narration import describe_ending, standing
from referee.score.outbox import Outbox
from referee.score.questions import Questions
from referee.score.seating import reoriented
from referee.score.series import Series

Message = commands.CoreCommand | inputs.Input | Followed


class Match:
    def __init__(self, settings: Settings, run_id: str, attended: bool = True) -> None:
        self.outbox = Outbox()
        self.series = Series(settings, run_id, attended, self.outbox)
        self.calling = Calling(self.series, self.outbox)
        self.questions = Questions(self.series)
        self.drills = Drills(self.series, self.outbox)
        self.listening = Listening(self.series)
        self.closed = False
        self.dialogs = 0  # that hold the game
        self._held_by_person = False
        self._camera: Status | None = None

    @property
    def held(self) -> bool:
        return self._held_by_person or self.dialogs > 0

    @property
    def asker(self) -> Drill | Questions:
        return self.drills.current or self.questions

    def step(self, message: Message) -> list[Output]:
        was_held, game = self.held, self.series.scorer
        try:
            if isinstance(message, commands.CoreCommand):
                self._obey(message)
            else:
                self._take(message)
        except UsageError as error:
            self.outbox.put(Refusal(error.phrase))
        if self.series.scorer is not game and game.history.turns:
            self._held_by_person = False
            self.outbox.withdraw("sides")
        self.drills.follow_the_game()
        self.listening.follow(self.asker, self.held)
        if was_held and not self.held:
            self.calling.spend_table()
        return self.outbox.take()

    def status(self) -> Status:
        history = self.series.history
        if self._camera:
            return self._camera
        if self.held:
            return Status("held", Phrase("play.status.held"))
        if question := self.listening.question(self.asker):
            return Status("asking", question.message, question.seat)
        if ending := history.ending:
            return Status("over", describe_ending(history, ending).message)
        return self.calling.status()

    def _take(self, message: inputs.Input | Followed) -> None:
        series, calling = self.series, self.calling
        match message:
            case inputs.Look():
                calling.take(calling.look(message, self.held, troubled=bool(self._camera)), self.held)
            case Followed():
                calling.take(message, self.held)
            case inputs.Tick(t):
                series.scorer.advance(t, self.held)
                if not self.held:
                    series.scorer.keep_time(series.settings.think, turn_begun=False)
            case inputs.NewPicture():
                self._new_picture(message)
            case inputs.CameraStatus(words, starting):
                kind = "starting" if starting else "camera_lost"
                self._camera = Status(kind, words, needs_person=not starting) if words else None
            case inputs.Notify(words, topic):
                self.outbox.notify(words, topic)
            case inputs.DialogHold(opened):
                self.dialogs += 1 if opened else -1
            case inputs.LastGame(actions):
                saved = History.of(actions)
                series.offer(None if saved.ending else saved)
                calling.expect_scored(saved.turns[-1].entry.hands)
            case inputs.Resume(actions):
                saved = History.of(actions)
                already_open = [game.history for game in series.open_games if game.history.id == saved.id]
                self._resume(already_open[0] if already_open else saved)
            case inputs.Rewind(actions, t):
                series.rewind(History.of(actions), t)
            case inputs.Reassign(game_id, names):
                for game in series.open_games:
                    if game.history.id == game_id:
                        series.mend_names(game, names)
            case Heard():
                self.listening.take(message, self.asker)
            case RecordedSound():
                series.recorded = True
            case inputs.KnownPupils():
                series.pupils.known = message
            case inputs.Close(for_good):
                self.drills.end()
                series.scorer.close()
                self.closed = for_good

    def _obey(self, command: commands.CoreCommand) -> None:
        series, calling, history = self.series, self.calling, self.series.history
        if self.closed or command.game not in (None, history.id):
            raise refusal("stopped" if self.closed else "other_game")
        if drill := self.drills.current:
            moved_on = isinstance(command, commands.MoveOn) and (drill.move_on() or not drill.is_done)
            if isinstance(command, commands.Skip | commands.MoveOn):
                return None if moved_on else self.drills.end()
            if isinstance(command, commands.InDrill):
                return drill.obey(command)
        if isinstance(command, commands.Correction):
            return correct(series, command)
        if isinstance(command, commands.Reply):
            return self.questions.reply(command)
        match command:
            case commands.EnterTurn(hands):
                if enter_turn(series, command):
                    calling.spend_table()
                if command.turn is None and command.before is None:  # even if they fill a missed turn
                    calling.expect_scored(hands if self._camera else {})
            case commands.MoveOn():
                self.questions.move_on()
            case commands.BeginDrill():
                self.drills.begin(command)
                self.questions.move_on()
            case commands.NameCard(card, rank):
                calling.name_card(card, rank)
            case commands.IgnoreCard(card):
                calling.name_card(card, None)
            case commands.ExplainOutage():
                calling.outage.explain(command)
            case commands.Hold() | commands.Release():
                self._held_by_person = isinstance(command, commands.Hold)
            case commands.FinishNow():
                self._finish()
            case commands.KeepPlaying():
                series.play_on()
            case commands.AcceptOffer():
                if series.offered is None:
                    raise refusal("no_offer")
                self._resume(series.offered.history)
            case commands.DeclineOffer():
                series.offer(None)
            case commands.Dismiss(notice):
                self.outbox.dismiss(notice)
            case commands.Choose(changes):
                self._choose(changes, anew=False)
            case commands.NewGame(names, changes):
                self._choose(changes if names is None else changes | {"names": names}, anew=True)
            case commands.MendNames(names):
                series.mend_names(series.scorer, names)
            case commands.SwapNames((one, other)):
                if not {one, other} <= set(history.seats):
                    raise refusal("swap")
                order = [{one: other, other: one}.get(seat, seat) for seat in history.seats]
                series.mend_names(series.scorer, tuple(history.names.get(seat, "") for seat in order))
            case commands.ChangeSides():
                if not history.places:
                    raise refusal("no_places")
                first, *rest = history.places.values()
                series.scorer.place(dict(zip(history.places, [*rest, first], strict=True)))
                calling.following.find_seats_again()
        return None

    def _choose(self, changes: dict[str, Any], anew: bool) -> None:
        series, game = self.series, self.series.scorer
        (series.new_game if anew else series.choose)(changes)
        if series.scorer is not game and game.history.turns:
            self.calling.spend_table()
            self.outbox.withdraw("resumed")

    def _finish(self) -> None:
        history = self.series.history
        if not history.turns or history.ending:
            raise refusal("over" if history.turns else "no_turns")
        self.series.scorer.reveal()
        if not history.ending:
            self.series.scorer.record(Finish("stopped"))

    def _resume(self, saved: History) -> None:
        """The children may have played on while the referee was stopped, so that is an outage too."""
        if saved is self.series.history:
            return
        since = len(self.series.history.turns)
        # While the offer stood, its own cards were told from new ones. So a turn being laid is its next.
        on_offer = self.series.offered and self.series.offered.history is saved
        watched = on_offer and not since and not self.calling.awaits_scored
        moved = self.series.resume(saved)
        how = "moved" if moved else "watched" if watched else "carrying_on"
        self.outbox.notify(Phrase(f"play.saved.{how}", standing=standing(saved)), "resumed")
        if not (moved or watched):
            self.calling.spend_table()
        self.calling.outage.ask(since if moved else 0)

    def _new_picture(self, picture: inputs.NewPicture) -> None:
        for game in self.series.open_games if picture.was != picture.now else ():
            if places := game.history.places:
                game.place({seat: reoriented(at, picture.was, picture.now) for seat, at in places.items()})
        history = self.series.history
        if picture.other_camera and len(history.places) > 1 and not history.ending:
            self.outbox.notify(Phrase("play.notice.sides"), "sides")
        self.calling.new_picture()
