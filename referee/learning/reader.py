"""Reads a learned deck: the shipped reader finds the cards, and the deck's own pictures name them."""

from dataclasses import replace

import numpy as np

from referee.learning.deck import BACK, LearnedDeck
from referee.learning.faces import WINDOW, cut_picture, uncovered
from referee.learning.matcher import ALIKE, RESEMBLING, Match, Matcher
from referee.learning.shelf import load_deck
from referee.ranks import RANKS
from referee.vision.crops import Pyramid
from referee.vision.sighting import Box, Reading, Sighting
from referee.vision.watcher import Reader

LEAST_SHOWING = 0.5


def open_deck(name: str) -> tuple[str, Reader]:
    """The kind of a shipped or learned deck, and a reader for it."""
    from referee.vision.reader import CardReader  # loading onnxruntime is slow, and listing decks needs none

    if name in RANKS:
        return name, CardReader(name)
    deck = load_deck(name)
    return deck.kind, LearnedReader(deck, CardReader(deck.kind))


class LearnedReader:
    def __init__(self, deck: LearnedDeck, finder: Reader) -> None:
        self._matcher, self._finder = Matcher(deck.examples), finder

    def read(self, image: np.ndarray, region: Box | None = None, mirrored: bool | None = None) -> Reading:
        found = self._finder.read(image, region, mirrored)
        pyramid = Pyramid(image)
        ways = (False, True) if mirrored is None else (mirrored,)
        matches = {
            flip: [self._match(pyramid, card, found.cards, flip) for card in found.cards] for flip in ways
        }
        evidence = 0.0
        if mirrored is None:
            pairs = zip(matches[False], matches[True], strict=True)
            evidence = sum(_mirror_evidence(plain, flipped) for plain, flipped in pairs)
        chosen = matches[evidence > 0 if mirrored is None else mirrored]
        cards = tuple(_named(card, match) for card, match in zip(found.cards, chosen, strict=True))
        return replace(found, cards=cards, other_deck=0, mirror_evidence=evidence)

    def _match(self, image: Pyramid, card: Sighting, cards: tuple[Sighting, ...], flip: bool) -> Match:
        a, b, c, d = card.outline
        outline, size = (b, a, d, c) if flip else card.outline, image.level(0).shape[1::-1]
        picture = cut_picture(image, outline)
        clear = uncovered(outline, [other.outline for other in cards if other is not card], size)
        if (clear * WINDOW).sum() < LEAST_SHOWING * WINDOW.sum():  # then only the top of a heap can be read
            clear = uncovered(outline, [], size)
            if not card.face_shows or (clear * WINDOW).sum() < LEAST_SHOWING * WINDOW.sum():
                return Match(BACK, 0.0, 0.0, None)
        return self._matcher.match(picture, clear)


def _mirror_evidence(plain: Match, flipped: Match) -> float:
    if max(plain.likeness, flipped.likeness) < ALIKE:
        return 0.0
    return float(np.clip(20 * (flipped.likeness - plain.likeness), -4, 4))


def _named(card: Sighting, match: Match) -> Sighting:
    if match.sure and match.rank != BACK:
        return replace(card, rank=match.rank, scores={match.rank: 0.995}, face_down=False)
    if match.likeness >= ALIKE and match.rank == BACK:
        return replace(card, rank=None, scores={}, face_down=True)
    if match.likeness >= ALIKE:
        torn = {rank: 0.45 for rank in (match.rank, match.rival) if rank and rank != BACK}
        return replace(card, rank=None, scores=torn, face_down=False)
    if match.likeness >= RESEMBLING and match.rank == card.rank:  # such as the same card of a set not shown
        return card
    return replace(card, rank=None, scores={})
