"""Observations over time in; each seat's new hand out, or the reason for waiting."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.messages.area import EVERYWHERE, CellMask, Grid
from referee.messages.detection import Point
from referee.messages.observation import GAP_S, Observation
from referee.table.attention import Attention
from referee.table.clues import Past, Survey, ramp
from referee.table.expectation import Expectation
from referee.table.explanations import Belief, Explanation, Search
from referee.table.headcount import SLOW_CHILD_S, Headcount, first_wait_s, may_be_a_war
from referee.table.pending import Pending
from referee.table.piles import Piles
from referee.table.problems import Complaints, doubt, faults, find_problems
from referee.table.seats import SeatMap, in_order, middle_of, name_seats
from referee.table.track import NO_TURN, Presence, Track
from referee.table.tracker import RIFFLE_S, Tracker
from referee.table.update import Call, CardView, Problem, Update, Wait, WaitReason

# When this many cards have come and gone unplayed, someone is sorting them, so a call waits this long.
_SORTING_CARDS, _SORTING_S, _SORTING_MEMORY_S = 5, 3.0, 12.0
# A card with lower odds, or in an odd place, counts mostly for completing the turn. The next may oust it.
_PLAIN, _NEXT_CARD_S = 3.0, 2.0
_CHANGING_S = 0.9  # after a card has dropped out, since it may be found again or the next turn be under way
_FIRST_S = 0.38  # before the first call, since cards are still being shuffled and shown
_LOST_S = 1.2  # if the whole picture changes while unseen for this long, the camera may point anywhere
_PILE_LOOKS_S = 0.5  # at the first turn, since an overlooked pile could leave a player out


class Follower:
    def __init__(self, seats: Mapping[str, Point] | None = None) -> None:
        """`seats` fixes where each seat's spread lies, in pixels; otherwise the first turn shows it."""
        self.look_again: CellMask = 0  # for the watcher's next look
        self._tracker, self._piles, self._attention = Tracker(), Piles(), Attention()
        self._update, self._past = Update(0.0), Past()
        self._search: Search | None = None
        self._explained_for: Expectation | None = None
        self._swept = True  # the last turn's cards have gone
        self._spent_at: float | None = None  # the time of `spend_table`, until the next call
        self.new_game(seats)

    @property
    def seats(self) -> dict[str, Point]:
        """Where each seat's spread lies in the newest picture. Empty until the first turn."""
        return {seat: self._tracker.view.point((z.real, z.imag)) for seat, z in self._seats.homes.items()}

    def follow(self, observation: Observation, expectation: Expectation) -> Update:
        t, last = observation.t, self._update
        if observation.grid is None or observation.unsteady:
            wait = Wait("camera") if observation.unsteady else last.wait
            self._update = Update(t, wait=wait, standing=last.standing, cards=last.cards)
            return self._update
        self._take_in(observation, observation.grid)
        swept, fresh = self._swept, observation.read or expectation != self._explained_for
        if fresh:
            self._explain(expectation)
        update = self._decide(t, expectation)
        cards = self._views() if fresh or observation.shift or update.call else last.cards
        self._update = update._replace(swept=self._swept and not swept, cards=cards)
        return self._update

    def name_card(self, card: int, rank: str) -> bool:
        """Takes a person's word for a card's rank. False if that card is no longer there."""
        if track := self._find(card):
            track.named = rank
        return track is not None

    def ignore_card(self, card: int) -> bool:
        """Takes a person's word that a card is no part of the play. False if it is no longer there."""
        if track := self._find(card):
            track.turn, self._pending = NO_TURN, Pending()
        return track is not None

    def spend_table(self) -> None:
        """Whatever lies there now is never called nor missed, even if it is found or read only later."""
        t = self._update.t
        self._close_turn(t, self._belief.best.cards, everything=True)
        self._spent_at = t

    def new_game(self, seats: Mapping[str, Point] | None = None, lost: bool = False) -> None:
        """Finds the seats afresh, unless they are given. Cards already scored stay spent.

        With `lost`, the given places are only a hint, as they come from a saved game or another camera.
        """
        to_table = self._tracker.view.undone()
        self._seats = SeatMap({seat: to_table(complex(*home)) for seat, home in (seats or {}).items()}, lost)
        self._headcount, self._survey = Headcount(), Survey([], self._seats, self._past, Expectation({}))
        self._start_turn()

    def _find(self, card: int) -> Track | None:
        self._explained_for = None
        return next((track for track in self._tracker.tracks if track.id == card and track.lying), None)

    def _take_in(self, seen: Observation, grid: Grid) -> None:
        t, tracker = seen.t, self._tracker
        lost = seen.unseen_s > _LOST_S and not (seen.shift or grid.everything & ~(seen.moving | seen.changed))
        if lost:
            self._seats = SeatMap(self._seats.homes, lost=True)
        # A card that lay there from the start is background, yet may belong to the first turn.
        if seen.scenery and not self._seats.homes:
            seen = replace(seen, cards=seen.cards + tuple(replace(card, scores={}) for card in seen.scenery))
        tracker.observe(seen, grid, after_gap := lost or seen.unseen_s > GAP_S)
        self._attention.observe(seen)
        if after_gap:  # only the players know what became of any cards that went
            self._past = replace(self._past, gap_at=t)
            self._pending, self._belief = Pending(), Belief()
        for card in tracker.tracks:
            if not card.spent and self._spent_at is not None and card.came_after <= self._spent_at:
                self._leave_out(card)
            if not (card.laid or card.spent) and card.is_still(t) and (card.hits > 1 or t - card.born > 0.4):
                card.laid, self._explained_for = True, None
        if seen.read and not self._seats.homes:
            self._piles.observe(seen, tracker)

    def _leave_out(self, card: Track) -> None:
        if self._swept:
            self._past, self._swept = replace(self._past, turn=self._past.turn + 1), False
        card.turn = self._past.turn

    def _explain(self, expected: Expectation) -> None:
        self._survey = Survey(self._tracker.tracks, self._seats, self._past, expected)
        self._swept |= self._survey.swept
        given = self._seats, expected, expected.war or not self._swept
        if self._search is None or self._search.given != given:
            self._search = Search(*given)
        self._belief, self._explained_for = self._search.run(self._survey.clues), expected

    def _decide(self, t: float, expected: Expectation) -> Update:
        belief, cards, size = self._belief, list(self._survey.clues), expected.hand_size
        best, seated = belief.best, bool(self._seats.homes)
        lacking = tuple((seat, size - len(hand)) for seat, hand in best.hands.items() if len(hand) < size)
        short = size * max(len(best.hands), 0 if seated else expected.players or 2) - len(best.cards)
        self.look_again = self._attention.wanted(t, self._tracker.tracks, belief, short)
        if not (cards or self._pending.fullest.cards or self._complaints.standing):
            return Update(t, wait=Wait("cards", lacking))
        if not seated and t - self._tracker.riffled_at < RIFFLE_S:
            self._pending = Pending()  # the deck is still being shuffled
        turn = self._pending.overtaken(cards, None if seated else self._piles)
        if turn and not faults(turn, expected):
            return Update(t, self._call(t, turn, expected))
        if self._pending.is_over(t, belief, cards, expected, self._swept):
            return self._end_uncalled_turn(t, expected)
        lingering = not (self._swept or expected.war)
        self._headcount.review(cards, best, self._seats.homes.values(), size, lingering)
        muddles = self._table_problems(best, expected)
        problems = muddles or find_problems(t, belief, expected)
        if not seated:
            words = self._name_seats(best) if not lacking and len(best.hands) > 1 else {}
            problems = [replace(p, seat=words.get(p.seat or "")) for p in problems if p.kind != "absent"]
        at_rest = seated or all(card.is_still(t) for card in best.cards)  # a dealer shows cards in the hand
        if belief.whole and at_rest and not muddles and not self._is_sorting():
            self._pending.hold(belief)
        new = self._complaints.review(t, problems)
        reason = self._why_not(t, expected, bool(problems))
        if reason is None:
            return Update(t, self._call(t, best, expected))
        standing = self._complaints.standing
        reason = "problem" if any(problem.kind != "absent" for problem in standing) else reason
        wait = Wait(reason, lacking if seated else (), doubt(belief) if reason == "reading" else None)
        return Update(t, wait=wait, problems=new, standing=standing)

    def _table_problems(self, best: Explanation, expected: Expectation) -> list[Problem]:
        """Signs that these cards are not one turn of these players."""
        unseen = [card for card in self._survey.clues if card.rank and self._survey.came_unseen(card)]
        layers = [card for card in unseen if card not in best.cards and card not in self._survey.twins]
        layered = any(card.distance(under) < 0.4 for card in best.cards for under in layers)
        doubled = self._is_counting(expected) and may_be_a_war(list(best.hands.values()), self._piles.count)
        if self._headcount.newcomer:
            return [Problem("newcomer")]
        return [Problem("crowded")] if layered or doubled else []

    def _is_counting(self, expected: Expectation) -> bool:
        return not (self._seats.homes or expected.players)

    def _is_sorting(self) -> bool:
        t, unspent = self._update.t, [card for card in self._tracker.tracks if not card.spent]
        passed = sum(
            t - c.seen_at < _SORTING_MEMORY_S for c in unspent if c.laid and c.odds > 0 and not c.lying
        )
        return passed >= _SORTING_CARDS or t - self._tracker.riffled_at < _SORTING_S

    def _why_not(self, t: float, expected: Expectation, troubled: bool) -> WaitReason | None:
        """What holds the best explanation back. Stillness shows only that no more cards are coming."""
        best = self._belief.best
        if not best.whole or not all(card.is_still(t) for card in best.cards):
            self._whole_since = math.inf
            return "occluded" if best.whole else "cards"
        self._whole_since = min(self._whole_since, t)
        # Rest counts for half while something moves, so that a fidgeting child cannot hold the call up.
        still_s = max(
            t - max(self._attention.moved_at, *(c.born for c in best.cards)), (t - self._whole_since) / 2
        )
        wait_s = SLOW_CHILD_S if self._headcount.awaits(best) else 0.0 if self._seats.homes else _FIRST_S
        wait_s = max(wait_s, _CHANGING_S * self._pending.is_changing(best, t))
        wait_s = max(wait_s, 2 * _NEXT_CARD_S * self._pending.may_be_mixed(best))
        # If the first card to come is doubtful, it may be left from the last turn.
        first = min(best.cards, key=lambda card: card.id) if self._seats.homes else None
        for card in best.cards:
            left_over = card is first and not self._survey.came_after_the_sweep(card)
            oddness = (card.odds < _PLAIN or not card.face_shows) * (2.0 if left_over else 1.0)
            oddness += 2 * ramp(self._survey.clues[card]["elsewhere"], 0.3, 0.8)
            wait_s = max(wait_s, _NEXT_CARD_S * oddness)
        if self._is_counting(expected):
            wait_s = max(wait_s, first_wait_s(list(best.hands.values()), self._piles))
            self.look_again |= EVERYWHERE * (t - self._whole_since < _PILE_LOOKS_S and wait_s > 0)
        if troubled or self._belief.rival or faults(best, expected):
            return "reading"
        if still_s < max(wait_s, _SORTING_S * self._is_sorting()):
            return "players" if wait_s > 2 else "reading"
        return None

    def _call(self, t: float, turn: Explanation, expected: Expectation) -> Call:
        hands, displaced = turn.hands, expected.war or not self._swept
        self._headcount.note_call(counted=self._is_counting(expected) and len(hands) < 4)
        if not self._seats.homes:
            hands = {word: hands[seat] for seat, word in self._name_seats(turn).items()}
            self._seats = SeatMap({seat: middle_of(hand) for seat, hand in hands.items()})
        self._seats.learn(hands, displaced)
        in_time = self._belief.best is turn and all(card.lying for card in turn.cards)
        self._close_turn(t, turn.cards, everything=in_time)
        by_age = {seat: sorted(hands[seat], key=lambda card: card.id) for seat in in_order(hands)}
        return Call({seat: tuple(str(card.rank) for card in hand) for seat, hand in by_age.items()})

    def _name_seats(self, first: Explanation) -> dict[str, str]:
        words = name_seats([self._tracker.view(middle_of(hand)) for hand in first.hands.values()])
        return dict(zip(first.hands, words, strict=True))

    def _end_uncalled_turn(self, t: float, expected: Expectation) -> Update:
        """Calls it after all if the sweep has settled the only doubt. Any other turn is reported missed."""
        turn = self._pending.callable_late()
        if turn and not faults(turn, expected):
            players = len(expected.turning or ()) or expected.players or len(turn.hands)
            if [len(hand) for hand in turn.hands.values()] == [expected.hand_size] * players:
                return Update(t, self._call(t, turn, expected))
        self._close_turn(t, self._pending.fullest.cards, everything=False)
        return Update(t, problems=(Problem("missed"),))

    def _close_turn(self, t: float, cards: Sequence[Track], everything: bool) -> None:
        """Spends the cards of a turn. With `everything`, all else that lies there is out of play too."""
        tracker, survey = self._tracker, self._survey
        if cards and self._swept:  # two sweeps have failed to uncover these
            tracker.tracks = [c for c in tracker.tracks if c.lying or not 0 < (c.turn or 0) < self._past.turn]
        if cards:
            self._past, self._swept = replace(self._past, turn=self._past.turn + 1), False
        for card in cards:
            card.turn, card.resurfaced, card.changed_at = self._past.turn, False, -math.inf
        # A misreading that was kept as a buried card would claim the next card that is laid in its place.
        tracker.tracks = [c for c in tracker.tracks if c.lying or c.spent or c.rank or c.hits > 2]
        # What lay there before the turn was whole is no part of the next.
        until = max((card.born for card in cards if not card.lying), default=-math.inf)
        for card in tracker.tracks:
            if not card.spent and (everything or (card.lying and card.born < until)):
                twin, elsewhere = survey.twins.get(card), survey.elsewhere(card) > 0.5
                pushed = twin and (twin.presence is Presence.COVERED or not survey.swept or not elsewhere)
                card.turn = twin.turn if pushed and twin and twin.turn else NO_TURN
            if card.turn == NO_TURN and card.lying and card.face_shows and survey.elsewhere(card) > 0.5:
                self._seats.heaps.append(card.pose.center)
        if everything:
            self._past, self._spent_at = replace(self._past, ended_at=t), None
            if cards:
                tracker.tracks = [card for card in tracker.tracks if card.presence is not Presence.GONE]
            self._attention.rest()
        else:
            tracker.tracks = [c for c in tracker.tracks if c.spent or c.lying]
        self._start_turn()

    def _start_turn(self) -> None:
        self._pending, self._complaints, self._belief = Pending(), Complaints(), Belief()
        self._explained_for = self._search = None
        self._whole_since = math.inf

    def _views(self) -> tuple[CardView, ...]:
        seats = {card: seat for seat, hand in self._belief.best.hands.items() for card in hand}
        lying = (card for card in self._tracker.tracks if card.lying)
        shown = (c for c in lying if c.rank or c in seats or (c.face_shows and c.hits > 2 and not c.spent))
        return tuple(self._view(card, seats.get(card)) for card in shown)

    def _view(self, card: Track, seat: str | None) -> CardView:
        old = not seat and (card.spent or (card.odds < 0 and bool(card.rank)))
        if seat:
            state = "held" if card.fingers else "new" if card in self._belief.firm else "doubtful"
        else:
            state = "scored" if card.turn else "old" if old else "aside"
        outline, seat = self._tracker.view.outline(card.pose.outline), seat if self._seats.homes else None
        candidates, chance = () if card.rank else card.evidence.candidates, card.evidence.chance
        return CardView(
            card.id, outline, card.rank, seat, old, candidates, 1 if card.named else chance, state
        )
