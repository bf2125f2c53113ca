"""Says in plain words what to change about the camera, the light or the cards."""

from collections.abc import Callable, Iterator

import cv2
import msgspec
import numpy as np

from referee.messages.detection import Box, Detection, Outline, Reading
from referee.messages.phrase import Phrase
from referee.placement.edges import is_convex, snapped
from referee.placement.measures import CardMeasures, measure
from referee.reader.crops import Pyramid

DIMMEST_PAPER = 65
MIRRORED = 4.0  # log odds


class Advice(msgspec.Struct, frozen=True):
    kind: str
    message: Phrase
    where: Box | None = None


# By kind. A cause comes before its effects: a dark or distant card is soft too.
_FAULTS: dict[str, Callable[[CardMeasures], bool]] = {
    "cut-off": lambda card: card.outside > -0.01,  # the finder ends a cut-off card at the picture's edge
    "too-dark": lambda card: card.paper < DIMMEST_PAPER,
    "too-steep": lambda card: card.tilt > 58,  # degrees from straight down
    "too-far": lambda card: card.length < 75,  # pixels
    "glare": lambda card: card.hot > 0.12 or (card.paper > 225 and card.contrast < 0.3),
    "out-of-focus": lambda card: card.blur > 0.017,  # card lengths
}
_LOCAL = ("cut-off", "glare")  # one card with such a fault is enough; otherwise most must have it


def check_picture(image: np.ndarray, reading: Reading, deck: str = "standard") -> list[Advice]:
    """What to change, the most important first. Empty when all is well."""
    judged = list(_judged(image, reading, deck))
    if not judged:
        brightest = np.percentile(cv2.resize(image, (160, 90), interpolation=cv2.INTER_AREA).max(axis=2), 99)
        return [_general("too-dark" if brightest < 0.7 * DIMMEST_PAPER else "no-cards")]
    advice = []
    for kind in _FAULTS:
        affected = [card.outline for card, fault in judged if fault == kind]
        if affected and kind in _LOCAL:
            advice.append(_pointing(kind, affected[0], image))
        elif 2 * len(affected) > len(judged):
            advice.append(_general(kind))
    if 2 * reading.other_deck >= len(judged):
        advice.insert(0, Advice("other-deck", Phrase(f"placement.other_deck.{deck}")))
    if reading.mirror_evidence > MIRRORED:
        advice.append(_general("mirrored"))
    unsure = [(fault or "unreadable", card.outline) for card, fault in judged if card.rank is None]
    return advice or [_pointing(kind, outline, image) for kind, outline in unsure[:1]]


def explain_card(image: np.ndarray, outline: Outline) -> Advice | None:
    """Why one card cannot be read, if the picture shows a reason."""
    fault = _first_fault(measure(image, outline))
    return _pointing(fault, outline, image, "card") if fault else None


def _judged(image: np.ndarray, reading: Reading, deck: str) -> Iterator[tuple[Detection, str | None]]:
    """The cards that are face up, or may be, each with its first fault."""
    pyramid, aspect = Pyramid(image), 0.8 if deck == "printed" else 0.7  # printed cards come in any shape
    outlines = [card.outline for card in reading.cards]
    measured = [measure(image, snapped(pyramid, o).outline if is_convex(o) else o, aspect) for o in outlines]
    for card, measures in zip(reading.cards, measured, strict=True):
        fault = _first_fault(measures)
        # A face that glare has wiped clean is taken for a blank back, but is brighter than the other cards.
        outshines = measures.paper > np.median([other.paper for other in measured]) + 20
        pile_at_the_edge = fault == "cut-off" and card.confidence < 0.1
        if (outshines and fault == "glare") or not (card.face_down or pile_at_the_edge):
            yield card, fault


def _first_fault(card: CardMeasures) -> str | None:
    return next((kind for kind, shows_in in _FAULTS.items() if shows_in(card)), None)


def _general(kind: str) -> Advice:
    return Advice(kind, Phrase(f"placement.picture.{kind}"))


def _pointing(kind: str, outline: Outline, image: np.ndarray, section: str = "picture") -> Advice:
    size = np.array(image.shape[1::-1])
    corners = np.clip(outline, 0, size)
    x, y = np.minimum(corners.mean(axis=0) / size * 3, 2).astype(int)
    place = Phrase(f"placement.place.{('top', 'middle', 'bottom')[y]}.{('left', 'middle', 'right')[x]}")
    left, top, right, bottom = (round(side) for side in (*corners.min(axis=0), *corners.max(axis=0)))
    return Advice(kind, Phrase(f"placement.{section}.{kind}", place=place), (left, top, right, bottom))
