"""Is a card that has just come to rest newly turned, or an old one that has travelled?

Old cards ride in sweeps, land face up on winnings piles and are pushed about in wars. Rank alone cannot say,
since the same hand may come twice running, so this goes by place and history.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from referee.messages.area import SAME_PLACE, CellMask, share
from referee.table.same_rank import (
    SQUARELY,
    doubt_restacked,
    doubt_resurfaced,
    doubt_survivors,
    is_in_a_new_layer,
)
from referee.table.track import DOUBT_S, LIKELY_PILE_S, SLIGHT_DOUBT_S, Presence, Track
from referee.table.tracker import NUDGE

_NEAR = NUDGE + 0.2
_ON_SPOT = 0.9  # card lengths from where a card was lately played
_ONE_MOVE_S = 0.15  # a card that arrives within this time of another leaving may be the same card
SWEEP_S = 1.5


@dataclass(frozen=True)
class Circumstances:
    tracks: list[Track]
    spots: Sequence[complex]  # where cards were lately played
    heaps: Sequence[complex]  # where face-up winnings have lain
    touched: CellMask  # what has moved or changed since the last call
    war: bool
    missed_at: float  # when a turn last went unread, or may have in a gap
    lost_at: float  # when the camera last moved by an unknown amount

    def is_off_spot(self, card: Track) -> bool:
        """Far from where cards are played, or nearer to where winnings go."""
        heap = min(map(card.pose.distance, self.heaps), default=math.inf)
        return min(map(card.pose.distance, self.spots), default=0.0) > min(_ON_SPOT, heap + 0.2)


def judge_cards(around: Circumstances, turn: int, swept: bool) -> None:
    """Marks newly read cards as spent, new or doubtful. `swept` says that the last `turn` has gone."""
    tracks = around.tracks
    for card in sorted(tracks, key=lambda card: not card.face_shows):
        if card.presence is Presence.LYING and card.rank and not card.judged:
            Arrival(card, around).judge()
    doubt_survivors(tracks)
    doubt_restacked(tracks)
    doubt_resurfaced(tracks, turn)
    if swept and not around.war:
        _doubt_what_came_with_the_sweep(around, turn)


def _doubt_what_came_with_the_sweep(around: Circumstances, turn: int) -> None:
    """Doubts cards that arrived away from the play during the sweep. They may be misread winnings."""
    swept = (
        old.missing_since for old in around.tracks if old.spent_in == turn and old.presence is Presence.GONE
    )
    until = max(swept, default=-math.inf) + SWEEP_S
    for card in around.tracks:
        if not card.spent and card.born < until and around.is_off_spot(card):
            card.doubt_s = max(card.doubt_s, DOUBT_S)


class Arrival:
    """A card whose rank has just been settled."""

    def __init__(self, card: Track, around: Circumstances) -> None:
        self._card, self._around = card, around
        self._others = [other for other in around.tracks if other is not card and not other.faint]
        self._gone = [other for other in self._others if other.presence is Presence.GONE and other.label]
        self._off_spot = around.is_off_spot(card)

    def judge(self) -> None:
        """Marks it as spent, new or in doubt."""
        card = self._card
        card.judged, card.doubt_s = True, 0.0
        same_rank = [o for o in self._others if o.label == card.rank and (not o.in_sight or self._may_be(o))]
        same_rank = [old for old in same_rank if not old.banked]
        if card.laid_over:
            same_rank = [old for old in same_rank if self._from(old) > _NEAR]
        piles = (other for other in self._others if other.in_pile)
        on_pile = any(self._is_on(pile) for pile in piles if same_rank or pile.presence is not Presence.GONE)
        if share(card.place, self._around.touched) < 0.15:
            card.spend(in_pile=on_pile)
        elif on_pile and (self._off_spot or any(old.spent for old in same_rank)):
            card.spend(in_pile=True)
        elif self._is_underneath():
            # It is judged again later, as it may be fingers that hide its face.
            card.judged, card.doubt_s = False, LIKELY_PILE_S
        elif self._off_spot and (self._unknown_cards_travel() or self._is_where_winnings_go()):
            card.doubt_s = LIKELY_PILE_S
        for old in sorted(same_rank, key=self._from):
            if not card.spent:
                card.doubt_s = max(card.doubt_s, self._weigh(old))
        if card.spent:
            card.doubt_s = 0.0
        swept = [old for old in same_rank if old in self._gone and old.spent and not old.in_pile]
        if card.in_pile and self._off_spot and swept:
            swept[0].banked = True

    def _from(self, other: Track) -> float:
        return self._card.pose.distance(other.pose.center)

    def _at_once(self, other: Track) -> bool:
        return self._card.came_after - other.missing_since < _ONE_MOVE_S

    def _may_be(self, other: Track) -> bool:
        """Whether both tracks may be one card, whose outline wandered or whose two corners show apart."""
        peeping = other.spent and not self._card.face_shows and self._from(other) < NUDGE
        return peeping or (other.seen_at != self._card.seen_at and self._from(other) < 0.3)

    def _is_on(self, pile: Track) -> bool:
        return self._from(pile) < NUDGE and (self._off_spot or pile.in_sight)

    def _is_underneath(self) -> bool:
        """A new card lands on top, so one that only ever peeped from under another is older than that."""
        card = self._card
        tops = [o for o in self._others if o.in_sight and o.face_shows and share(card.place, o.place) > 0.25]
        if card.face_shows or not tops:
            return False
        return all(top.spent for top in tops) or any(
            self._from(top) < SQUARELY for top in tops if top.id < card.id
        )

    def _is_where_winnings_go(self) -> bool:
        return any(self._card.pose.distance(heap) < NUDGE for heap in self._around.heaps)

    def _unknown_cards_travel(self) -> bool:
        """After a missed turn, or when a pile has been picked up, an old card may be of any rank."""
        piles = (o.missing_since for o in self._gone if o.in_pile and o.seen_at - o.born > SWEEP_S)
        return self._card.born - max(self._around.missed_at, *piles, -math.inf) < LIKELY_PILE_S

    def _weigh(self, old: Track) -> float:
        """The doubt that one unseen card of the same rank casts. It may prove to be this very card."""
        lost_at = self._around.lost_at
        lay_there = old.seen_at < lost_at and (
            old.presence is not Presence.GONE or old.missing_since > lost_at
        )
        if old.spent and lay_there and max(self._card.came_after, self._around.missed_at) < lost_at:
            self._card.spend(old.spent_in, old.in_pile)
            return 0.0
        if old.presence is Presence.LYING:
            if old.spent and self._may_be(old):
                self._card.judged = False
                return math.inf
            # It is under an arm or has not been read again, so the judgement must wait.
            if (old.spent or old.survivor) and not old.checked:
                self._card.judged = False
                return LIKELY_PILE_S if self._off_spot else SLIGHT_DOUBT_S
            return 0.0
        if old.presence is Presence.BURIED:
            return self._weigh_buried(old) if old.spent else 0.0
        return self._weigh_gone(old) if old.spent else self._weigh_uncalled(old)

    def _weigh_uncalled(self, old: Track) -> float:
        if self._from(old) < _NEAR and self._at_once(old):
            return old.doubt_s if self._off_spot else min(old.doubt_s, DOUBT_S)
        if not old.doubt_s and not self._swept(old):
            return 0.0
        return LIKELY_PILE_S if self._off_spot else SLIGHT_DOUBT_S if self._at_once(old) else 0.0

    def _weigh_buried(self, old: Track) -> float:
        card = self._card
        if is_in_a_new_layer(card, old.pose, old.spent_in, self._others):
            return SLIGHT_DOUBT_S
        if self._from(old) < _NEAR and (self._at_once(old) or not card.face_shows):
            card.spend(old.spent_in, old.in_pile)
            card.nudged_from = old.pose
        elif old.in_pile and not self._off_spot:
            return 0.0  # its pile still lies on it
        elif any(other.spent and (self._off_spot or self._at_once(other)) for other in self._gone):
            return LIKELY_PILE_S if self._off_spot else SLIGHT_DOUBT_S  # a sweep may have brought it up
        elif self._at_once(old) and not self._around.war:
            return SLIGHT_DOUBT_S
        return 0.0

    def _weigh_gone(self, old: Track) -> float:
        card, at_once, swept = self._card, self._at_once(old), self._swept(old)
        turn_lies = old.spent_in is not None and any(
            o.spent_in == old.spent_in and o.in_sight for o in self._others
        )
        put_back = card.pose.departure(old.pose) < SAME_PLACE or (at_once and self._from(old) < _NEAR)
        unmoved = card.pose.departure(old.pose) < SAME_PLACE
        if put_back and ((turn_lies and (unmoved or not swept)) or (at_once and self._around.war)):
            card.spend(old.spent_in, old.in_pile)
            self._around.tracks.remove(old)  # found, so it casts doubt on no other card
            for other in self._others:
                other.judged &= not (other.doubt_s and other.rank == old.rank)
            return 0.0
        left = {other.label for other in self._gone if other.spent or other.survivor}
        fellows = [
            other
            for other in self._others
            if other.in_sight and other.label in left and abs(other.born - card.born) < SWEEP_S
        ]
        stacked = [other for other in fellows if self._from(other) < 0.35]
        if stacked and (at_once or self._off_spot or any(other.spent for other in stacked)):
            for other in card, *(other for other in stacked if other.rank and not other.spent):
                other.spend(in_pile=True)
        elif at_once and self._around.war and any(self._left_with(other, old) for other in fellows):
            card.spend(old.spent_in)  # the stakes were pushed aside to make room
        elif self._off_spot:
            return DOUBT_S if self._around.war or self._play_had_begun(old) else LIKELY_PILE_S
        elif (turn_lies and not swept) or (at_once and any(o.doubt_s or o.spent for o in fellows)):
            return DOUBT_S
        return SLIGHT_DOUBT_S if at_once else 0.0

    def _left_with(self, fellow: Track, old: Track) -> bool:
        return fellow.came_after - old.missing_since < _ONE_MOVE_S and bool(fellow.spent or fellow.doubt_s)

    def _swept(self, gone: Track) -> bool:
        """Whether it went together with other cards, as in a sweep, and was not picked up alone."""
        cards = (other for other in self._gone if other.spent or other.face_shows or other.rank)
        others = (other for other in cards if other is not gone and other.spent == gone.spent)
        return any(abs(other.missing_since - gone.missing_since) < SWEEP_S for other in others)

    def _play_had_begun(self, old: Track) -> bool:
        """Whether new cards came first. Winnings are mostly put down before the next cards are turned."""
        return any(
            other.judged and not (other.spent or other.doubt_s) and other.in_sight
            for other in self._others
            if old.missing_since < other.born < self._card.born - SWEEP_S
        )
