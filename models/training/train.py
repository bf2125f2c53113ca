"""Trains one network on one core: `python -m models.training.train NETWORK --minutes N`.

A run that was stopped goes on from its checkpoint. Otherwise it starts from the last finished run, or
failing that from the shipped weights.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import cv2
import numpy as np
import torch
from torch import nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from datasets.art.paint import Rng
from datasets.scenes import store
from datasets.scenes.scene import LabelledScene
from models.training import aligner_task, crop_tasks, finder_task
from models.training.muon import Muon
from models.training.networks import BUILDERS
from models.training.weights import checkpoint_file, newest_weights

SAVE_EVERY_S = 60
WARM_UP_STEPS = 100
DECAY_SHARE = 0.7  # the learning rate falls to nothing over this last part of a run
AVERAGE_EVERY = 8
SHARDS_AT_ONCE = 24  # a shard may hold one kind of scene only, so many are shuffled together
# For each network: what makes its batches, and what scores its answers.
TASKS: dict[str, tuple[Callable[..., Iterator[Any]], Callable[..., dict[str, torch.Tensor]]]] = {
    "finder": (finder_task.batches, finder_task.losses),
    "index": (partial(crop_tasks.batches, crop_tasks.index_examples), crop_tasks.losses),
    "face": (partial(crop_tasks.batches, crop_tasks.face_examples), crop_tasks.losses),
    "numeral": (partial(crop_tasks.batches, crop_tasks.numeral_examples), crop_tasks.numeral_losses),
    "aligner": (aligner_task.batches, aligner_task.losses),
}


def endless_scenes(rng: Rng) -> Iterator[LabelledScene]:
    """The least used shards come first, so that scenes drawn during a run are taken up at once."""
    used = Counter[str]()
    while True:
        shards = sorted(store.shards(), key=lambda shard: min(used[shard.name], 1) + rng.random())
        del shards[SHARDS_AT_ONCE:]
        if not shards:
            raise SystemExit("There are no scenes: run `python -m datasets.scenes.store 60000`.")
        used.update(shard.name for shard in shards)
        scenes = [scene for shard in shards for scene in store.load(shard)]
        yield from (scenes[i] for i in rng.permutation(len(scenes)))


def optimisers_for(network: nn.Module, precision: torch.dtype) -> list[torch.optim.Optimizer]:
    named = dict(network.named_parameters())
    kernels = [value for name, value in named.items() if name.endswith("kernel")]
    others = [value for name, value in named.items() if not name.endswith("kernel")]
    return [Muon(kernels, precision), torch.optim.AdamW(others, weight_decay=0.0, fused=True)]


def train(name: str, minutes: float, rate: float, start: str | None) -> None:
    """`start` names the network whose weights a new run starts from. None is random weights."""
    network, file = BUILDERS[name](), checkpoint_file(name)
    saved: dict[str, Any] = torch.load(file) if file.exists() else {}
    resumed = bool(saved) and not saved["finished"]
    if resumed:
        network.load_state_dict(saved["network"])
    elif start:
        network.load_state_dict(newest_weights(start), strict=False)
    fast = torch.cpu.get_capabilities().get("avx512_bf16", False)
    optimisers = optimisers_for(network, torch.bfloat16 if fast else torch.float32)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.95), use_buffers=True)
    steps, started = saved.get("steps", 0), time.process_time() - (saved["seconds"] if resumed else 0)
    rng = np.random.default_rng(steps)
    batches, losses_of = TASKS[name]
    recent, last_save = list[dict[str, float]](), time.process_time()
    for step, (pictures, targets) in enumerate(batches(endless_scenes(rng), rng), 1):
        seconds = time.process_time() - started
        left = max(0.0, 1 - seconds / 60 / minutes)
        with torch.autocast("cpu", dtype=torch.bfloat16, enabled=fast):
            answer = network(pictures.contiguous(memory_format=torch.channels_last))
        losses = losses_of(answer, targets)
        torch.stack(list(losses.values())).sum().backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(step / WARM_UP_STEPS, left / DECAY_SHARE, 1)
            optimiser.step()
            optimiser.zero_grad()
        if step % AVERAGE_EVERY == 1:
            average.update_parameters(network)
        recent.append({part: loss.item() for part, loss in losses.items()})
        if not left or time.process_time() - last_save > SAVE_EVERY_S:
            weights = {"network": network.state_dict(), "average": average.module.state_dict()}
            file.parent.mkdir(parents=True, exist_ok=True)
            torch.save(
                {**weights, "steps": steps + step, "seconds": seconds, "finished": not left}, f"{file}.part"
            )
            file.with_suffix(".pt.part").replace(file)
            means = " ".join(f"{part} {np.mean([r[part] for r in recent]):.4f}" for part in losses)
            print(f"{name} {seconds / 60:.1f} min, step {steps + step}: {means}", flush=True)
            recent, last_save = [], time.process_time()
        if not left:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=BUILDERS)
    parser.add_argument("--minutes", type=float, default=30, help="of processor time")
    parser.add_argument("--rate", type=float, default=0.004, help="the highest learning rate")
    parser.add_argument("--start", choices=[*BUILDERS, "random"], help="other weights to start from")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    cv2.setNumThreads(1)
    train(
        args.network, args.minutes, args.rate, None if args.start == "random" else args.start or args.network
    )


if __name__ == "__main__":
    main()
