"""Recognises a card among the examples of its deck."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from referee.learning.alignment import Aligner, warp
from referee.learning.deck import BACK, Example
from referee.learning.faces import (
    WINDOW,
    blot,
    is_blank,
    reduced,
    relief,
    sketch,
    unit,
    weighted,
    where_unlike,
)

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
_ANTICLOCKWISE = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


@dataclass(frozen=True)
class FaceMatch:
    rank: str
    likeness: float  # 1 for the very same picture
    lead: float  # over the nearest rival
    rival: str | None
    blotted: bool = False  # it has a mark that its match lacks, or lacks one that its match has

    @property
    def sure(self) -> bool:
        return self.likeness >= ALIKE and self.lead >= LEAD and not self.blotted


@dataclass(frozen=True)
class _Face:
    small: np.ndarray
    face: np.ndarray
    clear: np.ndarray

    @classmethod
    def of(cls, picture: np.ndarray, clear: np.ndarray | None = None) -> "_Face":
        small = reduced(picture)
        return cls(small, relief(small), np.ones_like(WINDOW) if clear is None else clear)


class _FaceTemplate:
    def __init__(self, example: Example) -> None:
        self.rank, self.card = example.rank, _Face.of(example.picture)
        self.face = self.card.face
        self.rivals: list[_Rival] | None = None

    @cached_property
    def aligner(self) -> Aligner:
        return Aligner(self.face)

    def overlay(self, card: _Face, turns: int) -> "_Overlay":
        small, face, clear = (_turned(array, turns) for array in (card.small, card.face, card.clear))
        matrix = self.aligner.align(face, WINDOW * clear)
        return _Overlay(self, relief(warp(small, matrix)), WINDOW * warp(clear * (WINDOW > 0), matrix), turns)


@dataclass(frozen=True)
class _Overlay:
    """A face laid over a template."""

    template: _FaceTemplate
    face: np.ndarray
    weight: np.ndarray
    turns: int

    @cached_property
    def likeness(self) -> float:
        return float(unit(self.face, self.weight) @ unit(self.template.face, self.weight))


@dataclass(frozen=True)
class _Rival:
    """A template of another rank that looks like this one, after `turns` more quarter turns."""

    template: _FaceTemplate
    turns: int
    face: np.ndarray  # laid over this one
    likeness: float
    focus: np.ndarray


class Matcher:
    def __init__(self, examples: Sequence[Example]) -> None:
        self._templates = [t for t in map(_FaceTemplate, examples) if not is_blank(t.card.small)]
        self._sketches = np.array([sketch(template.face).ravel() for template in self._templates])

    def match(self, picture: np.ndarray, clear: np.ndarray | None = None) -> FaceMatch:
        """`clear` is 0 where the card may be hidden."""
        card = _Face.of(picture, clear)
        if is_blank(card.small) or not self._templates:
            return FaceMatch(BACK, 1.0, 1.0, None)
        overlays = []
        for template, turns in self._nearest(card)[:SHORTLIST]:
            overlays.append(template.overlay(card, turns))
            if overlays[-1].likeness > NEAR_ENOUGH:
                break
        best = max(overlays, key=lambda overlay: overlay.likeness)
        if best.likeness < RESEMBLING:
            return FaceMatch(best.template.rank, best.likeness, 0.0, None)
        lead, rival = self._lead(best)
        for _ in range(SECOND_THOUGHTS):  # the sketches may have been too coarse to bring up the right one
            if rival is None or lead >= LEAD:
                break
            turns = (best.turns + rival.turns) % 4
            other = rival.template.overlay(card, turns)
            if lead >= 0.5 and other.likeness < best.likeness:
                break
            best, (lead, rival) = other, self._lead(other)
        crowded = any(other.likeness > ALIKE for other in self._rivals(best.template))
        blotted = blot(best.face, best.template.face, best.weight) > (SMALL_BLOT if crowded else LARGE_BLOT)
        blotted |= crowded and best.likeness < ALIKE_IN_A_CROWD
        return FaceMatch(
            best.template.rank, best.likeness, lead, rival.template.rank if rival else None, blotted
        )

    def _nearest(self, card: _Face) -> list[tuple[_FaceTemplate, int]]:
        """Every template, with each number of quarter turns to give the face, the most alike first."""
        seen = sketch(card.face, WINDOW * card.clear)
        sketches = np.array([_turned(seen, turns).ravel() for turns in range(4)])
        order = np.argsort(-(self._sketches @ sketches.T), axis=None)
        return [(self._templates[place // 4], place % 4) for place in order.tolist()]

    def _lead(self, overlay: _Overlay) -> tuple[float, _Rival | None]:
        """Looks only at where two faces differ, so that a small numeral outweighs a large shared picture."""
        seen, own = unit(overlay.face, overlay.weight), unit(overlay.template.face, overlay.weight)
        leads: list[tuple[float, _Rival | None]] = [(1.0, None)]
        for rival in self._rivals(overlay.template):
            other = unit(rival.face, overlay.weight)
            telling = weighted((own - other).reshape(rival.face.shape), rival.focus).ravel()
            distance = float((own - other) @ telling)
            leads.append((float((seen - other) @ telling) / distance if distance > DISTINCT else 0.5, rival))
        return min(leads, key=lambda lead: lead[0])

    def _rivals(self, template: _FaceTemplate) -> list[_Rival]:
        if template.rivals is None:
            others = [pair for pair in self._nearest(template.card) if pair[0].rank != template.rank]
            laid = [(other, template.overlay(other.card, -turns)) for other, turns in others[:RIVALS]]
            laid.sort(key=lambda pair: -pair[1].likeness)
            template.rivals = [
                _Rival(
                    other,
                    -overlay.turns,
                    overlay.face,
                    overlay.likeness,
                    where_unlike(template.face, overlay.face),
                )
                for place, (other, overlay) in enumerate(laid)
                if place < 2 or overlay.likeness > RESEMBLING
            ]
        return template.rivals


def _turned(array: np.ndarray, quarter_turns: int) -> np.ndarray:
    return cv2.rotate(array, _ANTICLOCKWISE[quarter_turns % 4]) if quarter_turns % 4 else array
