"""Works out what became of the last turn while the table was not seen.

Tracking assumes that a card of the same rank in about the same place is the same card. Across a gap in
the frames that holds only if the rest of its turn is still there too.
"""

import math
from collections import Counter
from collections.abc import Sequence

from referee.messages.area import SAME_PLACE, Pose
from referee.messages.observation import Observation
from referee.table.layout import SLOW_CHILD_S
from referee.table.track import DOUBT_S, Presence, Track
from referee.table.tracker import NUDGE

_UNSEEN_S = 1.0


class Gap:
    """The latest gap since the last call, if there has been one."""

    def __init__(self) -> None:
        self.swept_by = -math.inf  # the end of a gap in which the table turned out to have been swept
        self._ended_at = -math.inf
        self._open = False  # the last turn's fate is not known yet
        self._last_turn: list[Track] = []
        self._suspect: set[Track] = set()  # their places changed, so they may be other cards now

    def begin(self, seen: Observation, tracks: Sequence[Track], turn: int) -> None:
        """For the first observation after a gap. Where the picture is unchanged, so are the cards."""
        if not self._open:
            self._last_turn = [c for c in tracks if c.spent_in == turn and c.presence is not Presence.GONE]
            self._suspect = set()
        self._ended_at, self._open = seen.t, True
        for card in tracks:
            if card.touches(seen.moving | seen.changed, 0.04):
                self._suspect.add(card)
                card.checked = False
                if not card.spent:
                    card.forget_rank(seen.t)

    def observe(self, seen: Observation) -> None:
        """A card that matches its template is the one that lay there."""
        for n in seen.untouched:
            pose = Pose(seen.cards[n].outline)
            self._suspect = {card for card in self._suspect if card.pose.departure(pose) > SAME_PLACE}

    def settle(self, tracks: list[Track], war: bool) -> None:
        """Decides the last turn's fate, as soon as enough of the table has been read."""
        if not self._open:
            return
        lying = [card for card in tracks if card.presence is Presence.LYING]
        stayed = [card for card in self._last_turn if card in lying and card.spent]
        away = [card for card in self._last_turn if card not in stayed]
        unmoved = [card for card in stayed if card.checked and not card.nudged_from]
        unread = [card for card in stayed if not card.checked]
        arrived = [c for c in lying if c.ever_read and c.born >= self._ended_at and not c.in_pile]
        missing, come = Counter(card.label for card in away), Counter(card.label for card in arrived)
        emptied = 2 * sum(card.presence is Presence.GONE for card in away) >= len(self._last_turn)
        replaced = come - missing and not war  # a war may be laid on top of its stakes
        if not self._last_turn or (len(unmoved + unread) < 2 and missing - come and (emptied or replaced)):
            self._take_as_swept(tracks)
        elif len(unmoved) >= 2:  # two new cards would hardly both match old ones in rank and place
            self._open = False
        elif not (unread or war or missing - come):
            self._take_as_moved(away, arrived, tracks)

    def patience_s(self, cards: Sequence[Track], lying: Sequence[Track]) -> float:
        """The wait before calling `cards`. If they came unseen, they may be parts of two layered turns."""
        if not any(map(self._came_unseen, cards)):
            return 0.0
        others = (o for o in lying if o.ever_read and not o.spent and o not in cards)
        layered = any(o.pose.distance(card.pose.center) < NUDGE for o in others for card in cards)
        return SLOW_CHILD_S if layered else _UNSEEN_S

    def _came_unseen(self, card: Track) -> bool:
        return card.came_after < self._ended_at <= card.born

    def _take_as_swept(self, tracks: Sequence[Track]) -> None:
        self._open, self.swept_by = False, self._ended_at
        for card in tracks:
            if card.in_pile or not (self._came_unseen(card) or card in self._suspect):
                continue
            if card.presence is Presence.BURIED:
                card.presence = Presence.GONE
            elif card.presence is Presence.LYING and card.spent_in is not None:
                card.doubt_as_survivor(self._ended_at, DOUBT_S)
            elif self._came_unseen(card) and not card.spent and not card.named_as:
                card.judged = False

    def _take_as_moved(self, away: Sequence[Track], arrived: list[Track], tracks: list[Track]) -> None:
        """All of its ranks lie there, so the cards were only pushed about."""
        self._open = False
        turn = next((card.spent_in for card in self._last_turn if card.spent), None)
        for old in away:
            card = next(card for card in arrived if card.label == old.label)
            arrived.remove(card)
            card.spend(turn)
            if old in tracks and old.presence is not Presence.LYING:
                tracks.remove(old)
