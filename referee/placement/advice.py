"""Says in plain words what to change about the camera, the light or the cards."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import cv2
import msgspec
import numpy as np

from referee.messages.detection import Box, Detection, Outline, Reading
from referee.messages.phrase import Phrase
from referee.placement.edges import is_convex, snapped
from referee.placement.measures import CardMeasures, measure
from referee.reader.crops import Pyramid

SHORTEST = 75  # pixels along a card
DIMMEST_PAPER = 65
STEEPEST = 58  # degrees from straight down
MOST_BLUR = 0.017  # card lengths
MOST_BURNT = 0.12  # of a card
MIRRORED = 4.0  # log odds


class Advice(msgspec.Struct, frozen=True):
    kind: str
    message: Phrase
    where: Box | None = None


# By kind. A cause comes before its effects: a dark or distant card is soft too.
_FAULTS: dict[str, Callable[[CardMeasures], bool]] = {
    "cut-off": lambda card: card.outside > -0.01,  # the finder ends a cut-off card at the picture's edge
    "too-dark": lambda card: card.paper < DIMMEST_PAPER,
    "too-steep": lambda card: card.tilt > STEEPEST,
    "too-far": lambda card: card.length < SHORTEST,
    "glare": lambda card: card.hot > MOST_BURNT or (card.paper > 225 and card.contrast < 0.3),
    "out-of-focus": lambda card: card.blur > MOST_BLUR,
}
_LOCAL = ("cut-off", "glare")  # one card with such a fault is enough; otherwise most must have it


def check_picture(image: np.ndarray, reading: Reading, deck: str = "standard") -> list[Advice]:
    """What to change, the most important first. Empty when all is well."""
    judged = list(_judged(image, reading, deck))
    if not judged:
        return [_general("too-dark" if _is_dark(image) else "no-cards")]
    advice = []
    for kind in _FAULTS:
        affected = [card.outline for card, fault in judged if fault == kind]
        if affected and kind in _LOCAL:
            advice.append(_pointing(kind, "placement.picture", affected[0], image))
        elif 2 * len(affected) > len(judged):
            advice.append(_general(kind))
    if 2 * reading.other_deck >= len(judged):
        advice.insert(0, Advice("other-deck", Phrase(f"placement.other_deck.{deck}")))
    if reading.mirror_evidence > MIRRORED:
        advice.append(_general("mirrored"))
    unsure = [(card, fault) for card, fault in judged if card.rank is None]
    if unsure and not advice:
        card, cause = unsure[0]
        advice.append(_pointing(cause or "unreadable", "placement.picture", card.outline, image))
    return advice


def explain_card(image: np.ndarray, outline: Outline) -> Advice | None:
    """Why one card cannot be read, if the picture shows a reason."""
    fault = _first_fault(measure(image, outline))
    return _pointing(fault, "placement.card", outline, image) if fault else None


def lasting_advice(checks: Sequence[Sequence[Advice]]) -> list[Advice]:
    """What holds in most of the frames that show cards, so that a passing hand says nothing."""
    telling = [check for check in checks if all(advice.kind != "no-cards" for advice in check)] or checks
    counts = Counter(advice.kind for check in telling for advice in check)
    newest = {advice.kind: advice for check in telling for advice in check}
    return [advice for kind, advice in newest.items() if 2 * counts[kind] > len(telling)]


def _judged(image: np.ndarray, reading: Reading, deck: str) -> Iterator[tuple[Detection, str | None]]:
    """The cards that are face up, or may be, each with its first fault."""
    pyramid = Pyramid(image)
    aspect = 0.8 if deck == "printed" else 0.7  # printed cards come in any shape
    outlines = [
        snapped(pyramid, c.outline).outline if is_convex(c.outline) else c.outline for c in reading.cards
    ]
    measured = [measure(image, outline, aspect) for outline in outlines]
    for card, measures in zip(reading.cards, measured, strict=True):
        fault = _first_fault(measures)
        # A face that glare has wiped clean is taken for a blank back, but is brighter than the other cards.
        outshines = measures.paper > np.median([other.paper for other in measured]) + 20
        wiped_by_glare = outshines and fault == "glare"
        pile_at_the_edge = fault == "cut-off" and card.confidence < 0.1
        if wiped_by_glare or not (card.face_down or pile_at_the_edge):
            yield card, fault


def _first_fault(card: CardMeasures) -> str | None:
    return next((kind for kind, shows_in in _FAULTS.items() if shows_in(card)), None)


def _is_dark(image: np.ndarray) -> bool:
    small = cv2.resize(image, (160, 90), interpolation=cv2.INTER_AREA)
    return bool(np.percentile(small.max(axis=2), 99) < 0.7 * DIMMEST_PAPER)


def _general(kind: str) -> Advice:
    return Advice(kind, Phrase(f"placement.picture.{kind}"))


def _pointing(kind: str, section: str, outline: Outline, image: np.ndarray) -> Advice:
    size = np.array(image.shape[1::-1])
    corners = np.clip(outline, 0, size)
    x, y = np.minimum(corners.mean(axis=0) / size * 3, 2).astype(int)
    place = Phrase(f"placement.place.{('top', 'middle', 'bottom')[y]}.{('left', 'middle', 'right')[x]}")
    left, top, right, bottom = (round(side) for side in (*corners.min(axis=0), *corners.max(axis=0)))
    return Advice(kind, Phrase(f"{section}.{kind}", place=place), (left, top, right, bottom))
