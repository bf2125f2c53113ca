"""Gives the new cards to the seats that the first turn fixed."""

import itertools
from collections.abc import Sequence

from referee.table.expectation import Expectation
from referee.table.layout import ODD_S, TurnLayout, UnspentCards
from referee.table.newcomer import Headcount
from referee.table.seats import SeatMap, middle
from referee.table.spreads import LOOSE, SIDE_BY_SIDE, clusters, gap, looseness, side_by_side, split
from referee.table.track import LIKELY_PILE_S, SLIGHT_DOUBT_S, Track

_REACH, _WAR_REACH = 2.4, 4.0  # card lengths from a seat, past which a card may be no part of the play
_AT_HOME = 1.0
_CLOSE_CALL = 1.25  # two ways of seating the spreads whose costs are within this ratio are a toss-up
_BETWEEN_S = 4.0
_SNUG = 1.2  # the gap between cards that all but touch


class SeatAssignment:
    def __init__(self, cards: UnspentCards, seats: SeatMap, expected: Expectation, displaced: bool) -> None:
        """`displaced`: the last turn's cards still lie there, so the new ones go where there is room."""
        self._cards, self._seats, self._expected = cards, seats, expected
        self._turning = [seat for seat in seats.homes if expected.turning is None or seat in expected.turning]
        self._displaced = displaced
        self._reach = _WAR_REACH if displaced else _REACH

    def layout(self, headcount: Headcount) -> TurnLayout:
        layout = TurnLayout(
            self._expected.hand_size, {seat: self._nearest_hand(seat) for seat in self._turning}
        )
        self._try_whole_spreads(layout)
        self._check_places(layout)
        headcount.allow_for_newcomer(layout, self._cards.lying, self._seats.homes.values())
        if not layout.newcomer:
            self._check_leftovers(layout)
        layout.weigh_doubts()
        return layout

    def _away(self, seat: str, hand: Sequence[Track]) -> float:
        place = middle(card.pose.center for card in hand)
        return self._seats.distance(seat, place, self._displaced) / hand[0].pose.length

    def _nearest_seat(self, hand: Sequence[Track]) -> str:
        return min(self._turning, key=lambda seat: self._away(seat, hand))

    def _nearest_hand(self, seat: str) -> list[Track]:
        """The group of new cards nearest the seat, made up with less likely ones if it is short."""

        def own(cards: list[Track]) -> list[Track]:
            mine = (card for card in cards if self._nearest_seat([card]) == seat)
            return sorted(mine, key=lambda card: self._away(seat, [card]))

        firm = own(self._cards.firm)
        spare = own(self._cards.faint) + own(self._cards.doubtful)
        hand = next((group for group in clusters(firm, side_by_side) if firm[0] in group), [])
        surer = [card for card in hand if not card.laid_over]
        if len(surer) == self._expected.hand_size:  # the hand is whole without the card that seemed laid over
            hand = surer
        others = firm + [card for card in spare if self._away(seat, [card]) < self._reach]
        while len(hand) < self._expected.hand_size:
            joining = next((card for card in others if card not in hand and self._joins(card, hand)), None)
            if joining is None:
                break
            hand = [*hand, joining]
        return hand

    def _joins(self, card: Track, hand: list[Track]) -> bool:
        likely_pile = card.doubt_s >= LIKELY_PILE_S
        if not hand:
            return not likely_pile
        if card.rank and card.rank not in self._expected.copies_left:
            return False  # a stray that has been put to one side
        if card.doubt_s > SLIGHT_DOUBT_S and not self._expected.copies_left.get(card.rank or "", 1):
            return False  # every copy has been played, so it is an old one
        widest = LOOSE if card in self._cards.firm else _SNUG if likely_pile else SIDE_BY_SIDE
        return min(gap(card, other) for other in hand) < widest

    def _try_whole_spreads(self, layout: TurnLayout) -> None:
        """A card may lie nearer another seat than its own while the spreads as a whole are plain."""
        spreads = split(self._cards.firm, layout.size)
        if not spreads or len(spreads) != len(self._turning):
            return
        ways = (dict(zip(self._turning, order, strict=True)) for order in itertools.permutations(spreads))
        hands, *others = sorted(ways, key=self._misfit)
        if self._displaced and others and self._misfit(others[0]) < _CLOSE_CALL * self._misfit(hands):
            layout.crowded = True
        astray = max(self._away(s, h) - self._away(self._nearest_seat(h), h) for s, h in hands.items())
        if self._seats.lost or astray < (0.7 if layout.size > 1 else 0.25):
            layout.hands = hands
            layout.wait(ODD_S if astray > 0.1 else 0.0)

    def _misfit(self, hands: dict[str, list[Track]]) -> float:
        return sum(self._away(seat, hand) ** 2 for seat, hand in hands.items())

    def _check_places(self, layout: TurnLayout) -> None:
        for seat, hand in layout.hands.items():
            if not hand:
                continue
            away, owner = min((self._away(other, hand), other) for other in self._seats.homes)
            if owner not in self._turning and self._away(seat, hand) > away + 1.0:
                layout.out_of_turn[owner], layout.hands[seat] = hand, []
            elif self._is_between_seats(seat, hand) or self._may_hold_a_foreign_card(seat, layout):
                layout.wait(_BETWEEN_S)
            elif self._away(seat, hand) > self._reach:
                layout.wait(ODD_S)
                if len(hand) < layout.size or hand[0].rank not in self._expected.copies_left:
                    layout.hands[seat] = []

    def _may_hold_a_foreign_card(self, seat: str, layout: TurnLayout) -> bool:
        """Whether a card lies apart, as winnings do, or by a neighbour's hand, as their extra card would."""
        if self._displaced or self._seats.lost:
            return False
        return looseness(layout.hands[seat]) > SIDE_BY_SIDE or any(
            self._away(other, [card]) < self._away(seat, [card]) + 0.4 and side_by_side(card, theirs)
            for card in layout.hands[seat]
            for other, hand in layout.hands.items()
            for theirs in hand
            if other != seat
        )

    def _is_between_seats(self, seat: str, hand: list[Track]) -> bool:
        """In a one-card game, a card midway between seats may be a neighbour's extra card."""
        own = self._away(seat, hand)
        rivals = (self._away(other, hand) for other in self._turning if other != seat)
        lone = self._expected.hand_size == 1 and not (self._displaced or self._seats.lost)
        return lone and 0.7 < own < self._reach and any(rival < own + 0.6 for rival in rivals)

    def _check_leftovers(self, layout: TurnLayout) -> None:
        """Cards that no hand took may be the real ones, or a second hand from a child who is a turn ahead."""
        held = layout.cards + [card for hand in layout.out_of_turn.values() for card in hand]
        if not held:
            return
        unread = [card for card in self._cards.faint if card.face_shows and card not in held]
        if any(0.5 < gap(card, other) < _SNUG for card in unread for other in held):
            layout.wait(ODD_S)
        likely = self._cards.firm + [card for card in self._cards.doubtful if card.doubt_s <= SLIGHT_DOUBT_S]
        playable = [card for card in likely if card.rank in self._expected.copies_left and not card.laid_over]
        for group in clusters(
            [card for card in playable if card.face_shows and card not in held], side_by_side
        ):
            seat = self._nearest_seat(group)
            away, owner = min((self._away(other, group), other) for other in self._seats.homes)
            firm = not any(card.doubt_s for card in group)
            if owner not in self._turning and firm and away < _AT_HOME:
                layout.out_of_turn[owner] = group  # the war is over, and its cards went unseen
            elif self._away(seat, group) < _WAR_REACH:
                layout.wait(ODD_S if firm else SLIGHT_DOUBT_S)
                in_spread = any(gap(card, other) < _SNUG for card in group for other in layout.hands[seat])
                if (firm and len(group) >= layout.size) or (in_spread and away < _REACH):
                    layout.hands[seat] += group
