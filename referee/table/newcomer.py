"""Watches for a child who was slow, or hidden, when the first turn's spreads were counted."""

from collections.abc import Sequence

from referee.table.layout import Layout
from referee.table.seats import Seats, middle
from referee.table.spreads import SIDE_BY_SIDE, clusters, side_by_side
from referee.table.track import Track

_SLOW_CHILD_S = 10.0


def allow_for_newcomer(layout: Layout, lying: Sequence[Track], seats: Seats) -> None:
    """A whole hand that lies apart from every seat marks an empty chair, until a turn goes by without it."""
    if not seats.unproven_turns:
        return
    layout.newcomer = seats.one_short and layout.complete
    faces = [card for card in lying if card.rank and card.face_shows and not card.in_pile]
    for group in clusters(faces, side_by_side):
        place, pose = middle(card.pose.center for card in group), group[0].pose
        apart = min(abs(place - home) for home in seats.homes.values()) > SIDE_BY_SIDE * pose.length
        if len(group) != layout.size or not apart or any(card.spent for card in group):
            continue
        expected = seats.empty_chair is not None and abs(place - seats.empty_chair) < pose.length
        if expected or not any(card.doubt_s for card in group):
            if layout.complete and group[0] in layout.cards and not expected:
                continue  # somebody's own, laid where there was room
            seats.empty_chair = place
            layout.newcomer |= layout.complete and group[0] not in layout.cards
    chair = seats.empty_chair
    if chair is not None and not any(card.pose.distance(chair) < 1 for card in layout.cards):
        layout.wait(_SLOW_CHILD_S)
        layout.short_of_players = True
