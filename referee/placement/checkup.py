"""Checks whole pictures under a profile, and sums up the checks of a recording or a live camera."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from referee.io.drawing import Annotation, annotate, card_marks
from referee.messages.detection import Outline, Reading
from referee.placement.advice import Advice, check_picture
from referee.placement.applied import Placement
from referee.placement.profile import Profile
from referee.text import Catalogue
from referee.watcher.watcher import Reader


class Check(NamedTuple):
    image: np.ndarray
    reading: Reading
    advice: list[Advice]
    only_outside: bool  # the face-up cards all lie outside the play area

    @property
    def ranks(self) -> list[str]:
        return [card.rank for card in sorted(self.reading.cards, key=lambda card: card.center) if card.rank]

    def lines(self, words: Catalogue) -> list[str]:
        advice = [words.say(advice.message) for advice in self.advice]
        return advice or [words("placement.all_well", ranks=" ".join(self.ranks))]

    def drawn(self, profile: Profile, words: Catalogue) -> np.ndarray:
        size = np.array(self.image.shape[1::-1] * 2)
        marks = card_marks(self.reading.cards)
        marks += [Annotation(_box(*each.where), each.kind, "problem") for each in self.advice if each.where]
        if profile.area:
            marks.append(Annotation(_box(*size * profile.area), words("placement.play_area"), "spent"))
        for seat, place in (profile.seats or {}).items():
            dot = _box(*size * (*place, *place) + (-4, -4, 4, 4))
            marks.append(Annotation(dot, words(f"common.seat.{seat}"), "spent"))
        return annotate(self.image, marks, self.lines(words))


def check_up(image: np.ndarray, profile: Profile, deck_kind: str, reader: Reader) -> Check:
    """`image` is already rotated and mirrored as the profile says."""
    reading = (placement := Placement(profile, reader)).read(image)
    return Check(image, reading, check_picture(image, reading, deck_kind), placement.only_outside)


def summary(checks: Iterable[Check]) -> Check:
    """Of one check or more: the advice that lasts, and the newest picture in which most was read."""
    best = next(stream := iter(checks))
    advice = [best.advice]
    for check in stream:
        advice.append(check.advice)
        best = max(check, best, key=lambda check: len(check.ranks))
    # Where nothing was read, the picture keeps its own advice, so that it is not called well.
    return best._replace(advice=lasting) if (lasting := lasting_advice(advice)) or best.ranks else best


def lasting_advice(checks: Sequence[Sequence[Advice]]) -> list[Advice]:
    """What holds in most of the frames that show cards, so that a passing hand says nothing."""
    telling = [check for check in checks if all(advice.kind != "no-cards" for advice in check)] or checks
    counts = Counter(advice.kind for check in telling for advice in check)
    newest = {advice.kind: advice for check in telling for advice in check}
    return [advice for kind, advice in newest.items() if 2 * counts[kind] > len(telling)]


def _box(left: float, top: float, right: float, bottom: float) -> Outline:
    return (left, top), (right, top), (right, bottom), (left, bottom)
