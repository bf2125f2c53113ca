"""Scores what the camera shows: each turn once, whatever the camera or the people did meanwhile."""

import math
from collections import Counter

from referee.errors import refusal
from referee.messages.actions import Hands
from referee.messages.detection import outline_of
from referee.messages.events import ProblemEvent, Why
from referee.messages.inputs import Look
from referee.messages.observation import GAP_S
from referee.messages.phrase import Phrase
from referee.messages.state import DrawnCard, Status
from referee.ranks import RANKS
from referee.score.deck_doubt import DeckDoubt
from referee.score.events import why_event
from referee.score.following import Followed, Following
from referee.score.outage import Outage
from referee.score.outbox import Outbox
from referee.score.series import Series
from referee.score.status import problem_status, wait_status
from referee.table.update import CardView, Problem, Update

_SURVEY_SECONDS = 5.0  # after the picture comes back, by when all that lies there has been read
_OUTDATED_BY_A_CALL = ("other_deck", "unreadable_deck", "resumed")


class Calling:
    def __init__(self, series: Series, outbox: Outbox) -> None:
        self.following, self.outage, self.doubt = Following(series), Outage(series), DeckDoubt()
        self._series, self._outbox = series, outbox
        self._update = Update(0.0)
        self._advice: dict[int, Phrase | None] = {}
        self._there_at_the_call: set[int] = set()
        self._scored_unseen = Counter[str]()  # cards that are in the score, and may be lying there
        self._looked_at = self._back_at = -math.inf
        self._was_held = True
        self.has_called = False
        self.why: Why | None = None

    def new_picture(self) -> None:
        """Once play has begun, what lies there may have been scored."""
        begun = self._series.history.turns or any(card.spent for card in self._update.cards)
        self.following, self._update, self.doubt = Following(self._series), Update(0.0), DeckDoubt()
        self._outbox.withdraw(*_OUTDATED_BY_A_CALL)
        if begun:
            self.spend_table()

    def spend_table(self) -> None:
        self.following.follower.spend_table()

    def expect_scored(self, hands: Hands) -> None:
        """These cards were scored while the camera was not looking."""
        self._scored_unseen = Counter(rank for hand in hands.values() for rank in hand)

    @property
    def awaits_scored(self) -> bool:
        """Whether cards that were scored unseen may still be lying there, taken for new."""
        return bool(self._scored_unseen)

    def name_card(self, card: int, rank: str | None) -> None:
        """With no rank, the card is no part of the play."""
        follower = self.following.follower
        if rank is not None and rank not in RANKS[self._series.settings.deck_kind]:
            raise refusal("not_in_deck", rank=rank[:10])
        if not (follower.ignore_card(card) if rank is None else follower.name_card(card, rank)):
            raise refusal("card_gone")

    def look(self, look: Look, held: bool, troubled: bool) -> Followed:
        series, t = self._series, look.observation.t
        # A frozen picture goes on arriving. The watcher says if it ended in a jump.
        was_frozen = t - self._back_at <= GAP_S < look.observation.unseen_s
        gap = was_frozen or t - self._looked_at > GAP_S
        if gap or troubled:
            self._back_at = t
        if gap and look.live and not self._was_held:
            self.outage.ask()
            if question := self.outage.question():
                series.scorer.emit(ProblemEvent("outage", None, message=question.message), t)
        self._looked_at, self._was_held = t, held
        self._advice |= look.advice
        if not held:
            self._doubt_the_deck(look)
        return self.following.follow(look)

    def take(self, followed: Followed, held: bool) -> None:
        series, update = self._series, followed.update
        self._update = update
        series.scorer.advance(update.t, held)
        if why := why_event(update, self.why):
            self.why = why
            self._outbox.put(why)
        if held or self._recognise_scored(update):
            return
        new_cards = {card.id for card in update.cards if card.rank and card.seat and not card.spent}
        asking = series.history.asking
        if asking and asking.entry.asks == "think" and (update.swept or new_cards - self._there_at_the_call):
            series.scorer.reveal()
        for problem in update.problems:
            message = self._problem_status(problem).message
            series.see_problem(ProblemEvent(problem.kind, problem.seat, t=update.t, message=message))
        if update.call:
            self._there_at_the_call, self._advice = {card.id for card in update.cards}, {}
            self._scored_unseen, self.doubt, self.has_called = Counter(), DeckDoubt(), True
            self._outbox.withdraw(*_OUTDATED_BY_A_CALL)
            series.see_turn(dict(update.call.hands), followed.places)
            self.following.note_call()
        series.scorer.keep_time(series.settings.think, turn_begun=bool(new_cards) and not update.call)

    def _recognise_scored(self, update: Update) -> bool:
        """Spends the cards of `expect_scored` if they lie there. One in four may be a slip."""
        if not self._scored_unseen:
            return False
        shown = Counter(card.rank for card in update.cards if card.rank and not card.spent)
        if update.call:
            shown = Counter(rank for hand in update.call.hands.values() for rank in hand)
        recognised = (self._scored_unseen - shown).total() <= self._scored_unseen.total() // 4
        if recognised or (not shown and update.t - self._back_at > _SURVEY_SECONDS):
            self._scored_unseen = Counter()
        if recognised:
            self.spend_table()
        return recognised

    def _doubt_the_deck(self, look: Look) -> None:
        before = self.doubt.verdict
        self.doubt.count(look.observation)
        verdict = self.doubt.verdict
        if verdict != before and self._series.attended:
            self._outbox.withdraw("other_deck", "unreadable_deck")
            if verdict == "other_deck":
                self._outbox.notify(Phrase(f"play.notice.{self._series.settings.other_deck}_deck"), verdict)
            elif verdict == "unreadable_deck":
                self._outbox.notify(Phrase("play.notice.unreadable_deck"), verdict)

    def status(self) -> Status:
        history, update = self._series.history, self._update
        standing = [problem for problem in update.standing if problem.kind != "missed"]
        if standing:
            return self._problem_status(standing[0])
        status = wait_status(history, update.wait)
        last = history.turns[-1].entry if history.turns else None
        if last and not last.hands and last.by == "camera" and status.kind == "watching":
            return problem_status(history, Problem("missed"))
        return status

    def _problem_status(self, problem: Problem) -> Status:
        card = next((card for card in self._update.cards if card.id == problem.card), None)
        if problem.kind != "unreadable" or card is None:
            return problem_status(self._series.history, problem)
        choices = card.candidates if set(card.candidates) <= set(self._series.history.rules.ranks) else ()
        return problem_status(self._series.history, problem, self._advice.get(card.id), choices)

    def cards(self) -> list[DrawnCard]:
        troubled = {problem.card for problem in self._update.standing}

        def drawn(card: CardView) -> DrawnCard:
            outline = outline_of([(round(float(x), 1), round(float(y), 1)) for x, y in card.outline])
            style = "problem" if card.id in troubled else "new"
            style = "spent" if card.spent else style if card.rank else "unsure"
            return DrawnCard(card.id, outline, card.rank, card.seat, style)

        return [drawn(card) for card in self._update.cards]
