"""Finds the spreads when there are no seats yet to go by."""

import cmath
import math

from referee.table.expectation import Expectation
from referee.table.layout import ODD_S, SLOW_CHILD_S, TurnLayout, UnspentCards
from referee.table.seats import in_order, middle, name_seats
from referee.table.spreads import clusters, gap, side_by_side, split
from referee.table.track import Track

_PLAYERS = (2, 3, 4)
# The wait for a child who has turned nothing yet, by how the face-down piles compare with the spreads.
_AS_MANY_PILES_S, _FEWER_PILES_S = 0.6, 1.1
_EMPTY_CHAIR_S = 3.0
_TOUCHING = 1.3
_FACING = 2.8  # card lengths; two children who face each other play closer than this


def first_layout(cards: UnspentCards, expected: Expectation, piles: int, began_at: float) -> TurnLayout:
    """Its hands are empty until a whole turn lies there. `began_at` is when the table was first seen."""
    size = expected.hand_size
    groups = clusters(cards.firm, side_by_side)
    # Kings that were taken out may lie face up to one side, and so may cards that were there all along.
    in_game = [group for group in groups if any(card.label in expected.copies_left for card in group)]
    playing = [card for group in in_game for card in group]
    beside = [card for card in cards.faint + cards.doubtful if any(side_by_side(card, o) for o in playing)]
    turned = [card for card in playing if card.born > began_at + 0.5 and not card.in_background]
    totals = [players * size for players in ((expected.players,) if expected.players else _PLAYERS)]
    # A lone thing that was never read, where hands have several cards, may be the table's pattern.
    likely = [card for group in in_game if len(group) >= size or group[0].ever_read for card in group]
    for choice in playing, playing + beside, cards.firm, likely, turned:
        if len(choice) in totals and (spreads := split(choice, size)):
            layout = _seated(spreads, size)
            if choice is turned:
                layout.wait(ODD_S)
            if expected.players is None and len(spreads) < max(_PLAYERS):
                _allow_for_another_player(layout, piles)
                left_out = [card for card in cards.doubtful if card.face_shows and card not in choice]
                if layout.short_of_players and len(left_out) >= size:
                    layout.wait(math.inf)
            return layout
    crowded = len(playing) in totals and all(len(group) >= size for group in in_game)
    return TurnLayout(size, crowded=crowded, one_to_go=bool(playing) and len(playing) + 1 in totals)


def doubt_a_doubled_party(layout: TurnLayout, earlier: TurnLayout, piles: int) -> None:
    """Spreads added to an uncalled first turn may be its war, if they touch it or outnumber the piles."""
    later = [hand for hand in layout.hands.values() if not any(card in earlier.cards for card in hand)]
    if earlier.counted and len(layout.hands) > len(earlier.hands) and len(later) > 1:
        touching = all(any(gap(a, b) < _TOUCHING for a in hand for b in earlier.cards) for hand in later)
        layout.crowded = touching or len(layout.hands) > piles


def _seated(spreads: list[list[Track]], size: int) -> TurnLayout:
    words = name_seats([middle(card.pose.center for card in spread) for spread in spreads])
    layout = TurnLayout(size, {seat: spreads[words.index(seat)] for seat in in_order(words)})
    layout.weigh_doubts()
    return layout


def _allow_for_another_player(layout: TurnLayout, piles: int) -> None:
    spare = piles - len(layout.hands)
    layout.wait(SLOW_CHILD_S if spare > 0 else _FEWER_PILES_S if spare < 0 else _AS_MANY_PILES_S)
    layout.counted, layout.short_of_players = True, spare > 0
    if spare < 0 and len(layout.hands) == 2 and _leave_room(*layout.hands.values()):
        layout.wait(_EMPTY_CHAIR_S)


def _leave_room(first: list[Track], second: list[Track]) -> bool:
    """Whether two spreads lie as two of a larger party would: round a corner, or wide apart."""
    rows = [hand[-1].pose.center - hand[0].pose.center for hand in (first, second)]
    if not all(rows):
        return False
    between = middle(card.pose.center for card in second) - middle(card.pose.center for card in first)
    corner, facing = (abs(math.sin(cmath.phase(line / rows[0]))) > 0.7 for line in (rows[1], between))
    return corner or (facing and abs(between) > _FACING * first[0].pose.length)
