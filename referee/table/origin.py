"""Is a card that has just come to rest newly turned, or an old one that has travelled?

Old cards ride in sweeps, land face up on winnings piles and are pushed about in wars. Rank alone cannot say,
since the same hand may come twice running, so this goes by place and history.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from referee.table.track import Presence, Track
from referee.table.tracker import NUDGE
from referee.vision.area import SAME_PLACE, Area, share

# Seconds to wait, with the turn otherwise complete, before believing a card that may be an old one.
SLIGHT_DOUBT_S, DOUBT_S, LIKELY_PILE_S = 0.6, 2.0, 4.0
UNMOVED = SAME_PLACE / 2
_ON_SPOT = 0.9  # card lengths from where a card was lately played
_ONE_MOVE_S = 0.3  # a card that arrives this soon after another left may be that one
_SWEEP_S = 1.5


@dataclass(frozen=True)
class Circumstances:
    tracks: Sequence[Track]
    spots: Sequence[complex]  # where cards were lately played
    touched: Area  # what has moved or changed since the last call
    war: bool
    missed_at: float  # when a turn last went unread


def judge(track: Track, around: Circumstances) -> None:
    """Decides whether a card with a settled rank is spent, new or in doubt."""
    track.judged, track.doubt_s = True, 0.0
    others = [other for other in around.tracks if other is not track]
    off_spot = bool(around.spots) and min(map(track.pose.distance, around.spots)) > _ON_SPOT
    likes = sorted(
        (other for other in others if other.label == track.rank and not other.in_sight),
        key=lambda other: track.pose.distance(other.pose.center),
    )
    on_pile = any(o.in_pile and track.pose.distance(o.pose.center) < NUDGE for o in others)
    if share(track.place, around.touched) < 0.15 or _under_old_cards(track, others):
        track.spend(in_pile=on_pile)
    elif on_pile and (off_spot or any(like.spent for like in likes)):
        track.spend(in_pile=True)
    elif not track.laid_over:
        for like in likes:
            _weigh(track, like, others, off_spot, around.war)
            if track.spent:
                return
        if off_spot and track.born - around.missed_at < LIKELY_PILE_S:
            track.doubt_s = LIKELY_PILE_S
        elif any(
            o.spent and o.presence is not Presence.GONE and o.pose.departure(track.pose) < UNMOVED / 2
            for o in others
        ):
            track.doubt_s = max(track.doubt_s, DOUBT_S)  # an old card read differently, perhaps


def came_back(cards: Sequence[Track], tracks: Sequence[Track]) -> bool:
    """Whether every card lies to a hair where its like was scored: they were hidden, never swept."""
    gone = [track for track in tracks if track.spent and track.presence is Presence.GONE]
    return len(cards) > 1 and all(
        any(old.rank == card.rank and old.pose.departure(card.pose) < UNMOVED for old in gone)
        for card in cards
    )


def _weigh(track: Track, like: Track, others: Sequence[Track], off_spot: bool, war: bool) -> None:
    """Takes into account one card of the same rank that is out of sight."""
    distance = track.pose.distance(like.pose.center)
    at_once = track.born - like.missing_since < _ONE_MOVE_S
    doubt = 0.0
    if like.presence is Presence.LYING:
        if like.spent and not like.checked:  # under a hand, or not looked for yet: time will tell
            track.judged, doubt = False, DOUBT_S
    elif not like.spent:
        if distance < NUDGE + 0.2:
            doubt = like.doubt_s if off_spot else min(like.doubt_s, DOUBT_S)
        elif like.presence is Presence.GONE and _company(like, others):
            doubt = LIKELY_PILE_S if off_spot else DOUBT_S if at_once else 0.0
    elif like.presence is Presence.BURIED:
        sweeping = any(
            o.spent and o.presence is Presence.GONE and track.born - o.missing_since < _SWEEP_S
            for o in others
        )
        if distance < NUDGE + 0.2 and (at_once or not track.face_shows):
            track.spend(like.turn, like.in_pile)
        elif sweeping:
            doubt = LIKELY_PILE_S if off_spot else DOUBT_S
        elif at_once and not war:
            doubt = SLIGHT_DOUBT_S
    else:
        doubt = _weigh_gone(track, like, others, off_spot, war)
    if not track.spent:
        track.doubt_s = max(track.doubt_s, doubt)


def _weigh_gone(track: Track, like: Track, others: Sequence[Track], off_spot: bool, war: bool) -> float:
    at_once = track.born - like.missing_since < _ONE_MOVE_S
    departure = track.pose.departure(like.pose)
    turn_lies = like.turn is not None and any(o.turn == like.turn and o.in_sight for o in others)
    swept = bool(_company(like, others))
    near = track.pose.distance(like.pose.center) < NUDGE + 0.2
    if (departure < SAME_PLACE and (turn_lies or not swept)) or (at_once and (war or (near and not swept))):
        track.spend(like.turn, like.in_pile)
        like.turn, like.guess, like.read_as, like.word = (
            None,
            None,
            None,
            None,
        )  # found, so it explains no other
        return 0.0
    left = {other.label for other in others if other.spent and other.presence is Presence.GONE}
    travellers = [
        other
        for other in others
        if other.presence is Presence.LYING
        and other.label in left
        and abs(other.born - track.born) < _SWEEP_S
    ]
    heaped = any(track.pose.distance(other.pose.center) < 0.3 for other in travellers)
    if heaped or (at_once and any(abs(other.born - track.born) < _ONE_MOVE_S for other in travellers)):
        track.spend(in_pile=heaped or off_spot)
        return 0.0
    if off_spot:
        first = not any(
            o.judged and not o.spent and not o.doubt_s and like.missing_since < o.born < track.born - _SWEEP_S
            for o in others
        )
        return LIKELY_PILE_S if first else DOUBT_S
    return DOUBT_S if at_once or (turn_lies and not swept) else 0.0


def _company(gone: Track, others: Sequence[Track]) -> list[Track]:
    """The cards that left with it. A sweep takes several; a curious child picks up one."""
    return [
        other
        for other in others
        if other is not gone
        and other.presence is Presence.GONE
        and other.label
        and math.isclose(other.missing_since, gone.missing_since, abs_tol=_SWEEP_S)
    ]


def _under_old_cards(track: Track, others: Sequence[Track]) -> bool:
    """A new card lands on top, so a corner that peeps from under old cards alone is older still."""
    if track.face_shows:
        return False
    tops = [
        o
        for o in others
        if o.presence is Presence.LYING and o.face_shows and share(track.place, o.place) > 0.25
    ]
    return bool(tops) and all(top.spent for top in tops)
