"""Matches detections to tracks, to know which cards lie where. It knows nothing of turns."""

import itertools
import math
from collections import deque

from referee.messages.area import SAME_PLACE, CellMask, Grid, Pose, Shift, share
from referee.messages.detection import Detection
from referee.messages.observation import Observation
from referee.table.track import Presence, Track

NUDGE = 0.5  # card lengths; a card that turns up farther off is a new arrival until shown otherwise
_JITTER = 0.25  # how far the outline of a half-hidden card wanders
_SPLIT = 0.4  # a corner this near a whole card of its rank is taken for a corner of that card
_DOUBLE = 0.15  # two tracks of one rank that are this close are one card
_LARGEST_BACK = 1.6  # card lengths; a larger back is a place mat, or a square of the cloth
_LEAST_FOREGROUND = 0.05  # of a real card's place
_MISSES = 2
_GONE_KEPT_S = 12.0
_MOST_HIDDEN = 60


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []  # oldest first, with the buried and the lately gone
        self.grid = Grid()
        self._numbers = itertools.count(1)
        self._unclear: CellMask = 0  # under something when last read
        self._plain: deque[tuple[float, CellMask]] = deque(maxlen=40)  # what was in plain view at each look

    def lying(self) -> list[Track]:
        return [track for track in self.tracks if track.presence is Presence.LYING]

    @property
    def plain(self) -> CellMask:
        """What was in plain view at the last look."""
        return self._plain[-1][1]

    def shift(self, shift: Shift) -> None:
        for track in self.tracks:
            track.put(Pose(shift.outline(track.pose.outline)), self.grid)
            if track.nudged_from:
                track.nudged_from = Pose(shift.outline(track.nudged_from.outline))
        # A pile that has slid out of the picture may slide back in.
        self.tracks = [track for track in self.tracks if track.place or track.in_pile]

    def observe(self, seen: Observation) -> None:
        if seen.moving or seen.changed:
            for track in self.tracks:
                if track.touches(seen.moving, 0.12):
                    track.stirred_at, track.tries = seen.t, 0
                if track.touches(seen.changed, 0.04):
                    track.checked, track.tries = False, 0
        if seen.read:
            self._take_reading(seen)
            self._unclear = self._unclear & ~seen.read | seen.read & ~seen.examined
        self._unclear &= ~seen.moving
        self._plain.append((seen.t, ~(seen.moving | seen.changed & ~seen.examined | self._unclear)))

    def forget_gone(self) -> None:
        self.tracks = [track for track in self.tracks if track.presence is not Presence.GONE]

    def _take_reading(self, seen: Observation) -> None:
        faces = {n: (card, Pose(card.outline)) for n, card in enumerate(seen.cards) if not card.face_down}
        for n in seen.untouched:
            self._bring_back(*faces[n])
        unseen = [
            track for track in self.tracks if track.presence is not Presence.GONE and track.place & seen.read
        ]
        on_top = seen.laid_over | seen.exchanged
        fits = sorted(
            (misfit, track.id, n, track)
            for track in unseen
            for n, (card, pose) in faces.items()
            if (misfit := _misfit(track, card, pose, n in on_top, faces)) is not None
        )
        for _, _, n, track in fits:
            if n in faces and track in unseen:
                unseen.remove(track)
                self._see(track, n, faces.pop(n)[1], seen)
        for n in sorted(faces, key=lambda n: not seen.cards[n].face_shows):
            self._start(n, faces[n][1], seen)
        self._merge_doubles()
        backs = [Pose(card.outline) for card in seen.cards if card.face_down]
        for track in reversed(unseen):
            if track in self.tracks:
                self._miss(track, backs, seen)
        hidden = [track for track in self.tracks if track.presence is not Presence.LYING]
        for age, track in enumerate(reversed(hidden)):
            long_gone = track.presence is Presence.GONE and seen.t - track.missing_since > _GONE_KEPT_S
            if long_gone or age >= _MOST_HIDDEN:
                self.tracks.remove(track)

    def _merge_doubles(self) -> None:
        """The outline of an overlapped card wanders, and may have started a second track."""
        fresh = [track for track in self.lying() if track.rank and not track.spent]
        for older, newer in itertools.combinations(fresh, 2):
            if older.rank == newer.rank and older.pose.departure(newer.pose) < _DOUBLE:
                stale = older if older.seen_at < newer.seen_at else newer
                self.tracks = [track for track in self.tracks if track is not stale]

    def _bring_back(self, card: Detection, pose: Pose) -> None:
        """Revives the track of a card that never left: an arm of the table's colour had hidden it."""
        there = [o for o in self.tracks if o.label == card.rank and o.pose.departure(pose) < 2 * SAME_PLACE]
        if there and all(track.presence is Presence.GONE for track in there):
            there[-1].presence, there[-1].seemed_gone = Presence.LYING, True

    def _start(self, n: int, pose: Pose, seen: Observation) -> None:
        card = seen.cards[n]
        same_rank = [o for o in self.lying() if o.seen_at == seen.t and o.label == card.best_guess]
        top = next((other for other in same_rank if _left_behind(other, card, pose)), None)
        if not top and any(o.pose.departure(pose) < (0.1 if card.face_shows else _SPLIT) for o in same_rank):
            return  # one card, found twice
        track = Track(next(self._numbers), seen.t, card, pose, self.grid)
        views = (t for t, plain in reversed(self._plain) if share(track.place, plain) > 0.75)
        track.came_after = next(views, self._plain[0][0] if self._plain else seen.t)
        self._see(track, n, pose, seen)
        if top:
            track.spend(top.spent_in, top.in_pile)
            top.reopen(seen.t)
            top.signs_of_another, top.nudged_from = 2, None
        if track.place:
            self.tracks.append(track)

    def _see(self, track: Track, n: int, pose: Pose, seen: Observation) -> None:
        t, card, departure = seen.t, seen.cards[n], track.pose.departure(pose)
        if departure > SAME_PLACE / 2:
            track.steady_since = t
        if (
            departure > (SAME_PLACE / 2 if track.misses else SAME_PLACE)
            and not track.checked
            and card.face_shows
        ):
            track.nudged_from = track.nudged_from or track.pose
            track.forget_votes()
        if card.face_shows or not (track.face_shows or track.spent):
            track.put(pose, self.grid)
            track.face_shows = card.face_shows
        before = track.last_read_as or (track.guess if track.spent and not track.of_any_rank else None)
        if not track.disputed:
            track.tries = 0
        track.vote(card)
        laid_over, exchanged = n in seen.laid_over, n in seen.exchanged
        track.signs_of_another += 2 if exchanged else laid_over
        replaced = exchanged or (laid_over and track.signs_of_another == 2 and track.nudged_from)
        if (replaced or (before and track.read_as not in (None, before))) and not track.named_as:
            track.reopen(t)
        if track.presence is Presence.BURIED or n in seen.untouched:
            track.resurfaced = card.face_shows and n not in seen.untouched
        track.presence, track.checked, track.misses, track.missing_since = Presence.LYING, True, 0, math.inf
        track.in_background = share(track.place, seen.foreground) < _LEAST_FOREGROUND
        track.seen_at = track.tried_at = t
        track.tries += 1
        if not track.touches(seen.occluded, 0.05):
            track.held_since = None
        elif track.held_since is None or departure > SAME_PLACE:
            track.held_since = t

    def _just_exposed(self, buried: Track, t: float) -> bool:
        """Whether the card on it just went. Buried cards get no second reading, so one miss must do."""
        return any(
            o.presence is Presence.GONE and o.tried_at == t and o.place & buried.place for o in self.tracks
        )

    def _exposed_at(self, buried: Track, t: float) -> float:
        """When a buried card went: with the cards that lay on it, however late that is noticed."""
        tops = (o for o in self.tracks if o.presence is Presence.GONE and share(buried.place, o.place) > 0.4)
        return max((o.missing_since for o in tops if o.seen_at > buried.seen_at), default=t)

    def _miss(self, track: Track, backs: list[Pose], seen: Observation) -> None:
        if share(track.place, seen.read) < 0.6:
            return
        if not track.ever_read and any(track.pose.distance(back.center) < _JITTER for back in backs):
            self.tracks.remove(track)  # it is the back of a card
            return
        track.tries += 1
        track.tried_at = seen.t
        if share(track.place, seen.examined) < 0.6:
            if not track.rank and not track.touches(seen.moving | seen.occluded, 0.3):
                track.misses += 1
                alone = not any(o is not track and o.place & track.place for o in self.lying())
                if track.misses >= max(_MISSES, track.hits) and not (alone and track.ever_read):
                    self.tracks.remove(track)  # a stray reading of the card that lies there
            return
        track.misses += 1
        track.missing_since = min(track.missing_since, seen.t)
        # Where the picture has not changed, a miss is probably the reader's, so more are needed.
        needed = _MISSES + track.checked * (4 if track.rank else 1)
        if track.misses < needed and not (
            track.presence is Presence.BURIED and self._just_exposed(track, seen.t)
        ):
            return
        above = 0
        for pose in backs:
            if pose.length < _LARGEST_BACK * track.pose.length:
                above |= self.grid.inside(pose.outline)
        for other in self.lying():
            # One miss of the top card of a pile does not show that the cards under it have gone.
            there = not other.misses or track.presence is Presence.BURIED
            if there and _may_lie_on(other, track):
                above |= other.place
        if share(track.place, above) > 0.4:
            track.presence = Presence.BURIED
        else:
            if track.presence is Presence.BURIED:
                track.missing_since = self._exposed_at(track, seen.t)
            track.presence = Presence.GONE
        track.misses, track.checked = 0, False
        if track.faint and track.hits < 3:
            self.tracks.remove(track)


