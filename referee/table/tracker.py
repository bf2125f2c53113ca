"""Matches detections to tracks, to know what lies where. It decides nothing about the play.

A spent card that is found elsewhere starts a new track, and the clues say whether it is the same card.
"""

import itertools
import math
from collections import deque
from collections.abc import Iterable

from referee.messages.area import EVERYWHERE, SAME_PLACE, CellMask, Grid, Pose, Shift, share
from referee.messages.detection import Detection
from referee.messages.observation import Observation
from referee.table.evidence import Evidence
from referee.table.track import Presence, Track

NUDGE = 0.7  # card lengths; a card that turns up farther off has been carried there
RIFFLE_S = 1.5  # in a shuffle, one face gives way to the next within this
_WANDER = 0.25  # how far the outline of a half-hidden card strays
_LARGEST_BACK = 1.6  # card lengths; a larger back is a place mat, or a square of the cloth
_MOST_HIDDEN = 60
_POSES = 4
_Look = tuple[float, CellMask, CellMask]  # its time, what was in plain view, and what had changed


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []  # oldest first, with the covered and the lately gone
        self.view = self._to_table = Shift()  # from the table's frame to the newest picture
        self.grid = Grid()
        self.riffled_at = -math.inf  # when four faces last followed one another in one place
        self._placed_for = self.view  # the view that the tracks' places were drawn in
        self._numbers = itertools.count(1)
        self._unclear: CellMask = EVERYWHERE  # not read yet, or under something when last read
        self._looks: deque[_Look] = deque(maxlen=80)

    def pose(self, card: Detection) -> Pose:
        return Pose(self._to_table.outline(card.outline))

    def observe(self, seen: Observation, grid: Grid, after_gap: bool) -> None:
        t, stirred = seen.t, seen.moving | seen.changed
        if seen.shift or grid != self.grid:
            self._follow_camera(seen.shift or Shift(), grid)
        while after_gap and self._looks and self._looks[-1][0] > t - seen.unseen_s + 0.2:
            self._looks.pop()  # a frozen picture showed nothing
        for track in self.tracks if stirred else ():
            if track.presence is Presence.GONE or not track.place & stirred:
                continue
            if after_gap and track.touches(stirred, 0.04):  # whatever lies there now must prove what it is
                track.presence, track.hidden_at, track.missing_since = Presence.GONE, t, t
                continue
            if track.touches(seen.moving, 0.12):
                track.stirred_at, track.tries = t, 0
            if track.touches(seen.changed, 0.04):
                if track.left and t - track.changed_at > 0.25:  # too late for a second opinion
                    self._lose(track, [])
                elif track.presence is Presence.SEEN:
                    track.presence, track.misses, track.missing_since = Presence.STALE, 0, math.inf
                track.changed_at, track.hidden_at, track.tries = t, min(track.hidden_at, t), 0
        flickering = seen.read & seen.moving & seen.changed  # never at rest, but read as well as it can be
        self._unclear = self._unclear & ~seen.read & ~seen.moving | seen.read & ~seen.examined & ~flickering
        plain = ~(stirred & ~seen.examined & ~flickering | self._unclear)
        if seen.read:
            self._take_reading(seen)
        if len(self._looks) > 1 and self._looks[-2][1:] == self._looks[-1][1:] == (plain, seen.changed):
            self._looks.pop()
        self._looks.append((t, plain, seen.changed))

    def _follow_camera(self, shift: Shift, grid: Grid) -> None:
        self.view = self.view.then(shift)
        self._to_table = self.view.undone()
        corners = 0j, complex(grid.columns, grid.rows) * grid.cell
        if grid != self.grid or any(abs(self.view(z) - self._placed_for(z)) > grid.cell / 3 for z in corners):
            self.grid, self._placed_for = grid, self.view
            for track in self.tracks:
                track.place = grid.inside(self.view.outline(track.pose.outline))
            self.tracks = [track for track in self.tracks if track.place or track.spent]

    def _take_reading(self, seen: Observation) -> None:
        faces = {n: self.pose(card) for n, card in enumerate(seen.cards) if not card.face_down}
        sought = [track for track in self.tracks if track.place & seen.read]
        fits = sorted(
            (misfit, track.id, n, track)
            for n, pose in faces.items()
            for track in sought
            if abs(track.pose.center - pose.center) < NUDGE * pose.length
            and (misfit := _misfit(track, seen, n, pose)) < math.inf
        )
        for _, _, n, track in fits:
            if n in faces and track in sought:
                sought.remove(track)
                if not track.spent and any(_lies_nearer(other, track, faces[n]) for other in sought):
                    track.evidence = Evidence()  # only its rank made the match, and that may be a misreading
                self._see(track, seen, n, faces.pop(n))
        for n in sorted(faces, key=lambda n: not seen.cards[n].face_shows):
            self._start(seen, n, faces[n])
        backs = [card for card in seen.cards if card.face_down]
        for track in reversed(sought):
            if track.presence is not Presence.GONE and share(track.place, seen.read) >= 0.6:
                self._miss(track, backs, seen)
            if not (track.lying or track.in_background) and share(track.place, seen.examined) >= 0.6:
                track.bared |= share(track.place, seen.foreground) < 0.2
        hidden = [track for track in self.tracks if not track.lying]
        dropped = {*hidden[:-_MOST_HIDDEN], *(o for o in hidden if not (o.rank or o.spent or o.laid))}
        self.tracks = [track for track in self.tracks if track not in dropped]

    def _start(self, seen: Observation, n: int, pose: Pose) -> None:
        t, card = seen.t, seen.cards[n]
        found = (o for o in self.tracks if o.seen_at == t and o.label == card.best_guess)
        place = self.grid.inside(card.outline)
        if not place or any(o.pose.departure(pose) < (0.1 if card.face_shows else 0.4) for o in found):
            return  # one card, found twice
        looks = [(t, 0, seen.changed), *reversed(self._looks)]
        came_after, came_by = _arrival(place, looks)
        # A card that is laid on another changes only a little of its place.
        changed_at = next((when for when, _, changes in looks if share(place, changes) > 0.04), -math.inf)
        track = Track(next(self._numbers), pose, place, came_after, came_by, t, t, t, changed_at)
        brief = (o for o in self.tracks if not o.spent and 0 < t - o.born < RIFFLE_S and o.seen_at < t)
        before = [
            o.forerunners for o in brief if o.label != card.best_guess and o.distance(track) < 2 * _WANDER
        ]
        track.forerunners = 1 + max(before, default=-1)
        self.riffled_at = t if track.forerunners > 2 else self.riffled_at
        self.tracks.append(track)
        self._see(track, seen, n, pose)

    def _see(self, track: Track, seen: Observation, n: int, pose: Pose) -> None:
        t, card, departure = seen.t, seen.cards[n], track.pose.departure(pose)
        handled = track.presence is not Presence.SEEN or track.stirred_at > track.seen_at
        if handled and departure > SAME_PLACE:
            track.steady_since, track.poses, track.slid = t, 0, track.slid or departure > 2 * SAME_PLACE
            if not track.rank and track.evidence.chance < card.confidence:
                track.evidence = Evidence()  # it lies otherwise now, so its old mistakes are over
        if card.rank not in (None, track.rank or card.rank):
            track.tries = 0
        if not (track.spent and track.rank):
            track.evidence.add(card, disturbed=track.seen_at - track.changed_at < 0.15)
        if not track.spent and (card.face_shows or not track.face_shows):
            track.poses = track.poses * (card.face_shows == track.face_shows) + 1
            if track.poses <= _POSES:
                back = Shift(1, (track.pose.center - pose.center) * (1 - 1 / track.poses))
                track.pose = Pose(back.outline(pose.outline))
                track.place = self.grid.inside(self.view.outline(track.pose.outline))
            track.face_shows, track.indexed = card.face_shows, track.indexed or bool(card.corners)
            track.laid_over += 2 if n in seen.exchanged else n in seen.laid_over
        if n in seen.untouched and (track.spent or not track.hits):  # a new card matches its own template too
            track.resurfaced, track.changed_at = False, -math.inf
        elif card.face_shows:
            track.jolt = (
                track.pose.distance(pose.center)
                if handled
                else (track.jolt + track.pose.distance(pose.center)) / 2
            )
            track.resurfaced |= track.presence is Presence.COVERED
        if track.touches(seen.occluded, 0.05):
            track.laid &= handled or bool(track.fingers)  # or else they were there all along, and overlooked
            track.steady_since, track.fingers = track.steady_since if track.fingers else t, 2
        else:  # fingers cannot leave without a change in the picture
            track.fingers = 0 if handled else max(0, track.fingers - 1)
        track.in_background = share(self.grid.inside(card.outline), seen.foreground) < 0.05
        track.presence, track.misses, track.bared = Presence.SEEN, 0, False
        track.hidden_at = track.missing_since = math.inf
        track.latest, track.seen_at, track.tried_at = card, t, t
        track.hits, track.tries = track.hits + 1, track.tries + 1

    def _miss(self, track: Track, backs: list[Detection], seen: Observation) -> None:
        track.tries, track.tried_at = track.tries + 1, seen.t
        stray_reading = (
            track.hits < 3 and not track.rank and not track.touches(seen.moving | seen.occluded, 0.3)
        )
        if share(track.place, seen.examined) < 0.6 and not stray_reading:
            return
        unchanged = track.presence is Presence.SEEN  # so the miss is probably the reader's
        if track.rank and not track.misses:
            track.tries = 0  # so that it is looked for again at once
        if track.presence is Presence.COVERED and not track.misses and not self._is_covered(track, backs):
            track.missing_since = seen.t  # it was there until its cover went
        track.misses, track.dropouts = track.misses + 1, track.dropouts + unchanged
        track.hidden_at, track.missing_since = min(track.hidden_at, seen.t), min(track.missing_since, seen.t)
        sure = bool(track.rank) or track.evidence.chance > 0.9 or track.hits > 8 + 4 * track.dropouts
        enough = (6 if sure else 3) if unchanged else 2 + (sure and not track.spent)
        if track.presence is Presence.COVERED and self._is_covered(track, backs):
            track.misses = 0
        elif track.misses >= enough or self._was_misread(track, seen.t):
            self._lose(track, backs)

    def _was_misread(self, track: Track, t: float) -> bool:
        """Whether it was only a glimpse, or a second track, of the card that shows in its place."""
        shown = (o for o in self.tracks if o.seen_at == t and o.is_in_place_of(track))
        return any(
            (track.glimpsed and o.id < track.id) or (o.label == track.label and not (o.spent or track.spent))
            for o in shown
        )

    def _lose(self, track: Track, backs: list[Detection]) -> None:
        covered = self._is_covered(track, backs)
        track.presence, track.misses = Presence.COVERED if covered else Presence.GONE, 0

    def _is_covered(self, track: Track, backs: list[Detection]) -> bool:
        above, largest = 0, _LARGEST_BACK * track.pose.length * abs(self.view.rotation)
        for back in backs:
            above |= self.grid.inside(back.outline) if back.length < largest else 0
        for other in self.tracks:  # an older spent card was underneath, and has been exposed
            if other.lying and not other.left and (other.id > track.id or not other.spent):
                above |= other.place if other is not track else 0
        return share(track.place, above) > 0.35


