"""Reads a learned deck: the shipped reader finds the cards, and the deck's own pictures name them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from referee.learning.deck import BACK, LearnedDeck, load_deck
from referee.learning.faces import WINDOW, cut_picture, uncovered
from referee.learning.matcher import ALIKE, NEAR_ENOUGH, FaceMatch, Matcher
from referee.learning.outlines import alike_in_size, find_cards, same_place
from referee.learning.search import Searcher
from referee.messages.detection import Box, Detection, Outline, Reading
from referee.ranks import RANKS
from referee.reader.crops import Pyramid
from referee.reader.reader import CardReader
from referee.watcher.watcher import Reader

LEAST_SHOWING, LEAST_SHOWING_IF_MOVED = 0.5, 0.8
CLEAR_EDGES = 0.6


def open_deck(name: str) -> tuple[str, Reader]:
    """The kind of a shipped or learned deck, and a reader for it."""
    if name in RANKS:
        return name, CardReader(name)
    deck = load_deck(name)
    return deck.kind, LearnedReader(deck, CardReader(deck.kind))


class _Candidates(NamedTuple):
    image: Pyramid
    cards: list[Detection]  # everything in the picture that may be a card
    mirrored: bool


class LearnedReader:
    def __init__(self, deck: LearnedDeck, finder: CardReader) -> None:
        self._matcher, self._searcher, self._finder = Matcher(deck.examples), Searcher(deck.examples), finder

    def read(self, image: np.ndarray, region: Box | None = None, mirrored: bool | None = None) -> Reading:
        reading, found = find_cards(self._finder, image, region, mirrored)
        view = _Candidates(Pyramid(image), [one.card for one in found], bool(mirrored))
        matches, evidence = [self._match(view, card) for card in view.cards], 0.0
        if mirrored is None:
            mirror = view._replace(mirrored=True)
            flipped = [self._match(mirror, card) for card in view.cards]
            evidence = sum(map(_mirror_evidence, matches, flipped))
            view, matches = (mirror, flipped) if evidence > 0 else (view, matches)
        cards = [self._search(view, *pair) or _named(*pair) for pair in zip(view.cards, matches, strict=True)]
        known = [card for card in cards if card.rank]
        # A shape that the networks did not take for a card counts if it matches one, or has one's size.
        cards = [
            card
            for card, one in zip(cards, found, strict=True)
            if one.vouched_for or card.scores or (one.clarity > CLEAR_EDGES and alike_in_size(card, *known))
        ]
        # Of a card whose middle is hidden there is too little to recognise.
        cards += [replace(card, rank=None, scores={}) for card in reading.cards if not card.face_shows]
        kept: list[Detection] = []
        for card in sorted(cards, key=lambda card: card.rank is None):
            if not any(same_place(card.outline, other.outline) for other in kept):  # two may lead to one card
                kept.append(card)
        return replace(reading, cards=tuple(kept), other_deck=0, mirror_evidence=evidence)

    def _match(self, view: _Candidates, card: Detection, at: Outline | None = None) -> FaceMatch:
        outline = _facing(at or card.outline, view.mirrored)
        others = [other.outline for other in view.cards if other is not card and alike_in_size(card, other)]
        others = [other for other in others if not (at and same_place(at, other))]
        clear = uncovered(outline, others, view.image.level(0).shape[1::-1])
        if (clear * WINDOW).sum() < (LEAST_SHOWING_IF_MOVED if at else LEAST_SHOWING) * WINDOW.sum():
            return FaceMatch(BACK, 0.0)
        return self._matcher.match(cut_picture(view.image, outline), clear)

    def _search(self, view: _Candidates, card: Detection, first: FaceMatch) -> Detection | None:
        """For a card that was not recognised where its outline says it is."""
        if first.sure or (first.rank == BACK and first.likeness >= ALIKE):
            return None
        for guess in self._searcher.outlines(view.image, _facing(card.outline, view.mirrored)):
            outline = _facing(guess, view.mirrored)
            match = self._match(view, card, outline)
            if match.sure and match.likeness > NEAR_ENOUGH and match.rank != BACK:
                return _named(replace(card, outline=outline), match)
        return None


def _facing(outline: Outline, flip: bool) -> Outline:
    a, b, c, d = outline
    return (b, a, d, c) if flip else outline


def _mirror_evidence(plain: FaceMatch, flipped: FaceMatch) -> float:
    recognised = max(plain.likeness, flipped.likeness) >= ALIKE
    return float(np.clip(20 * (flipped.likeness - plain.likeness), -4, 4)) if recognised else 0.0


def _named(card: Detection, match: FaceMatch) -> Detection:
    if match.likeness < ALIKE or match.rank == BACK:
        return replace(card, rank=None, scores={}, face_down=card.face_down or match.likeness >= ALIKE)
    if match.sure:
        return replace(card, rank=match.rank, scores={match.rank: 0.995}, face_down=False)
    torn = {rank: 0.45 for rank in (match.rank, match.rival) if rank and rank != BACK}
    return replace(card, rank=None, scores=torn, face_down=False)
