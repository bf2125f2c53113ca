"""Reads a learned deck: the shipped reader finds the cards, and the deck's own pictures name them."""

from dataclasses import dataclass, replace

import numpy as np

from referee.learning.deck import BACK, LearnedDeck
from referee.learning.faces import WINDOW, cut_picture, uncovered
from referee.learning.matcher import ALIKE, NEAR_ENOUGH, FaceMatch, Matcher
from referee.learning.outlines import Found, alike_in_size, any_same, find_cards
from referee.learning.search import Searcher
from referee.learning.shelf import load_deck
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


@dataclass(frozen=True)
class _Candidates:
    """A picture, and everything in it that may be a card."""

    image: Pyramid
    cards: list[Detection]
    mirrored: bool


class LearnedReader:
    def __init__(self, deck: LearnedDeck, finder: CardReader) -> None:
        self._matcher, self._searcher, self._finder = Matcher(deck.examples), Searcher(deck.examples), finder

    def read(self, image: np.ndarray, region: Box | None = None, mirrored: bool | None = None) -> Reading:
        reading, found = find_cards(self._finder, image, region, mirrored)
        view = _Candidates(Pyramid(image), [one.card for one in found], bool(mirrored))
        matches, evidence = [self._match(view, card) for card in view.cards], 0.0
        if mirrored is None:
            mirror = replace(view, mirrored=True)
            flipped = [self._match(mirror, card) for card in view.cards]
            evidence = sum(map(_mirror_evidence, matches, flipped))
            view, matches = (mirror, flipped) if evidence > 0 else (view, matches)
        cards = [self._search(view, *pair) or _named(*pair) for pair in zip(view.cards, matches, strict=True)]
        known = [card for card in cards if card.rank]
        cards = [card for card, one in zip(cards, found, strict=True) if _is_card(card, one, known)]
        # Of a card whose middle is hidden there is too little to recognise.
        cards += [replace(card, rank=None, scores={}) for card in reading.cards if not card.face_shows]
        return replace(reading, cards=_one_of_each(cards), other_deck=0, mirror_evidence=evidence)

    def _match(self, view: _Candidates, card: Detection, at: Outline | None = None) -> FaceMatch:
        outline = _facing(at or card.outline, view.mirrored)
        others = [other.outline for other in view.cards if other is not card and alike_in_size(card, other)]
        others = [other for other in others if not (at and any_same(at, [other]))]
        clear = uncovered(outline, others, view.image.level(0).shape[1::-1])
        if (clear * WINDOW).sum() < (LEAST_SHOWING_IF_MOVED if at else LEAST_SHOWING) * WINDOW.sum():
            return FaceMatch(BACK, 0.0, 0.0, None)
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


def _is_card(card: Detection, found: Found, known: list[Detection]) -> bool:
    """A shape that the networks did not take for a card counts if it matches one, or has one's size."""
    plain = found.clarity > CLEAR_EDGES and any(alike_in_size(card, other) for other in known)
    return found.vouched_for or bool(card.scores) or plain


def _facing(outline: Outline, flip: bool) -> Outline:
    a, b, c, d = outline
    return (b, a, d, c) if flip else outline


def _one_of_each(cards: list[Detection]) -> tuple[Detection, ...]:
    """Two bad outlines may lead to the same card."""
    kept: list[Detection] = []
    for card in sorted(cards, key=lambda card: card.rank is None):
        if not any_same(card.outline, [other.outline for other in kept]):
            kept.append(card)
    return tuple(kept)


def _mirror_evidence(plain: FaceMatch, flipped: FaceMatch) -> float:
    if max(plain.likeness, flipped.likeness) < ALIKE:
        return 0.0
    return float(np.clip(20 * (flipped.likeness - plain.likeness), -4, 4))


def _named(card: Detection, match: FaceMatch) -> Detection:
    if match.sure and match.rank != BACK:
        return replace(card, rank=match.rank, scores={match.rank: 0.995}, face_down=False)
    if match.likeness >= ALIKE and match.rank == BACK:
        return replace(card, rank=None, scores={}, face_down=True)
    if match.likeness >= ALIKE:
        torn = {rank: 0.45 for rank in (match.rank, match.rival) if rank and rank != BACK}
        return replace(card, rank=None, scores=torn, face_down=False)
    return replace(card, rank=None, scores={})
