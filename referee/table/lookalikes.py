"""A card lies about where one of its rank was scored. Is it that card still, or another laid since?"""

from collections.abc import Sequence

from referee.messages.area import SAME_PLACE, Pose
from referee.table.track import DOUBT_S, SLIGHT_DOUBT_S, Presence, Track

SQUARELY = 0.25  # card lengths between the middles of a card and one that it covers
_UNMOVED = SAME_PLACE / 2


def came_back(cards: Sequence[Track], tracks: Sequence[Track]) -> bool:
    """Whether every card lies where its like was scored, to a hair or never out of sight: so, never swept."""
    gone = [track for track in tracks if track.spent and track.presence is Presence.GONE]
    return len(cards) > 1 and all(
        card.survivor
        or any(old.rank == card.rank and old.pose.departure(card.pose) < _UNMOVED for old in gone)
        for card in cards
    )


def doubt_survivors(tracks: Sequence[Track]) -> None:
    """A card that has stirred, where the rest of its turn was swept, may be its like laid in haste."""
    for card in tracks:
        if card.turn is not None and card.nudged_from and card.in_sight and card.face_shows:
            mates = [other for other in tracks if other.turn == card.turn and other is not card]
            away = [mate.presence for mate in mates if mate.presence is not Presence.LYING]
            left = any(mate.in_sight and not mate.nudged_from for mate in mates)
            if Presence.GONE in away and 2 * len(away) > len(mates) and not left:
                card.reopen(card.born)
                card.judged, card.survivor = True, True
                card.doubt_s = SLIGHT_DOUBT_S if card.seemed_gone or card.signs_of_another else DOUBT_S


def doubt_resurfaced(tracks: Sequence[Track], turn: int) -> None:
    """Where the last turn is being played over, an older card that shows again may be its like, on top."""
    back = [card for card in tracks if card.resurfaced and card.in_sight and card.turn not in (None, turn)]
    if len(back) != 1:
        return
    (card,), last = back, [old for old in tracks if old.turn == turn]
    tops = [old for old in last if card.pose.distance(old.pose.center) < SQUARELY]
    rest = {old.presence for old in last if old not in tops}
    if tops and rest == {Presence.BURIED} and not any(top.presence is Presence.LYING for top in tops):
        card.reopen(card.seen_at)
        card.judged, card.doubt_s = True, SLIGHT_DOUBT_S


def doubt_restacked(tracks: Sequence[Track]) -> None:
    for card in tracks:
        was = card.nudged_from
        if was and card.spent and card.in_sight and is_in_a_new_layer(card, was, card.turn, tracks):
            card.reopen(card.seen_at)
            card.judged, card.doubt_s = True, SLIGHT_DOUBT_S


def is_in_a_new_layer(card: Track, like: Pose, turn: int | None, tracks: Sequence[Track]) -> bool:
    """It squarely covers its like's neighbour, and a new card covers its like: no nudge does that."""
    if turn is None or not card.face_shows or card.pose.distance(like.center) < SQUARELY:
        return False
    present = [other for other in tracks if other is not card and other.presence is not Presence.GONE]
    return any(o.turn == turn and card.pose.distance(o.pose.center) < SQUARELY for o in present) and any(
        o.face_shows and o.glimpsed and not o.spent and like.distance(o.pose.center) < SQUARELY
        for o in present
    )
