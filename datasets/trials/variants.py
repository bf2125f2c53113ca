"""The same film as another camera would have seen it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import cv2

from referee.io.frame import Frame

VARIANTS = ("turned", "mirrored", "480p", "10fps")
_SEATS = {
    "turned": {"left": "top", "top": "right", "right": "bottom", "bottom": "left"},
    "mirrored": {"left": "right", "right": "left"},
}


def varied_frames(frames: Iterable[Frame], variant: str) -> Iterator[Frame]:
    tenth = -1
    for frame in frames:
        image = frame.image
        if variant == "turned":
            image = cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE)
        elif variant == "mirrored":
            image = cv2.flip(image, 1)
        elif variant == "480p":
            scale = 480 / min(image.shape[:2])
            image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        elif variant == "10fps":
            if tenth == (tenth := round(10 * frame.t)):
                continue
            frame = replace(frame, t=tenth / 10)
        yield replace(frame, image=image)


def varied_truth(truth: dict[str, Any], variant: str) -> dict[str, Any]:
    def moved(by_seat: dict[str, Any]) -> dict[str, Any]:
        return {_SEATS.get(variant, {}).get(seat, seat): value for seat, value in by_seat.items()}

    turns = [turn | {"hands": moved(turn["hands"])} for turn in truth["turns"]]
    return truth | {"turns": turns, "scores": moved(truth["scores"])}
