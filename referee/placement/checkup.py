"""Checks whole pictures under a profile, and sums up the checks of a recording or a live camera."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from referee.io.drawing import Annotation, annotate
from referee.messages.detection import Outline, Reading
from referee.placement.advice import Advice, check_picture, lasting_advice
from referee.placement.applied import Placement, orient
from referee.placement.profile import Profile
from referee.watcher.watcher import Reader


@dataclass(frozen=True)
class Check:
    image: np.ndarray  # rotated and mirrored as the profile says
    reading: Reading
    advice: list[Advice]

    @property
    def ranks(self) -> list[str]:
        return [card.rank for card in sorted(self.reading.cards, key=lambda card: card.center) if card.rank]

    def lines(self) -> list[str]:
        return [advice.message for advice in self.advice] or [
            f"All is well. It reads {' '.join(self.ranks)}."
        ]

    def drawn(self, profile: Profile) -> np.ndarray:
        size = np.array(self.image.shape[1::-1] * 2)
        marks = [
            Annotation(card.outline, card.rank or "?", "sure" if card.rank else "unsure")
            for card in self.reading.cards
            if not card.face_down
        ]
        marks += [
            Annotation(_box(*advice.where), advice.kind, "problem") for advice in self.advice if advice.where
        ]
        if profile.area:
            marks.append(Annotation(_box(*size * profile.area), "play area", "spent"))
        for seat, place in (profile.seats or {}).items():
            marks.append(Annotation(_box(*size * (*place, *place) + (-4, -4, 4, 4)), seat, "spent"))
        return annotate(self.image, marks, self.lines())


class Checkup:
    def __init__(self, deck_kind: str, reader: Reader, profile: Profile) -> None:
        self._kind, self._reader, self._profile = deck_kind, Placement(profile).reader(reader), profile

    def check(self, image: np.ndarray) -> Check:
        image = orient(image, self._profile)
        reading = self._reader.read(image)
        return Check(image, reading, check_picture(image, reading, self._kind))


def summary(checks: Iterable[Check]) -> Check:
    """Of one check or more: the advice that lasts, and the newest picture in which most was read."""
    stream = iter(checks)
    best = next(stream)
    advice = [best.advice]
    for check in stream:
        advice.append(check.advice)
        best = max(check, best, key=lambda check: len(check.ranks))
    lasting = lasting_advice(advice)
    return replace(best, advice=lasting) if lasting or best.ranks else best  # nothing read is never "well"


def _box(left: float, top: float, right: float, bottom: float) -> Outline:
    return (left, top), (right, top), (right, bottom), (left, bottom)
