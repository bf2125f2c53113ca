"""Whose the new cards are, and how far that can be trusted."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.table.expectation import Expectation
from referee.table.origin import DOUBT_S, LIKELY_PILE_S
from referee.table.seats import Seats, in_order, middle, name_seats
from referee.table.spreads import LOOSE, SIDE_BY_SIDE, clusters, gap, looseness, split
from referee.table.track import Track
from referee.table.tracker import NUDGE
from referee.vision.area import share

_REACH, _WAR_REACH = 2.4, 4.0  # card lengths from a seat, past which a card may be no part of the play
_ODD_S = 2.0  # the wait before believing a hand that lies oddly
# The wait for a player who has turned nothing yet, by how many piles are in view beside the spreads.
_AS_MANY_PILES_S, _FEWER_PILES_S, _MORE_PILES_S = 0.5, 2.5, 6.0


@dataclass
class Layout:
    size: int
    hands: dict[str, list[Track]] = field(default_factory=dict)  # each seat that turns, however many it shows
    out_of_turn: dict[str, list[Track]] = field(default_factory=dict)
    patience_s: float = 0.0  # how long it must lie undisturbed before it is believed
    crowded: bool = False

    @property
    def cards(self) -> list[Track]:
        return [card for hand in self.hands.values() for card in hand]

    @property
    def complete(self) -> bool:
        return (
            bool(self.hands)
            and not self.out_of_turn
            and all(len(h) == self.size for h in self.hands.values())
        )

    @property
    def lacking(self) -> tuple[tuple[str, int], ...]:
        return tuple((seat, self.size - len(h)) for seat, h in self.hands.items() if len(h) < self.size)


@dataclass(frozen=True)
class Candidates:
    """The cards that are not spent, by how surely each is a newly turned card."""

    firm: list[Track]
    faint: list[Track]  # may be no card at all, or an old one's edge
    doubtful: list[Track]  # may be old

    @classmethod
    def among(cls, lying: Sequence[Track]) -> "Candidates":
        found = cls([], [], [])
        for card in lying:
            on_pile = not card.rank and any(
                o.in_pile and card.pose.distance(o.pose.center) < NUDGE for o in lying
            )
            if card.spent or on_pile:
                continue
            if card.doubt_s:
                found.doubtful.append(card)
            elif card.glimpsed or _plainly_a_card(card, lying):
                found.firm.append(card)
            elif card.sightings > 2 and (
                card.face_shows or not any(share(card.place, o.place) > 0.25 for o in lying if o.spent)
            ):
                found.faint.append(card)
        return found


def _plainly_a_card(card: Track, lying: Sequence[Track]) -> bool:
    alone = all(other is card or share(card.place, other.place) < 0.5 for other in lying)
    return card.face_shows and not card.faint and alone


def seated_layout(cards: Candidates, seats: Seats, expected: Expectation) -> Layout:
    turning = [seat for seat in seats.homes if expected.turning is None or seat in expected.turning]
    layout = Layout(expected.hand_size, {seat: [] for seat in turning})
    if not turning:
        return layout

    def away(seat: str, hand: Sequence[Track]) -> float:
        return (
            seats.distance(seat, middle(card.pose.center for card in hand), expected.war)
            / hand[0].pose.length
        )

    def nearest(group: Sequence[Track], seat: str) -> list[Track]:
        mine = [card for card in group if min(turning, key=lambda s: away(s, [card])) == seat]
        return sorted(mine, key=lambda card: away(seat, [card]))

    for seat in turning:
        groups = (nearest(group, seat) for group in (cards.firm, cards.faint, cards.doubtful))
        reach = _WAR_REACH if expected.war else _REACH
        firm, faint, doubtful = groups
        spare = [card for card in faint + doubtful if away(seat, [card]) < reach]
        layout.hands[seat] = _choose(firm, spare, expected)
    if not layout.complete and len(cards.firm) == len(turning) * layout.size:
        # Some card lies nearer another seat than its own. Whole spreads may still be plain.
        spreads = split(cards.firm, layout.size) or []
        best = min(
            itertools.permutations(spreads),
            key=lambda order: sum(away(*p) ** 2 for p in zip(turning, order, strict=False)),
        )
        hands = dict(zip(turning, best, strict=False))
        astray = max(
            (away(s, h) - min(away(other, h) for other in turning) for s, h in hands.items()),
            default=math.inf,
        )
        if hands and (seats.lost or astray < (0.7 if layout.size > 1 else 0.25)):
            layout.hands, layout.patience_s = hands, _ODD_S if astray > 0.1 else 0.0
    for seat, hand in layout.hands.items():
        if not hand:
            continue
        owner = min(seats.homes, key=lambda other: away(other, hand))
        if owner not in turning and away(seat, hand) > away(owner, hand) + 1.0:
            layout.out_of_turn[owner], layout.hands[seat] = hand, []
        elif away(seat, hand) > (_WAR_REACH if expected.war else _REACH):
            if len(hand) < layout.size or hand[0].rank not in expected.copies_left:
                layout.hands[seat] = []
            layout.patience_s = max(layout.patience_s, _ODD_S)
    # Cards left over near the play may be the real ones.
    over = [
        card
        for card in cards.firm
        if card not in layout.cards and card.rank in expected.copies_left and card.face_shows
        if all(card not in hand for hand in layout.out_of_turn.values())
        if min(away(seat, [card]) for seat in turning) < _WAR_REACH
    ]
    for card in cards.faint:
        if (
            card.face_shows
            and card not in layout.cards
            and any(0.5 < gap(card, o) < 1.2 for o in layout.cards)
        ):
            layout.patience_s = max(layout.patience_s, _ODD_S)
    for group in clusters(over, lambda a, b: gap(a, b) < SIDE_BY_SIDE):
        layout.patience_s = max(layout.patience_s, _ODD_S)
        if len(group) >= layout.size:
            layout.hands[min(turning, key=lambda seat: away(seat, group))] += group
    layout.patience_s = max(layout.patience_s, _patience(layout))
    return layout


def _choose(firm: list[Track], spare: list[Track], expected: Expectation) -> list[Track]:
    """One seat's hand, from cards that are sorted nearest first."""
    groups = clusters(firm, lambda a, b: gap(a, b) < SIDE_BY_SIDE)
    hand = next((group for group in groups if firm[0] in group), [])
    for card in firm + spare:
        if len(hand) >= expected.hand_size:
            break
        if card in hand or (hand and card.rank and card.rank not in expected.copies_left):
            continue
        if not hand and card.doubt_s >= LIKELY_PILE_S:
            continue
        reach = LOOSE if card in firm else 1.2 if card.doubt_s >= LIKELY_PILE_S else SIDE_BY_SIDE
        if not hand or min(gap(card, other) for other in hand) < reach:
            hand = [*hand, card]
    return hand