def _may_lie_on(other: Track, track: Track) -> bool:
    """False for an older spent card that has not moved: it was underneath, and has been exposed."""
    underneath = other.spent and other.id < track.id and not other.nudged_from
    if other is track or (underneath and track.presence is Presence.LYING):
        return False
    return other.spent_in is None or other.spent_in != track.spent_in


def _left_behind(top: Track, card: Detection, pose: Pose) -> bool:
    """Whether a corner shows where `top` lay before it seemed to move. Then `top` is a new card."""
    was = top.nudged_from
    if not (was and top.spent and top.face_shows) or card.face_shows:
        return False
    return was.departure(pose) < min(_JITTER / 2, 0.5 * was.departure(top.pose))


def _misfit(
    track: Track, card: Detection, pose: Pose, laid_over: bool, faces: dict[int, tuple[Detection, Pose]]
) -> float | None:
    """How badly a detection fits a track, or None if it must be another card."""
    if track.pose.distance(pose.center) > NUDGE:
        return None
    departure = track.pose.departure(pose)
    alike = (card.rank or card.best_guess) in (track.label, track.read_as or track.guess)
    lying = track.presence is Presence.LYING
    if laid_over and departure > SAME_PLACE and not track.signs_of_another:
        return None
    if alike or (lying and track.of_any_rank and departure < _JITTER):
        if lying and departure < NUDGE + 0.2 and (card.rank or track.named_as):
            return departure
        if card.face_shows and not lying:  # a lying track of the same rank must fit better
            return _JITTER + departure if departure < SAME_PLACE else None
        return departure if departure < _JITTER else None
    if not lying:
        return None
    if track.checked:  # nothing has changed there, so this is a second opinion of the same card
        return 1 + departure if departure < (2 * SAME_PLACE if card.rank else _JITTER) else None
    if card.rank is None and departure < (NUDGE if track.named_as else SAME_PLACE):
        overlapped = any(
            other is not pose and pose.distance(other.center) < 0.75 for _, other in faces.values()
        )
        if track.named_as or not track.rank or (overlapped and not track.spent):
            return 1 + departure
    return None
