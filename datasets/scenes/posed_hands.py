"""Hands with jointed, rounded fingers, in any skin tone and light, for the finder's hand mask."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from datasets.art.paint import Colour, Rng, any_colour, blank, clouds, colour, pick, shaded
from datasets.art.table_top import pattern

WIDTH, HEIGHT = 200, 480
HAND_LENGTH = 170  # pixels from wrist to fingertip
_WRIST = 190


@dataclass(frozen=True)
class PosedHand:
    """Fingers are up, and the arm runs off the bottom. Places are in pixels."""

    image: np.ndarray  # BGRA
    thumb: np.ndarray  # the part that lies over a card that is pinched
    fingertip: np.ndarray
    thumb_tip: np.ndarray


def posed_hand(rng: Rng) -> PosedHand:
    depth, plump = np.zeros((HEIGHT, WIDTH), np.uint8), rng.uniform(0.85, 1.2)
    spread, pose = rng.uniform(0, 0.22), pick(rng, ["flat", "arched", "arched", "fist", "pointing"])
    fingers = []
    for number, length in enumerate((76, 84, 78, 60)):
        closed = pose == "fist" or (pose == "pointing" and number > 0)
        share = rng.uniform(0.25, 0.45) if closed else rng.uniform(0.55, 0.95) if pose == "arched" else 1
        heading = (number - 1.3) * spread + rng.normal(0, 0.05)
        fingers.append(_joints((82 + 19 * number, 108), heading, rng.normal(-0.06, 0.12), length * share))
    thumb = _joints((90, 165), -rng.uniform(0.25, 0.95), rng.uniform(-0.1, 0.35), rng.uniform(75, 105))
    for joints in fingers[::-1]:
        _draw_limb(depth, joints, 9.5 * plump, 7.5 * plump)
    back: np.ndarray = np.zeros_like(depth)
    _draw_limb(back, np.array([(110, _WRIST), (110 + rng.normal(0, 14), HEIGHT)]), 26 * plump, 38 * plump)
    _draw_limb(back, np.array([(110, 138), (110, _WRIST)]), 41, 27 * plump)
    back = cv2.blur(back, (15, 15)) * (back > 0)  # or else its contour lines would show
    over = np.zeros_like(depth)
    _draw_limb(over, thumb, rng.uniform(13, 17) * plump, rng.uniform(7, 10) * plump)
    depth = np.maximum.reduce([depth, back, over])

    skin = skin_tone(rng)
    picture = blank(WIDTH, HEIGHT, skin)
    _add_nails_and_creases(picture, rng, skin, [thumb, *(fingers if pose != "fist" else [])])
    if rng.random() < 0.5:
        cuff, cloth = int(rng.integers(_WRIST, 330)), any_colour(rng)
        stripes = pick(rng, [cloth, cloth, any_colour(rng)])
        picture[cuff:] = pattern(rng, WIDTH, HEIGHT - cuff, stripes, cloth, int(rng.integers(8, 40)))
        depth[cuff:] = cv2.dilate(depth[cuff:], np.ones((1, int(rng.integers(3, 22))), np.uint8))
    picture = shaded(picture, _light(rng, depth))
    if rng.random() < 0.3:  # in its own shade, between the lamp and the table
        picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.45, 0.8))
    blur = tuple(rng.integers(2, 9, 2).tolist()) if rng.random() < 0.3 else (2, 2)  # it may be moving
    picture = cv2.blur(picture, blur)
    whole, top = (cv2.blur((part > 0) * np.uint8(255), blur) for part in (depth, over))
    image, top, tips = np.dstack([picture, whole]), np.dstack([picture, top]), (fingers[0][-1], thumb[-1])
    if rng.random() < 0.5:
        return PosedHand(image, top, *tips)
    return PosedHand(cv2.flip(image, 1), cv2.flip(top, 1), *(tip * (-1, 1) + (WIDTH, 0) for tip in tips))


def _joints(root: tuple[float, float], heading: float, bend: float, length: float) -> np.ndarray:
    turns = heading + bend * np.arange(3)
    steps = np.c_[np.sin(turns), -np.cos(turns)] * length * np.array([[0.45], [0.31], [0.24]])
    return np.asarray(np.vstack([root, steps]).cumsum(0))


def _draw_limb(depth: np.ndarray, joints: np.ndarray, first: float, last: float) -> None:
    """A tapering tube, as contour lines of its height. `first` and `last` are its radii."""
    along = np.linspace(0, len(joints) - 1, 13)
    points = (
        np.stack([np.interp(along, range(len(joints)), side) for side in joints.T], 1).astype(int).tolist()
    )
    radii = np.linspace(first, last, 12).tolist()
    for share in (1, 0.88, 0.7, 0.42):
        for start, end, radius in zip(points, points[1:], radii, strict=False):
            height = 20 + 26 * math.sqrt(radius * (1 - share**2))
            cv2.line(depth, start, end, height, max(1, round(2 * radius * share)))


def skin_tone(rng: Rng) -> Colour:
    """From very dark to very pale. A camera's white balance can turn it pink, orange, grey or mauve."""
    red = rng.triangular(35, 210, 255)
    green = red * np.clip(0.55 + red / 1100 + rng.normal(0, 0.08), 0.38, 0.92)
    blue_share = pick(rng, [rng.uniform(0.62, 0.95)] * 5 + [rng.uniform(0.3, 0.62), rng.uniform(0.95, 1.5)])
    return colour(green * blue_share, green, red)


def _add_nails_and_creases(picture: np.ndarray, rng: Rng, skin: Colour, digits: list[np.ndarray]) -> None:
    nail = colour(*np.multiply(skin, rng.uniform(0.9, 1.15)) + rng.uniform(0, 25) * np.array([1, 0.6, 1]))
    nail = any_colour(rng) if rng.random() < 0.15 else nail
    crease = colour(*np.multiply(skin, rng.uniform(0.7, 0.95)))
    for joints in digits:
        across, down = joints[-1] - joints[-2]
        turn = math.degrees(math.atan2(down, across))
        cv2.ellipse(picture, joints[-1].astype(int).tolist(), (7, 5), turn, 0, 360, nail, -1, cv2.LINE_AA)
        for joint in joints[1:3].astype(int).tolist():
            cv2.ellipse(picture, joint, (2, 6), turn, 0, 360, crease, 1, cv2.LINE_AA)


def _light(rng: Rng, depth: np.ndarray) -> np.ndarray:
    """For each colour: skin is redder where it is shaded."""
    height = cv2.GaussianBlur(depth[::2, ::2].astype(np.float32), (0, 0), rng.uniform(0.7, 1.5))
    down, across = np.tanh(np.array(np.gradient(height)) / 16)
    light = 1 + rng.normal(0, 0.22) * down + rng.normal(0, 0.25) * across
    light -= rng.uniform(0, 0.35) * np.hypot(down, across)
    size = WIDTH // 2, HEIGHT // 2
    light *= (
        1
        + rng.uniform(0, 0.18) * clouds(rng, *size, 3, 7)
        + rng.uniform(0, 0.04) * clouds(rng, *size, 25, 60)
    )
    light = light.clip(0.15, 1.6)
    return np.dstack([light, light, light ** rng.uniform(0.6, 1)])
