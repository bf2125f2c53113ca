"""What lamps and cheap cameras do to a clean picture."""

from functools import cache

import cv2
import numpy as np

from datasets.art.paint import Rng, clouds, log_uniform, shaded

MAP = 64  # light is worked out on a map of this size, then stretched


def photographed(picture: np.ndarray, rng: Rng, card_length: float, highlights: np.ndarray) -> np.ndarray:
    """Blur is scaled to `card_length`, so that most cards stay legible. Glare lands near `highlights`."""
    picture = _lit(picture, rng)
    if len(highlights) and rng.random() < 0.25:
        picture = _with_glare(picture, rng, card_length, highlights[rng.integers(len(highlights))])
    picture = _blurred(picture, rng, card_length)
    picture = _exposed(picture, rng)
    if rng.random() < 0.75:
        picture = _grainy(picture, rng)
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.2)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (5, 5), 0), -amount, 0)
    return picture


def compressed(picture: np.ndarray, rng: Rng) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 95))])[1].tobytes()


def _lit(picture: np.ndarray, rng: Rng) -> np.ndarray:
    light = np.exp(clouds(rng, MAP, MAP, int(rng.integers(2, 6))) * rng.uniform(0, 0.2)) * 0.92
    if rng.random() < 0.3:
        shadow = cv2.fillPoly(np.zeros((MAP, MAP), np.float32), [rng.integers(-30, MAP + 30, (4, 2))], 1)
        light *= 1 - rng.uniform(0.2, 0.65) * cv2.GaussianBlur(shadow, (0, 0), log_uniform(rng, 0.4, 5))
    return shaded(picture, light)


def _with_glare(picture: np.ndarray, rng: Rng, card_length: float, near: np.ndarray) -> np.ndarray:
    height, width = picture.shape[:2]
    x, y = near + rng.normal(0, 0.3 * card_length, 2)
    down, across = np.mgrid[0 : height : MAP * 1j, 0 : width : MAP * 1j]
    reach = card_length * log_uniform(rng, 0.08, 0.9) * rng.uniform(0.6, 1.6, 2)
    strength = rng.uniform(0.3, 1.1) if reach.mean() < 0.2 * card_length else rng.uniform(0.2, 0.75)
    veil = strength * np.exp(-(((across - x) / reach[0]) ** 2) - ((down - y) / reach[1]) ** 2)
    return cv2.bitwise_not(shaded(cv2.bitwise_not(picture), 1 - veil))


def _blurred(picture: np.ndarray, rng: Rng, card_length: float) -> np.ndarray:
    style = rng.random()
    if style < 0.12:
        reach = min(7.0, max(1.2, card_length * rng.uniform(0.004, 0.018)))
        streak = np.zeros((2 * int(reach) + 3,) * 2, np.float32)
        turn, middle = rng.uniform(0, np.pi), len(streak) // 2
        for step in np.linspace(-reach, reach, 15):
            streak[round(middle + step * np.sin(turn)), round(middle + step * np.cos(turn))] += 1 / 15
        return cv2.filter2D(picture, -1, streak)
    if style < 0.3:
        return picture
    return cv2.GaussianBlur(picture, (0, 0), log_uniform(rng, 0.4, max(0.8, card_length * 0.011)))


def _exposed(picture: np.ndarray, rng: Rng) -> np.ndarray:
    style = rng.random()
    gain = (
        log_uniform(rng, 0.22, 0.7)
        if style < 0.22
        else rng.uniform(0.7, 1.1)
        if style < 0.88
        else rng.uniform(1.1, 1.6)
    )
    cast = np.exp(
        rng.normal(0, 0.2 if rng.random() < 0.2 else 0.05, 3) + rng.normal(0, 0.07) * np.array([-1, 0, 1])
    )
    haze = rng.uniform(0, 0.25) if rng.random() < 0.35 else 0
    levels = haze + (1 - haze) * np.linspace(0, 1, 256)[:, None] ** log_uniform(rng, 0.7, 1.45)
    curve = np.clip(levels * gain * cast / cast.mean() * 255, 0, 255).astype(np.uint8)
    saturation = rng.uniform(0.55, 1.3) if rng.random() < 0.97 else 0
    picture = cv2.transform(
        picture, saturation * np.eye(3) + (1 - saturation) * np.array([[0.11, 0.59, 0.3]])
    )
    return cv2.LUT(picture, curve[None])


def _grainy(picture: np.ndarray, rng: Rng) -> np.ndarray:
    height, width = picture.shape[:2]
    x, y = rng.integers(64, size=2)
    grain = _grain(width, height)[y : y + height, x : x + width]
    amount = log_uniform(rng, 1, 8) / 32
    return cv2.addWeighted(picture, 1, grain, amount, -128 * amount)


@cache
def _grain(width: int, height: int) -> np.ndarray:
    rng, size = np.random.default_rng(0), (height + 64, width + 64)
    noise = rng.normal(0, 27, (*size, 1)) + rng.normal(0, 17, (*size, 3))
    return np.clip(128 + noise, 0, 255).astype(np.uint8)