def _arrival(place: CellMask, looks: Iterable[_Look]) -> tuple[float, float]:
    """When a place was last in plain view before it changed, and when it settled. Looks are newest first."""
    settled_at, ended = -math.inf, False
    for when, plain, changes in looks:
        if settled_at > when and share(place, plain) > 0.75:
            return when, settled_at
        changed = share(place, changes) > 0.15  # or else the reader only overlooked the card
        ended |= settled_at > when and not changed
        settled_at = when if changed and not ended else settled_at
    return -math.inf, settled_at


def _lies_nearer(other: Track, track: Track, pose: Pose) -> bool:
    return other.lying and other.pose.departure(pose) + _WANDER < track.pose.departure(pose)


def _misfit(track: Track, seen: Observation, n: int, pose: Pose) -> float:
    """How badly a detection fits a track. Infinite if it must be another card."""
    card, departure, presence = seen.cards[n], track.pose.departure(pose), track.presence
    guess = card.best_guess
    alike = guess == track.rank if track.rank else track.spent or guess in track.evidence.guesses
    if presence is Presence.GONE:
        reach = 2 * SAME_PLACE * (alike and n in seen.untouched)
    elif not alike:  # a second opinion of the same card, unless it may have been changed
        same = presence is Presence.SEEN and not (track.spent and card.rank)
        unread = not card.rank and (track.named or not track.rank)
        reach = _WANDER if unread else (2 * SAME_PLACE if card.rank else _WANDER) * same
    elif not card.face_shows or not (track.rank or track.lying):
        pushed_under = track.face_shows and not (card.face_shows or track.spent)
        reach = _WANDER * (1 + pushed_under)
    elif presence is Presence.SEEN or (presence is Presence.STALE and not track.spent):
        reach = 1.5 * _WANDER if presence is Presence.SEEN or not track.rank else NUDGE
    elif n in seen.exchanged and not track.laid_over:
        reach = 0.0
    else:
        reach = SAME_PLACE if track.face_shows and track.rank else _WANDER
    return departure + (not alike) + _WANDER * (not track.lying) if departure < reach else math.inf
