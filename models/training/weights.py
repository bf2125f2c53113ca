"""Where weights are kept: checkpoints under work/, and the shipped ONNX files, which hold them by name."""

from pathlib import Path

import onnx
import torch

from datasets.art.kit import ASSETS

SHIPPED = Path(__file__).parent.parent / "shipped"


def checkpoint_file(name: str) -> Path:
    return ASSETS.parent / "checkpoints" / f"{name}.pt"


def newest_weights(name: str) -> dict[str, torch.Tensor]:
    if checkpoint_file(name).exists():
        return dict(torch.load(checkpoint_file(name))["average"])
    stored = onnx.load(SHIPPED / f"{name}.onnx").graph.initializer
    return {
        item.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(item)).float()
        for item in stored
    }
