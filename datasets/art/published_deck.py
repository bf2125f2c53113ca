"""Downloaded decks: whole, and taken apart for their pips, glyphs and pictures."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from datasets.art.card_art import Patch
from datasets.art.paint import trimmed
from datasets.assets.sources import FOUR_INDEX_DECKS

WIDTH, HEIGHT = 250, 350
FRENCH = {"A": "1", "J": "V", "Q": "D", "K": "R"}
GERMAN = {"J": "B", "Q": "D"}
DUTCH = {"J": "B", "Q": "V", "K": "H"}
LETTERS = {"ancient_french": FRENCH, "berlin": GERMAN, "rheinland": GERMAN}


@cache
def picture(deck: Path, name: str) -> np.ndarray | None:
    file = deck / f"{name}.png"
    if not file.exists():
        return None
    return cv2.resize(np.asarray(cv2.imread(str(file))), (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)


def face(deck: Path, rank: str, suit: int) -> np.ndarray:
    found = picture(deck, f"{rank}-{suit}")
    if found is None:
        raise FileNotFoundError(f"{deck} has no {rank}-{suit}.png")
    return found


def letter(deck: Path, rank: str) -> str:
    return LETTERS.get(deck.name, {}).get(rank, rank)


@cache
def index_box(deck: Path) -> Patch:
    """The top-left glyph, measured on a black 3, where nothing else is near it."""
    _, _, stats, centres = _blots(face(deck, "3", 3))
    plausible = [
        i for i in range(1, len(stats)) if 15 < stats[i, 3] < HEIGHT / 3 and 8 < stats[i, 2] < WIDTH / 3
    ]
    x, y, width, height, _ = stats[min(plausible, key=lambda i: centres[i].sum())].tolist()
    return (x + width / 2) / WIDTH, (y + height / 2) / HEIGHT, width / WIDTH, height / HEIGHT


def indices(deck: Path) -> tuple[Patch, ...]:
    return corner_patches(index_box(deck), deck.name in FOUR_INDEX_DECKS)


def corner_patches(top_left: Patch, all_four: bool) -> tuple[Patch, ...]:
    x, y, width, height = top_left
    places = [(x, y), (1 - x, 1 - y), (1 - x, y), (x, 1 - y)]
    return tuple((*place, width, height) for place in places[: 4 if all_four else 2])


@cache
def pip(deck: Path, suit: int) -> np.ndarray:
    """The middle pip of the 3."""
    card = face(deck, "3", suit)
    _, labels, stats, centres = _blots(card)
    large = [i for i in range(1, len(stats)) if stats[i, 4] > 200 and stats[i, 3] < HEIGHT / 2]
    middle = min(large, key=lambda i: np.abs(centres[i] - (WIDTH / 2, HEIGHT / 2)).sum())
    return trimmed(cv2.GaussianBlur((labels == middle).astype(np.uint8) * 255, (3, 3), 0))


@cache
def glyph(deck: Path, rank: str) -> np.ndarray | None:
    """The corner glyph of a spade, or None where it touches other print."""
    card = face(deck, rank, 3)
    x, y, width, height = np.multiply(index_box(deck), (WIDTH, HEIGHT, WIDTH, HEIGHT))
    _, labels, stats, centres = _blots(card)
    near = [
        i
        for i in range(1, len(stats))
        if abs(centres[i, 0] - x) < 0.8 * width + 3
        and abs(centres[i, 1] - y) < 0.3 * height
        and 0.8 * height < stats[i, 3] < 1.3 * height
    ]
    if len(near) != (2 if rank == "10" else 1):
        return None
    around = cv2.dilate(np.isin(labels, near).astype(np.uint8), np.ones((3, 3), np.uint8))
    ink = np.clip((225 - card[..., 1].astype(np.float32)) * 1.6, 0, 255).astype(np.uint8)
    found = trimmed(ink * around)
    return found if found.shape[1] < 1.4 * found.shape[0] else None


@cache
def figure(deck: Path, rank: str, suit: int) -> np.ndarray:
    """The picture of a court card or joker, without the indices that would give its rank away."""
    card = face(deck, rank, suit).copy()
    paper = np.percentile(card.reshape(-1, 3), 90, axis=0)
    x, y, width, height = index_box(deck)
    reach_x, reach_y = round((x + 0.7 * width) * WIDTH), round((y + 0.65 * height) * HEIGHT)
    for view in (card, card[::-1, ::-1]):
        view[:reach_y, :reach_x] = paper
    left = min(max(reach_x, 40), 56)
    inside = card[round(0.8 * left) : -round(0.8 * left), left:-left]
    return np.clip(inside * (255 / paper), 0, 255).astype(np.uint8)


def _blots(card: np.ndarray) -> tuple[int, np.ndarray, np.ndarray, np.ndarray]:
    return cv2.connectedComponentsWithStats((card[..., 1] < 140).astype(np.uint8))
