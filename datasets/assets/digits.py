"""Turns hand-written digits into one picture for each digit: a column of 28 by 28 samples."""

import json
from pathlib import Path

import cv2
import numpy as np

HELD_OUT = 100  # samples of each digit


def save(source: Path, training: Path, held_out: Path) -> None:
    for digit in range(10):
        samples = np.array(json.loads((source / f"{digit}.json").read_text())["data"]).reshape(-1, 28, 28)
        for folder, part in ((training, samples[HELD_OUT:]), (held_out, samples[:HELD_OUT])):
            folder.mkdir(parents=True, exist_ok=True)
            cv2.imwrite(str(folder / f"{digit}.png"), (255 * part.reshape(-1, 28)).astype(np.uint8))
