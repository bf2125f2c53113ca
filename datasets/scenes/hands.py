"""A child's or a grown-up's hand and arm, seen from above."""

import math

import cv2
import numpy as np

from datasets.art.paint import Rng, any_colour, blank, clouds, colour, pick, shaded
from datasets.art.table_top import pattern

WIDTH, HEIGHT = 240, 720
PALM = (120, 150)
WRIST = 225


def draw_hand(rng: Rng) -> np.ndarray:
    """BGRA, fingers up, with the arm running off the bottom. The palm is about a card's length across."""
    shape = np.zeros((HEIGHT, WIDTH), np.uint8)
    cv2.ellipse(shape, PALM, (50, 58), 0, 0, 360, 255, -1, cv2.LINE_AA)
    arm = np.array([(86, 180), (154, 180), (175, HEIGHT), (65, HEIGHT)], np.int32)
    cv2.fillPoly(shape, [arm], 255, cv2.LINE_AA)
    spread, pose = rng.uniform(0.02, 0.24), pick(rng, ["flat", "flat", "curled", "pointing"])
    tips = []
    for finger, length in enumerate((80, 92, 84, 64)):
        curled = pose == "curled" or (pose == "pointing" and finger > 0)
        reach, lean = length * (rng.uniform(0.3, 0.6) if curled else 1), (finger - 1.4) * spread
        x, y = 84 + 24 * finger, 118
        tips.append((int(x + reach * math.sin(lean)), int(y - reach * math.cos(lean))))
        cv2.line(shape, (x, y), tips[-1], 255, 21, cv2.LINE_AA)
    cv2.line(shape, (88, 178), (int(rng.integers(22, 60)), int(rng.integers(100, 130))), 255, 25, cv2.LINE_AA)
    red = rng.uniform(85, 248)
    green = red * rng.uniform(0.64, 0.85)
    hand = blank(WIDTH, HEIGHT, colour(green * rng.uniform(0.72, 0.97), green, red))
    for tip in tips:
        cv2.circle(hand, tip, 6, colour(green, green * 1.05, red * 1.08), -1, cv2.LINE_AA)
    if rng.random() < 0.55:
        cuff = int(rng.integers(WRIST, 420))
        cloth = any_colour(rng)
        sleeve = pattern(rng, WIDTH, HEIGHT, pick(rng, [cloth, cloth, any_colour(rng)]), cloth, 24)
        hand[cuff:] = sleeve[cuff:]
        shape[cuff:, 62:178] = 255
    roundness = cv2.GaussianBlur(shape[::2, ::2], (0, 0), 3.5).astype(np.float32) / 255
    hand = shaded(hand, 0.45 + 0.55 * roundness + 0.04 * clouds(rng, WIDTH // 2, HEIGHT // 2, 8, 20))
    sprite = np.dstack([hand, shape])
    return cv2.flip(sprite, 1) if rng.random() < 0.5 else sprite
