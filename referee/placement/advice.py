"""Says in plain words what to change about the camera, the light or the cards."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from referee.messages.detection import Box, Detection, Outline, Reading
from referee.placement.edges import is_convex, snapped
from referee.placement.measures import CardMeasures, measure
from referee.reader.crops import Pyramid

SHORTEST = 75  # pixels along a card
DIMMEST_PAPER = 65
STEEPEST = 58  # degrees from straight down
MOST_BLUR = 0.017  # card lengths
MOST_BURNT = 0.12  # of a card
MIRRORED = 4.0  # log odds


@dataclass(frozen=True)
class Advice:
    kind: str
    message: str
    where: Box | None = None

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "message": self.message, "where": self.where and list(self.where)}


@dataclass(frozen=True)
class _Fault:
    kind: str
    shows_in: Callable[[CardMeasures], bool]
    of_picture: str
    of_card: str
    local: bool = False  # one card with it is enough; otherwise most must have it


# A cause comes before its effects: a dark or distant card is soft too.
_FAULTS = (
    _Fault(
        "cut-off",
        lambda card: card.outside > -0.01,  # the finder ends a cut-off card at the edge of the picture
        "A card is cut off at the {place} of the picture. Move the cards in, or the camera back.",
        "It is partly out of the picture.",
        local=True,
    ),
    _Fault(
        "too-dark",
        lambda card: card.paper < DIMMEST_PAPER,
        "It is too dark. Switch on a lamp, and keep bright windows out of the picture.",
        "It is too dark there.",
    ),
    _Fault(
        "too-steep",
        lambda card: card.tilt > STEEPEST,
        "The camera sees the cards at too steep a slant. Raise it, and point it more downwards.",
        "The camera sees it at too steep a slant.",
    ),
    _Fault(
        "too-far",
        lambda card: card.length < SHORTEST,
        "The camera is too far away. Bring it closer, until the play just fills the picture.",
        "It is too far from the camera.",
    ),
    _Fault(
        "glare",
        lambda card: card.hot > MOST_BURNT or (card.paper > 225 and card.contrast < 0.3),
        "There is glare at the {place} of the picture. Move the lamp to one side, or play elsewhere.",
        "There is glare on it.",
        local=True,
    ),
    _Fault(
        "out-of-focus",
        lambda card: card.blur > MOST_BLUR,
        "The picture is out of focus. Wipe the lens, then refocus or move the camera back a little.",
        "It is out of focus.",
    ),
)
_NO_CARDS = "No face-up cards can be seen. Lay a few where the children will play."
_MIRRORED = (
    "The picture is mirrored. The referee allows for that, but is quicker to be sure if you switch "
    "mirroring off in the camera's app, or save a profile that flips it back."
)
_OTHER_DECK = {
    "standard": "These look like printed number cards. Choose the printed deck (--deck printed).",
    "printed": "These look like ordinary playing cards. Choose the standard deck (--deck standard).",
}
_UNREADABLE = (
    "The card at the {place} of the picture cannot be read. Lay it flat and uncovered. "
    "If this deck is an unusual one, teach it with `referee learn`."
)


def check_picture(image: np.ndarray, reading: Reading, deck: str = "standard") -> list[Advice]:
    """What to change, the most important first. Empty when all is well."""
    judged = list(_judged(image, reading, deck))
    if not judged:
        return [_why_no_cards(image)]
    advice = []
    for fault in _FAULTS:
        affected = [card.outline for card, its in judged if its is fault]
        if affected and fault.local:
            advice.append(_pointing(fault.kind, fault.of_picture, affected[0], image))
        elif 2 * len(affected) > len(judged):
            advice.append(Advice(fault.kind, fault.of_picture))
    if 2 * reading.other_deck >= len(judged):
        advice.insert(0, Advice("other-deck", _OTHER_DECK[deck]))
    if reading.mirror_evidence > MIRRORED:
        advice.append(Advice("mirrored", _MIRRORED))
    unsure = [(card, fault) for card, fault in judged if card.rank is None]
    if unsure and not advice:
        card, cause = unsure[0]
        kind, message = (cause.kind, cause.of_picture) if cause else ("unreadable", _UNREADABLE)
        advice.append(_pointing(kind, message, card.outline, image))
    return advice


def explain_card(image: np.ndarray, outline: Outline) -> Advice | None:
    """Why one card cannot be read, if the picture shows a reason."""
    fault = _first_fault(measure(image, outline))
    return _pointing(fault.kind, fault.of_card, outline, image) if fault else None


def lasting_advice(checks: Sequence[Sequence[Advice]]) -> list[Advice]:
    """What holds in most of the frames that show cards, so that a passing hand says nothing."""
    telling = [check for check in checks if all(advice.kind != "no-cards" for advice in check)] or checks
    counts = Counter(advice.kind for check in telling for advice in check)
    newest = {advice.kind: advice for check in telling for advice in check}
    return [advice for kind, advice in newest.items() if 2 * counts[kind] > len(telling)]


def _judged(image: np.ndarray, reading: Reading, deck: str) -> Iterator[tuple[Detection, _Fault | None]]:
    """The cards that are face up, or may be, each with its first fault."""
    pyramid = Pyramid(image)
    aspect = (
        0.8 if deck == "printed" else 0.7
    )  # printed cards come in any shape, so a middling one is assumed
    outlines = [
        snapped(pyramid, c.outline).outline if is_convex(c.outline) else c.outline for c in reading.cards
    ]
    measured = [measure(image, outline, aspect) for outline in outlines]
    for card, measures in zip(reading.cards, measured, strict=True):
        fault = _first_fault(measures)
        # A face that glare has wiped clean is taken for a blank back, but is brighter than the other cards.
        outshines = measures.paper > np.median([other.paper for other in measured]) + 20
        wiped_by_glare = outshines and fault and fault.kind == "glare"
        pile_at_the_edge = fault and fault.kind == "cut-off" and card.confidence < 0.1
        if wiped_by_glare or not (card.face_down or pile_at_the_edge):
            yield card, fault


def _first_fault(card: CardMeasures) -> _Fault | None:
    return next((fault for fault in _FAULTS if fault.shows_in(card)), None)


def _why_no_cards(image: np.ndarray) -> Advice:
    """Perhaps there are none, or perhaps the picture is so poor that they cannot be found."""
    small = cv2.resize(image, (160, 90), interpolation=cv2.INTER_AREA)
    if np.percentile(small.max(axis=2), 99) < 0.7 * DIMMEST_PAPER:
        dark = next(fault for fault in _FAULTS if fault.kind == "too-dark")
        return Advice(dark.kind, dark.of_picture)
    return Advice("no-cards", _NO_CARDS)


def _pointing(kind: str, message: str, outline: Outline, image: np.ndarray) -> Advice:
    size = np.array(image.shape[1::-1])
    corners = np.clip(outline, 0, size)
    column, row = np.minimum(corners.mean(axis=0) / size * 3, 2).astype(int)
    place = f"{('top', '', 'bottom')[row]} {('left', '', 'right')[column]}".strip() or "middle"
    left, top, right, bottom = (round(side) for side in (*corners.min(axis=0), *corners.max(axis=0)))
    return Advice(kind, message.format(place=place), (left, top, right, bottom))
