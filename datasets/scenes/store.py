"""Fills work/scenes for training: `python -m datasets.scenes.store COUNT`. It goes on where it stopped."""

import argparse
import math
import pickle
from pathlib import Path

import cv2
import numpy as np

from datasets.art.kit import ASSETS, held_out_kit, training_kit
from datasets.scenes.messy_scenes import TOP_UPS, messy_scene
from datasets.scenes.scene import LabelledScene

SCENES = ASSETS.parent / "scenes"
SHARD_SIZE = 500


def shards(held_out: bool = False) -> list[Path]:
    return sorted(_folder(held_out).glob("*.pickle"))


def load(shard: Path) -> list[LabelledScene]:
    return list(pickle.loads(shard.read_bytes()))


def fill(count: int, held_out: bool, first_shard: int, only: str | None) -> None:
    kit = held_out_kit() if held_out else training_kit()
    _folder(held_out).mkdir(parents=True, exist_ok=True)
    for number in range(first_shard, first_shard + math.ceil(count / SHARD_SIZE)):
        shard = _folder(held_out) / f"{number:04}.pickle"
        if not shard.exists():
            scenes = [
                messy_scene(np.random.default_rng([held_out, number, i]), kit, only)
                for i in range(SHARD_SIZE)
            ]
            shard.with_suffix(".part").write_bytes(pickle.dumps(scenes))
            shard.with_suffix(".part").rename(shard)


def _folder(held_out: bool) -> Path:
    return SCENES / ("held-out" if held_out else "training")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--first-shard", type=int, default=0, help="to share the work among processes")
    parser.add_argument("--only", choices=TOP_UPS, help="to top up one kind of scene")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    fill(args.count, args.held_out, args.first_shard, args.only)


if __name__ == "__main__":
    main()
