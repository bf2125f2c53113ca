"""Learning a deck that the shipped networks cannot read.

They still find each card. Its face is then recognised among pictures of the family's own cards, so a learned
deck holds nothing that depends on one release's networks.
"""

from referee.learning.deck import deck_kind, deck_names
from referee.learning.lesson import LaidSet, Lesson, set_ranks
from referee.learning.reader import open_deck

__all__ = ["LaidSet", "Lesson", "deck_kind", "deck_names", "open_deck", "set_ranks"]
