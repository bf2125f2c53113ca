"""Decides whether a card that lies where one of its rank was scored is that card or a new one."""

from collections.abc import Sequence

from referee.messages.area import SAME_PLACE, Pose
from referee.table.track import DOUBT_S, SLIGHT_DOUBT_S, Presence, Track

SQUARELY = 0.25  # card lengths between the middles of a card and one that it hides
_UNMOVED = SAME_PLACE / 2


def came_back(cards: Sequence[Track], tracks: Sequence[Track]) -> bool:
    """Whether the cards are a scored turn: each lies exactly as a scored card lay, or never left."""
    gone = [track for track in tracks if track.spent and track.presence is Presence.GONE]
    return len(cards) > 1 and all(
        card.survivor
        or any(old.rank == card.rank and old.pose.departure(card.pose) < _UNMOVED for old in gone)
        for card in cards
    )


def doubt_survivors(tracks: Sequence[Track]) -> None:
    """A scored card that has moved while the rest of its turn went may be a new one of its rank."""
    for card in tracks:
        if card.spent_in is not None and card.nudged_from and card.in_sight and card.face_shows:
            mates = [other for other in tracks if other.spent_in == card.spent_in and other is not card]
            away = [mate.presence for mate in mates if mate.presence is not Presence.LYING]
            left = any(mate.in_sight and not mate.nudged_from for mate in mates)
            if Presence.GONE in away and 2 * len(away) > len(mates) and not left:
                likely_new = card.seemed_gone or card.signs_of_another
                card.doubt_as_survivor(card.born, SLIGHT_DOUBT_S if likely_new else DOUBT_S)


def doubt_resurfaced(tracks: Sequence[Track], turn: int) -> None:
    """While the last turn is played over, an older card that shows again may be a new one on top."""
    back = [
        card for card in tracks if card.resurfaced and card.in_sight and card.spent_in not in (None, turn)
    ]
    if len(back) != 1:
        return
    (card,), last = back, [old for old in tracks if old.spent_in == turn]
    tops = [old for old in last if card.pose.distance(old.pose.center) < SQUARELY]
    rest = {old.presence for old in last if old not in tops}
    if tops and rest == {Presence.BURIED} and not any(top.presence is Presence.LYING for top in tops):
        card.reopen(card.seen_at)
        card.judged, card.doubt_s = True, SLIGHT_DOUBT_S


def doubt_restacked(tracks: Sequence[Track]) -> None:
    """A scored card that seems to have moved into a new layer may be a new card of its rank."""
    for card in tracks:
        was = card.nudged_from
        if was and card.spent and card.in_sight and is_in_a_new_layer(card, was, card.spent_in, tracks):
            card.reopen(card.seen_at)
            card.judged, card.doubt_s = True, SLIGHT_DOUBT_S


def is_in_a_new_layer(card: Track, was: Pose, turn: int | None, tracks: Sequence[Track]) -> bool:
    """Whether `card` is not the scored card of its rank that lay at `was`, but lies in a later layer.

    A nudge cannot put a card squarely on its neighbour while a new card takes its former place.
    """
    if turn is None or not card.face_shows or card.pose.distance(was.center) < SQUARELY:
        return False
    present = [other for other in tracks if other is not card and other.presence is not Presence.GONE]
    return any(o.spent_in == turn and card.pose.distance(o.pose.center) < SQUARELY for o in present) and any(
        o.face_shows and o.ever_read and not o.spent and was.distance(o.pose.center) < SQUARELY
        for o in present
    )
