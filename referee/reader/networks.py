"""Opens the shipped networks, after checking them against their manifest."""

import os
from dataclasses import dataclass
from functools import cache

import numpy as np

from referee.reader.exposure import crop_input
from referee.reader.manifest import NAMES as NAMES
from referee.reader.manifest import manifest, model_bytes

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read when onnxruntime is imported

import onnxruntime

_BATCH = 16  # bounds the memory that a table full of cards takes


@dataclass(frozen=True)
class CropAnswers:
    chances: np.ndarray  # one row of class probabilities a crop
    mirror_logits: np.ndarray


def check_models() -> None:
    """Raises RefereeError for a file that is missing or damaged."""
    for name in NAMES:
        model_bytes(name)


def checksum(name: str) -> str:
    return manifest().sha256[name]


def run_finder(planes: np.ndarray) -> np.ndarray:
    return np.asarray(_session("finder").run(None, {"pictures": planes[None]})[0][0])


def classify(name: str, crops: list[np.ndarray]) -> CropAnswers:
    batches = (crop_input(crops[first : first + _BATCH]).copy() for first in range(0, len(crops), _BATCH))
    logits = np.concatenate([_session(name).run(["logits"], {"pictures": batch})[0] for batch in batches])
    odds = np.exp(logits[:, :-1] - logits[:, :-1].max(1, keepdims=True))
    return CropAnswers(odds / odds.sum(1, keepdims=True), logits[:, -1])


@cache
def _session(name: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # One thread: the networks are small, and idle threads would spin.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every size of region
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model_bytes(name), options, ["CPUExecutionProvider"])
