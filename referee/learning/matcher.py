"""Recognises a card among the examples of its deck."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from referee.learning.alignment import Aligner, warp
from referee.learning.deck import BACK, Example
from referee.learning.faces import GREY, INNER, WINDOW, is_blank, reduced, relief, sketch, unit, weighted

SHORTLIST = 6
NEAR_ENOUGH = 0.88  # a likeness from which the right template is this one or among its rivals
RIVALS = 16
SECOND_THOUGHTS = 3
RESEMBLING = 0.5  # a likeness below which two faces have nothing to do with each other
ALIKE = 0.75  # the least likeness that is the same card
ALIKE_IN_A_CROWD = 0.82  # the same, for a card with lookalikes
LEAD = 0.7  # how far it must be along the way from each rival, at 0, to its match, at 1
SMALL_BLOT, LARGE_BLOT = 0.24, 0.9  # the most that is allowed on a card with lookalikes, and on one without
DISTINCT = 0.006  # the least squared distance at which two faces differ by more than their photographs do


class FaceMatch(NamedTuple):
    rank: str
    likeness: float  # 1 for the very same picture
    sure: bool = False
    rival: str | None = None  # the rank that it is nearest to being instead


class _Face:
    """A card that was seen or, with a rank, one of the deck's templates."""

    def __init__(self, picture: np.ndarray, clear: np.ndarray | None = None, rank: str = BACK) -> None:
        self.rank, self.small = rank, reduced(picture)
        self.face, self.clear = relief(self.small), np.ones_like(WINDOW) if clear is None else clear
        self.rivals: list[_Rival] = []

    @cached_property
    def aligner(self) -> Aligner:
        return Aligner(self.face)


class _Overlay:
    """A card, given some quarter turns and laid exactly over a template."""

    def __init__(self, card: _Face, template: _Face, turns: int) -> None:
        self.card, self.template, self.turns = card, template, turns
        small, face, clear = (np.rot90(array, turns) for array in (card.small, card.face, card.clear))
        matrix = template.aligner.align(face, WINDOW * clear)
        self.face, self.weight = relief(warp(small, matrix)), WINDOW * warp(clear * (WINDOW > 0), matrix)
        self.likeness = float(unit(self.face, self.weight) @ unit(template.face, self.weight))

    def where_unlike(self) -> np.ndarray:
        """Weights that pick out the places in which the two differ most."""
        difference = (unit(self.template.face, WINDOW) - unit(self.face, WINDOW)).reshape(self.face.shape)
        energy = cv2.GaussianBlur(cv2.transform(difference**2, GREY), (0, 0), 1.5) * (0.3 + 0.7 * INNER)
        return np.clip(2.5 * energy / (energy.max() + 1e-12) - 0.4, 0, 1)

    def blot(self) -> float:
        """The worst difference at any one spot: near 0 for the same print, near 1 for a missing mark."""
        units = (unit(face, self.weight * INNER) for face in (self.face, self.template.face))
        seen, own = (cv2.transform(vector.reshape(self.face.shape), GREY) for vector in units)
        strongest = cv2.GaussianBlur(own**2, (0, 0), 2.5).max()
        return float(cv2.GaussianBlur((seen - own) ** 2, (0, 0), 2.5).max() / (strongest + 1e-12))


_Rival = tuple[_Overlay, np.ndarray]  # a lookalike of another rank over a template, and where they differ


class Matcher:
    def __init__(self, examples: Sequence[Example]) -> None:
        cards = (_Face(picture, rank=rank) for rank, picture in examples)
        self._templates = [card for card in cards if not is_blank(card.small)]
        self._sketches = np.array([sketch(template.face).ravel() for template in self._templates])

    def match(self, picture: np.ndarray, clear: np.ndarray | None = None) -> FaceMatch:
        """`clear` is 0 where the card may be hidden."""
        card = _Face(picture, clear)
        if is_blank(card.small) or not self._templates:
            return FaceMatch(BACK, 1.0, sure=True)
        overlays = []
        for template, turns in self._nearest(card)[:SHORTLIST]:
            overlays.append(_Overlay(card, template, turns))
            if overlays[-1].likeness > NEAR_ENOUGH:
                break
        best = max(overlays, key=lambda overlay: overlay.likeness)
        if best.likeness < RESEMBLING:
            return FaceMatch(best.template.rank, best.likeness)
        lead, rival = self._lead(best)
        for _ in range(SECOND_THOUGHTS):  # the sketches may have been too coarse to bring up the right one
            if rival is None or lead >= LEAD:
                break
            other = _Overlay(card, rival.card, best.turns - rival.turns)
            if lead >= 0.5 and other.likeness < best.likeness:
                break
            best, (lead, rival) = other, self._lead(other)
        crowded = any(other.likeness > ALIKE for other, _ in self._rivals(best.template))
        least_likeness, most_blot = (ALIKE_IN_A_CROWD, SMALL_BLOT) if crowded else (ALIKE, LARGE_BLOT)
        sure = best.likeness >= least_likeness and lead >= LEAD and best.blot() <= most_blot
        return FaceMatch(best.template.rank, best.likeness, sure, rival.card.rank if rival else None)

    def _nearest(self, card: _Face) -> list[tuple[_Face, int]]:
        """Every template, with each number of quarter turns to give the face, the most alike first."""
        seen = sketch(card.face, WINDOW * card.clear)
        sketches = np.array([np.rot90(seen, turns).ravel() for turns in range(4)])
        order = np.argsort(-(self._sketches @ sketches.T), axis=None)
        return [(self._templates[place // 4], place % 4) for place in order.tolist()]

    def _lead(self, overlay: _Overlay) -> tuple[float, _Overlay | None]:
        """Looks only at where two faces differ, so that a small numeral outweighs a large shared picture."""
        seen, own = unit(overlay.face, overlay.weight), unit(overlay.template.face, overlay.weight)
        leads: list[tuple[float, _Overlay | None]] = [(1.0, None)]
        for rival, focus in self._rivals(overlay.template):
            other = unit(rival.face, overlay.weight)
            telling = weighted((own - other).reshape(rival.face.shape), focus).ravel()
            distance = float((own - other) @ telling)
            leads.append((float((seen - other) @ telling) / distance if distance > DISTINCT else 0.5, rival))
        return min(leads, key=lambda lead: lead[0])

    def _rivals(self, template: _Face) -> list[_Rival]:
        if not template.rivals:
            others = [(like, turns) for like, turns in self._nearest(template) if like.rank != template.rank]
            laid = [_Overlay(other, template, -turns) for other, turns in others[:RIVALS]]
            laid.sort(key=lambda overlay: -overlay.likeness)
            near = laid[:2] + [overlay for overlay in laid[2:] if overlay.likeness > RESEMBLING]
            template.rivals = [(overlay, overlay.where_unlike()) for overlay in near]
        return template.rivals
