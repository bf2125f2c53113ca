"""Turns published decks into folders of same-sized pictures named RANK-SUIT.png."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from datasets.art.card_art import rounded_mask
from referee.ranks import STANDARD

WIDTH, HEIGHT = 300, 420
SUIT_LETTERS = "CDHS"
Cards = Iterator[tuple[str, np.ndarray]]


def from_sheet(svg: Path) -> Cards:
    sheet = _drawn(svg, 13 * WIDTH, 5 * HEIGHT)

    def cell(column: int, row: int) -> np.ndarray:
        return sheet[row * HEIGHT : (row + 1) * HEIGHT, column * WIDTH : (column + 1) * WIDTH]

    for suit in range(4):
        for column, rank in enumerate(STANDARD[:13]):
            yield f"{rank}-{suit}", cell(column, suit)
    yield from (("JOKER-0", cell(0, 4)), ("JOKER-1", cell(1, 4)), ("back", cell(2, 4)))


def from_files(folder: Path) -> Cards:
    """Reads files named like 10C.svg, TC.svg or QS.jpg."""
    for file in sorted(folder.iterdir()):
        rank, suit = file.stem[:-1].replace("T", "10"), SUIT_LETTERS.find(file.stem[-1])
        if rank in STANDARD and suit >= 0:
            picture = _drawn(file, WIDTH, HEIGHT) if file.suffix == ".svg" else _whitened(file)
            yield f"{rank}-{suit}", picture


def save(cards: Cards, folder: Path) -> None:
    if folder.exists():
        return
    pictures = dict(cards)
    folder.mkdir(parents=True)
    for name, picture in pictures.items():
        cv2.imwrite(str(folder / f"{name}.png"), _with_paper_margin(picture))


def _with_paper_margin(picture: np.ndarray) -> np.ndarray:
    """Decks drawn for a screen have a border line and next to no margin, unlike paper cards."""
    paper = np.median(picture[5:9, 60:-60].reshape(-1, 3), axis=0).tolist()
    inside = picture[3:-3, 3:-3].copy()
    inside[rounded_mask(WIDTH - 6, HEIGHT - 6, 22) < 255] = paper
    padded = cv2.copyMakeBorder(inside, 9, 9, 7, 7, cv2.BORDER_CONSTANT, value=paper)
    return cv2.resize(padded, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)


def _drawn(svg: Path, width: int, height: int) -> np.ndarray:
    command = ["rsvg-convert", "-b", "white", "-w", str(width), "-h", str(height), str(svg)]
    png = subprocess.run(command, check=True, capture_output=True).stdout
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))


def _whitened(photo: Path) -> np.ndarray:
    """Takes the photographer's lamp out, so that scenes can add their own."""
    picture = cv2.resize(np.asarray(cv2.imread(str(photo))), (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    paper = np.percentile(picture.reshape(-1, 3), 85, axis=0)
    return np.clip(picture * (245 / paper), 0, 255).astype(np.uint8)
