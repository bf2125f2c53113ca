"""Observations over time in; each seat's new hand out, or the reason for waiting."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.messages.area import EVERYWHERE, CellMask
from referee.messages.detection import Point
from referee.messages.observation import GAP_S, Observation
from referee.table.attention import Attention
from referee.table.expectation import Expectation
from referee.table.first_turn import doubt_a_doubled_party, first_layout
from referee.table.gap import Gap
from referee.table.later_turns import SeatAssignment
from referee.table.layout import TurnLayout, UnspentCards
from referee.table.leftovers import Leftovers
from referee.table.newcomer import Headcount
from referee.table.origin import SWEEP_S, Circumstances, judge_cards
from referee.table.piles import Piles
from referee.table.problems import Complaints, find_problems
from referee.table.readiness import Rest, unsettled
from referee.table.same_rank import came_back
from referee.table.seats import SeatMap
from referee.table.spreads import row_of
from referee.table.track import Presence, Track
from referee.table.tracker import Tracker
from referee.table.unfinished import Unfinished
from referee.table.update import Call, CardView, Problem, Update, Wait, WaitReason

# When this many cards have come and gone unplayed, someone is sorting them, so a call waits this long.
_SORTING_CARDS, _SORTING_S = 5, 3.0
_LOST_S = 1.2  # if the whole picture changes while unseen for this long, the camera may point anywhere


class Follower:
    def __init__(self, seats: Mapping[str, Point] | None = None) -> None:
        """`seats` fixes where each seat's spread lies, in pixels; otherwise the first turn shows it."""
        self.look_again: CellMask = 0  # for the watcher's next look
        self._tracker = Tracker()
        self._seats = SeatMap()
        self._piles = Piles()
        self._attention = Attention()
        self._update = Update(0.0)
        self._turns = 0
        self._swept = True  # the last turn's cards have gone
        self._touched: CellMask = EVERYWHERE  # what has moved or changed since the last call
        self._gap = Gap()
        self._leftovers: Leftovers | None = None  # from `spend_table` until the next call
        self._missed_at = self._lost_at = -math.inf
        self._laid_out_for: Expectation | None = None
        self._rest = Rest()
        self.new_game(seats)

    @property
    def seats(self) -> dict[str, Point]:
        """Where each seat's spread lies in the newest picture. Empty until the first turn."""
        return {seat: (home.real, home.imag) for seat, home in self._seats.homes.items()}

    def follow(self, observation: Observation, expectation: Expectation) -> Update:
        t = observation.t
        if observation.grid is None or observation.unsteady:
            last = self._update
            wait = Wait("camera") if observation.unsteady else last.wait
            self._update = Update(t, wait=wait, standing=last.standing, cards=last.cards)
            return self._update
        self._tracker.grid = observation.grid
        self._take_in(observation)
        if observation.read or expectation != self._laid_out_for:
            self._lay_out(expectation)
        update = self._decide(t, expectation)
        unexplored = EVERYWHERE if not self._seats.homes else 0 if self._layout.complete else self._touched
        self.look_again = self._attention.wanted(t, self._tracker.lying(), self._layout, unexplored)
        self.look_again |= self._attention.last_card(t, self._layout, self._seats.homes, observation.grid)
        self.look_again |= self._unfinished.vacated
        self._update = replace(update, swept=self._just_swept(), cards=self._views())
        return self._update

    def name_card(self, card: int, rank: str) -> bool:
        """Takes a person's word for a card's rank. False if that card is no longer there."""
        track = self._find(card)
        if track:
            track.named_as, track.judged, track.doubt_s = rank, True, 0.0
        return track is not None

    def ignore_card(self, card: int) -> bool:
        """Takes a person's word that a card is no part of the play. False if it is no longer there."""
        track = self._find(card)
        if track:
            track.leave_out(None)
            self._unfinished.whole = None
        return track is not None

    def spend_table(self) -> None:
        """Whatever lies there now is never called nor missed, even if it is found or read only later."""
        unspent = [card for card in self._tracker.lying() if not card.spent]
        self._close_turn([card for card in self._layout.cards if not card.doubt_s])
        for card in unspent:
            card.leave_out(card.spent_in)
        self._leftovers = Leftovers(self._update.t)

    def new_game(self, seats: Mapping[str, Point] | None = None, lost: bool = False) -> None:
        """Finds the seats afresh, unless they are given. Cards already scored stay spent.

        With `lost`, the given places are only a hint, as they come from a saved game or another camera.
        """
        self._seats.fix({seat: complex(*home) for seat, home in (seats or {}).items()})
        self._seats.lost = lost
        self._headcount = Headcount()
        self._start_turn()

    def _find(self, card: int) -> Track | None:
        self._laid_out_for = None
        return next((track for track in self._tracker.lying() if track.id == card), None)

    def _take_in(self, seen: Observation) -> None:
        if seen.shift:
            self._tracker.shift(seen.shift)
            self._seats.shift(seen.shift)
            self._headcount.shift(seen.shift)
            self._piles.shift(seen.shift)
            self._touched = EVERYWHERE
        elif (
            seen.unseen_s > _LOST_S and seen.grid and not seen.grid.everything & ~(seen.moving | seen.changed)
        ):
            self._seats.lose()
            self._lost_at = seen.t - seen.unseen_s / 2
        if seen.unseen_s > GAP_S:
            self._gap.begin(seen, self._tracker.tracks, self._turns)
            if not all(card.checked for card in self._unfinished.cards):
                self._start_turn()
        self._gap.observe(seen)
        self._attention.observe(seen)
        self._touched |= seen.moving | seen.changed
        # A card that lay there from the start is background, yet may belong to the first turn.
        faint = () if self._seats.homes else tuple(replace(card, scores={}) for card in seen.scenery)
        self._tracker.observe(replace(seen, cards=seen.cards + faint) if faint else seen)
        if seen.read and not self._seats.homes:
            self._piles.observe(seen, [c.pose for c in self._tracker.lying() if c.rank and not c.spent])
        if self._leftovers:
            plain = self._tracker.plain if self._attention.began_at < math.inf else 0
            self._leave_out(self._leftovers.find(seen, self._tracker.lying(), plain))

    def _leave_out(self, cards: Sequence[Track]) -> None:
        """Adds cards to the spent turn that lies there, or makes one of them."""
        if cards and not any(card.spent_in == self._turns for card in self._tracker.lying()):
            self._turns, self._swept = self._turns + 1, False
        for card in cards:
            card.leave_out(self._turns)
            self._laid_out_for = None

    def _lay_out(self, expected: Expectation) -> None:
        tracker, seats = self._tracker, self._seats
        self._gap.settle(tracker.tracks, expected.war)
        times = max(self._missed_at, self._gap.swept_by), self._lost_at
        stakes = expected.war and self._gap.swept_by == -math.inf
        around = Circumstances(tracker.tracks, seats.spots, seats.heaps, self._touched, stakes, *times)
        judge_cards(around, self._turns, self._swept)
        lying = tracker.lying()
        cards = UnspentCards.among(lying, seated=bool(seats.homes))
        if seats.homes:
            assignment = SeatAssignment(cards, seats, expected, self._is_displaced(expected))
            self._layout = assignment.layout(self._headcount)
        else:
            self._layout = first_layout(cards, expected, self._piles.count, self._attention.began_at)
            doubt_a_doubled_party(self._layout, self._unfinished.longest_held, self._piles.count)
        passed = [card for card in tracker.tracks if card.was_a_face and not card.spent and card not in lying]
        if sum(bool(card.rank) for card in passed) >= _SORTING_CARDS:
            self._layout.wait(_SORTING_S)
        self._layout.wait(self._gap.patience_s(self._layout.cards, lying))
        self._laid_out_for = expected
        self._unfinished.note(self._layout, cards.firm)
        if self._unfinished.played_over(passed, lying):
            self._layout.wait(math.inf)
            self._overtaken = self._unfinished.overtaken(passed, self._layout)

    def _is_displaced(self, expected: Expectation) -> bool:
        left = sum(card.spent_in == self._turns for card in self._tracker.lying())
        return expected.war or (not self._swept and left > expected.hand_size)

    def _decide(self, t: float, expected: Expectation) -> Update:
        with_stakes = expected.war and self._swept
        if self._overtaken or self._unfinished.swept(t, self._tracker.lying(), with_stakes):
            return self._swept_early(t, expected)
        layout = self._layout
        problems = find_problems(t, layout, expected)
        new, standing = self._complaints.review(t, problems)
        reason: WaitReason | None
        if layout.complete and not problems:
            reason = self._why_not_yet(t, layout)
        else:
            self._rest = Rest()
            if layout.complete and layout.counted and standing and not layout.crowded:
                self._unfinished.longest_held = layout
            troubled = any(problem.kind != "absent" for problem in standing)
            reason = "problem" if troubled else "reading" if layout.complete else "cards"
        if reason is None:
            return Update(t, self._call(layout, expected))
        return Update(t, wait=Wait(reason, layout.lacking), problems=new, standing=standing)

    def _why_not_yet(self, t: float, layout: TurnLayout) -> WaitReason | None:
        """What holds back a turn whose cards are all there."""
        if reason := unsettled(t, layout.cards):
            return reason
        if came_back(layout.cards, self._tracker.tracks):
            self._close_turn(layout.cards)
            return "cards"
        self._rest.add(layout.cards, t - self._update.t)
        if self._rest.seconds >= 0.5 and layout.patience_s < math.inf:
            self._unfinished.hold_back(layout, self._rest.seconds)
        return self._rest.too_short(t, layout, self._attention.moved_at)

    def _call(self, layout: TurnLayout, expected: Expectation) -> Call:
        places = {seat: [card.pose.center for card in hand] for seat, hand in layout.hands.items()}
        rows = {seat: row_of(hand) for seat, hand in layout.hands.items()}
        self._seats.learn(places, rows, self._is_displaced(expected))
        self._headcount.note_call(layout)
        self._seats.heaps += [c.pose.center for c in self._tracker.lying() if c.in_pile and c.face_shows]
        hands = {seat: sorted(hand, key=lambda card: card.id) for seat, hand in layout.hands.items()}
        call = Call({seat: tuple(str(card.rank) for card in hand) for seat, hand in hands.items()})
        if all(card.presence is Presence.LYING for card in layout.cards):
            self._tracker.forget_gone()
            self._close_turn(layout.cards)
        return call

    def _swept_early(self, t: float, expected: Expectation) -> Update:
        """Calls a turn that was only held back in case more cards came. Any other is reported missed."""
        cards, whole = self._unfinished.cards, self._unfinished.valid_turn(t, expected)
        if whole:
            update = Update(t, self._call(whole, expected))
        else:
            update, self._missed_at = Update(t, problems=(Problem("missed"),)), t
            self._headcount.note_missed_turn()
        if not self._seats.homes:
            self._seats.spots += [card.pose.center for card in cards]
        self._turns += 1
        went = {card.label: card.missing_since for card in cards if card.presence is Presence.GONE}
        for track in self._tracker.lying():
            if not track.spent and track.label in went and track.born < went[track.label] + SWEEP_S:
                track.doubt_s = max(track.doubt_s, _SORTING_S)
        for card in cards:
            card.spend(self._turns)
        self._swept, self._gap = update.call is None, Gap()
        self._start_turn()
        return update

    def _close_turn(self, cards: Sequence[Track]) -> None:
        if cards:
            self._turns += 1
            self._swept = False
        for track in self._tracker.tracks:
            track.nudged_from, track.resurfaced = None, False
            if track in cards:
                track.spend(self._turns)
            elif not track.spent:
                track.spend(in_pile=bool(track.doubt_s) and track.presence is Presence.LYING)
        self._touched, self._gap, self._leftovers = 0, Gap(), None
        self._attention.rest()
        self._start_turn()

    def _start_turn(self) -> None:
        self._unfinished, self._complaints = Unfinished(), Complaints()
        self._layout, self._laid_out_for, self._overtaken = TurnLayout(0), None, False

    def _just_swept(self) -> bool:
        if self._swept:
            return False
        presences = [track.presence for track in self._tracker.tracks if track.spent_in == self._turns]
        self._swept = 2 * presences.count(Presence.LYING) < len(presences) and Presence.GONE in presences
        return self._swept

    def _views(self) -> tuple[CardView, ...]:
        seats = {card.id: seat for seat, hand in self._layout.hands.items() for card in hand}
        return tuple(
            CardView(
                track.id, track.pose.outline, track.rank, seats.get(track.id), track.spent, track.candidates
            )
            for track in self._tracker.lying()
            if track.rank or track.id in seats or (track.face_shows and track.tries > 2 and not track.spent)
        )
