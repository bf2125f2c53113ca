"""Opens the shipped networks, after checking them against their manifest."""

import hashlib
import json
import os
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

import numpy as np

from referee.errors import RefereeError
from referee.reader.exposure import crop_input

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read when onnxruntime is imported

import onnxruntime

NAMES = ("finder", "index", "face", "numeral")
_BATCH = 16  # bounds the memory that a table full of cards takes


@dataclass(frozen=True)
class CropAnswers:
    chances: np.ndarray  # one row of class probabilities a crop
    mirror_logits: np.ndarray


def check_models() -> None:
    """Raises RefereeError for a file that is missing or damaged."""
    for name in NAMES:
        _model_bytes(name)


def checksum(name: str) -> str:
    return str(manifest()["sha256"][name])


@cache
def manifest() -> dict[str, Any]:
    try:
        found = json.loads(_shipped("manifest.json"))
        if set(found["sha256"]) == set(NAMES):
            return dict(found)
    except (ValueError, KeyError, TypeError):
        pass
    raise _broken("manifest.json", "damaged")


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
    return onnxruntime.InferenceSession(_model_bytes(name), options, ["CPUExecutionProvider"])


def _model_bytes(name: str) -> bytes:
    data = _shipped(f"{name}.onnx")
    if hashlib.sha256(data).hexdigest() != checksum(name):
        raise _broken(f"{name}.onnx", "damaged")
    return data


def _shipped(file: str) -> bytes:
    try:
        return (resources.files("referee.models") / file).read_bytes()
    except (OSError, ModuleNotFoundError):
        raise _broken(file, "missing") from None


def _broken(file: str, how: str) -> RefereeError:
    return RefereeError(f"The card reader's model file {file} is {how}. Install referee again to restore it.")
