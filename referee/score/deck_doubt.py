"""Notices cards that lie in plain view and are not being read."""

from collections import Counter

from referee.messages.observation import Observation

# How many looks must show it. An unreadable card needs more, since a moving one is unreadable too.
_LOOKS_TO_SUSPECT = {"other_deck": 4, "unreadable_deck": 6}


class DeckDoubt:
    """What the looks since the last call have held."""

    def __init__(self) -> None:
        self._looks = Counter[str]()

    def count(self, observation: Observation) -> None:
        faces = [card for card in observation.cards if not card.face_down]
        named = sum(card.rank is not None for card in faces)
        if observation.other_deck > named:
            self._looks["other_deck"] += 1
        elif named:
            self._looks["readable"] += 1
        elif sum(card.face_shows for card in faces) >= 2:
            self._looks["unreadable_deck"] += 1

    @property
    def verdict(self) -> str | None:
        """other_deck, unreadable_deck, readable, or None if no cards have been seen."""
        for kind, enough in _LOOKS_TO_SUSPECT.items():
            if self._looks[kind] >= max(enough, self._looks["readable"]):
                return kind
        return "readable" if self._looks["readable"] else None
