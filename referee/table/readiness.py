"""Whether a turn whose cards are all there may be called yet."""

from referee.table.layout import TurnLayout
from referee.table.track import Track
from referee.table.update import WaitReason

_LONGEST_STEP_S = 0.2  # longer between looks does not count as rest, since nobody saw it


def unsettled(t: float, cards: list[Track]) -> WaitReason | None:
    """Why the cards cannot be taken as read and at rest, if they cannot."""
    if not all(card.at_rest(t) and card.checked for card in cards):
        return "occluded"
    if any(card.disputed or card.misses > 1 for card in cards):
        return "reading"
    twins = [card for card in cards if any(card.eclipses(other) for other in cards)]
    for card in twins:
        card.checked = False
    return "reading" if twins else None


class Rest:
    """How long the same settled cards have lain there."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._cards: list[Track] = []

    def add(self, cards: list[Track], seconds: float) -> None:
        self.seconds = self.seconds + min(seconds, _LONGEST_STEP_S) if cards == self._cards else 0.0
        self._cards = cards

    def too_short(self, t: float, layout: TurnLayout, moved_at: float) -> WaitReason | None:
        """Why the turn must lie longer, if it must. `moved_at` is when anything last moved."""
        if any(card.held(t) for card in layout.cards):
            return "occluded"
        quiet = t - max(moved_at, *(card.born for card in layout.cards))
        # Rest counts for half while something moves, so that a fidgeting child cannot hold the call up.
        if max(quiet, self.seconds / 2) < layout.patience_s:
            return "players" if layout.short_of_players else "reading"
        return None
