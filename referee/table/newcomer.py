"""Watches for a child who was slow, or hidden, when the first turn's spreads were counted."""

from collections.abc import Collection, Sequence

from referee.messages.area import Shift
from referee.table.layout import SLOW_CHILD_S, TurnLayout
from referee.table.seats import middle
from referee.table.spreads import SIDE_BY_SIDE, clusters, side_by_side
from referee.table.track import Track

_TURNS_TO_PROVE_THE_COUNT = 2


class Headcount:
    def __init__(self) -> None:
        self._unproven_turns = 0  # while nobody said how many play, and a child may have been left out
        self._empty_chair: complex | None = None  # where such a child seems to sit
        self._one_short = False  # that child has played a whole turn there

    def note_call(self, layout: TurnLayout) -> None:
        left = _TURNS_TO_PROVE_THE_COUNT if layout.counted else max(0, self._unproven_turns - 1)
        self._unproven_turns, self._empty_chair = left, None

    def note_missed_turn(self) -> None:
        self._one_short |= self._empty_chair is not None

    def shift(self, shift: Shift) -> None:
        if self._empty_chair is not None:
            self._empty_chair = shift(self._empty_chair)

    def allow_for_newcomer(
        self, layout: TurnLayout, lying: Sequence[Track], homes: Collection[complex]
    ) -> None:
        """A whole hand that lies apart from every seat marks an empty chair, until a turn goes without it."""
        if not self._unproven_turns:
            return
        layout.newcomer = self._one_short and layout.complete
        faces = [card for card in lying if card.rank and card.face_shows and not card.in_pile]
        for group in clusters(faces, side_by_side):
            place, length = middle(card.pose.center for card in group), group[0].pose.length
            apart = min(abs(place - home) for home in homes) > SIDE_BY_SIDE * length
            if len(group) != layout.size or not apart or any(card.spent for card in group):
                continue
            expected = self._empty_chair is not None and abs(place - self._empty_chair) < length
            if expected or not any(card.doubt_s for card in group):
                if layout.complete and group[0] in layout.cards and not expected:
                    continue  # a seated child's hand, laid where there was room
                self._empty_chair = place
                layout.newcomer |= layout.complete and group[0] not in layout.cards
        chair = self._empty_chair
        if chair is not None and not any(card.pose.distance(chair) < 1 for card in layout.cards):
            layout.wait(SLOW_CHILD_S)
            layout.short_of_players = True
