"""Checks whole pictures under a profile, and sums up the checks of a recording or a live camera."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from referee.io.drawing import Annotation, annotate
from referee.messages.detection import Outline, Reading
from referee.placement.advice import Advice, check_picture, lasting_advice
from referee.placement.applied import Placement, orient
from referee.placement.profile import Profile
from referee.text import ENGLISH, Catalogue
from referee.watcher.watcher import Reader


@dataclass(frozen=True)
class Check:
    image: np.ndarray  # rotated and mirrored as the profile says
    reading: Reading
    advice: list[Advice]
    only_outside: bool  # the face-up cards all lie outside the play area

    @property
    def ranks(self) -> list[str]:
        return [card.rank for card in sorted(self.reading.cards, key=lambda card: card.center) if card.rank]

    def lines(self, words: Catalogue = ENGLISH) -> list[str]:
        advice = [words.say(advice.message) for advice in self.advice]
        return advice or [words("placement.all_well", ranks=" ".join(self.ranks))]

    def drawn(self, profile: Profile, words: Catalogue = ENGLISH) -> np.ndarray:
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
            marks.append(Annotation(_box(*size * profile.area), words("placement.play_area"), "spent"))
        for seat, place in (profile.seats or {}).items():
            dot = _box(*size * (*place, *place) + (-4, -4, 4, 4))
            marks.append(Annotation(dot, words(f"common.seat.{seat}"), "spent"))
        return annotate(self.image, marks, self.lines(words))


class Checkup:
    def __init__(self, deck_kind: str, reader: Reader, profile: Profile) -> None:
        self._kind, self._placement = deck_kind, Placement(profile)
        self._reader = self._placement.reader(reader)

    def check(self, image: np.ndarray) -> Check:
        image = orient(image, self._placement.profile)
        reading = self._reader.read(image)
        return Check(image, reading, check_picture(image, reading, self._kind), self._placement.only_outside)


def summary(checks: Iterable[Check]) -> Check:
    """Of one check or more: the advice that lasts, and the newest picture in which most was read."""
    stream = iter(checks)
    best = next(stream)
    advice = [best.advice]
    for check in stream:
        advice.append(check.advice)
        best = max(check, best, key=lambda check: len(check.ranks))
    lasting = lasting_advice(advice)
    # Where nothing was read, the picture keeps its own advice, so that it is not called well.
    return replace(best, advice=lasting) if lasting or best.ranks else best


def _box(left: float, top: float, right: float, bottom: float) -> Outline:
    return (left, top), (right, top), (right, bottom), (left, bottom)