def first_layout(cards: Candidates, expected: Expectation, piles: int) -> Layout:
    """Finds the spreads with no seats to go by. Its hands are empty until a whole turn lies there."""
    size = expected.hand_size
    layout = Layout(size)
    groups = clusters(cards.firm, lambda a, b: gap(a, b) < SIDE_BY_SIDE)
    # Kings that were taken out may lie face up to one side, and so may cards that were there all along.
    playing = [
        card for group in groups if any(c.label in expected.copies_left for c in group) for card in group
    ]
    newest = max((card.born for card in playing), default=0.0)
    oldest = min((card.born for card in playing), default=0.0)
    recent = [card for card in playing if card.born > oldest + 0.5] if newest - oldest > 3 else []
    beside = [
        c for c in cards.faint + cards.doubtful if any(gap(c, other) < SIDE_BY_SIDE for other in playing)
    ]
    counts = (expected.players,) if expected.players else (2, 3, 4)
    for choice, patience in (
        (playing, 0.0),
        (playing + beside, 0.0),
        (cards.firm, 0.0),
        (recent, LIKELY_PILE_S),
    ):
        if len(choice) not in [count * size for count in counts]:
            continue
        spreads = split(choice, size)
        if spreads is None:
            layout.crowded |= choice is playing and all(len(group) >= size for group in groups)
            continue
        words = name_seats([middle(card.pose.center for card in spread) for spread in spreads])
        layout = Layout(size, {seat: spreads[words.index(seat)] for seat in in_order(words)})
        layout.patience_s = max(patience, _patience(layout))
        if expected.players is None and len(spreads) * size < 8:
            wait = (
                _AS_MANY_PILES_S
                if piles == len(spreads)
                else _FEWER_PILES_S
                if piles < len(spreads)
                else _MORE_PILES_S
            )
            layout.patience_s = max(layout.patience_s, wait if len(spreads) < 4 else 0.0)
        break
    return layout


def _patience(layout: Layout) -> float:
    cards = layout.cards
    if cards and all(card.doubt_s for card in cards):
        return math.inf
    waits = [0.0]
    for hand in layout.hands.values():
        doubts = [card.doubt_s for card in hand]
        if doubts:
            waits.append(max(doubts) + (DOUBT_S if all(doubts) else 0.0))
        if looseness(hand) > SIDE_BY_SIDE:
            waits.append(_ODD_S)
    return max(waits)
