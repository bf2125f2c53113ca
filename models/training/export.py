"""Writes the newest weights to models/shipped as ONNX: `python -m models.training.export`."""

import hashlib
import io
import json
import warnings

import numpy as np
import onnx
import torch

from models.training.networks import BUILDERS
from models.training.weights import SHIPPED, newest_weights
from referee.reader.networks import CROP_SHAPES

SIZES = {"finder": (64, 64), **CROP_SHAPES}
OPSET, IR_VERSION = 17, 8  # what our oldest onnxruntime reads


def exported(name: str) -> bytes:
    """Nothing is folded, so that training can go on from the file. onnxruntime folds as it loads."""
    network = BUILDERS[name]().eval()
    network.load_state_dict(newest_weights(name), strict=False)
    output = "cells" if name == "finder" else "logits"
    free = {2: "height", 3: "width"} if name == "finder" else {0: "crops"}
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the newer exporter renames and folds the weights
        torch.onnx.export(
            network,
            (torch.zeros(1, 3, *SIZES[name]),),
            file,  # type: ignore[arg-type, unused-ignore]
            input_names=["pictures"],
            output_names=[output],
            dynamic_axes={"pictures": free, output: {axis: f"{output}_{axis}" for axis in free}},
            do_constant_folding=False,
            opset_version=OPSET,
            dynamo=False,
        )
    model = onnx.load_from_string(file.getvalue())
    model.ir_version = IR_VERSION
    _halve_kernels(model.graph)
    return bytes(model.SerializeToString())


def _halve_kernels(graph: onnx.GraphProto) -> None:
    for stored in graph.initializer:
        if stored.name.endswith("kernel"):
            name, values = stored.name, onnx.numpy_helper.to_array(stored)
            stored.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            graph.node.insert(
                0, onnx.helper.make_node("Cast", [f"{name}.half"], [name], to=onnx.TensorProto.FLOAT)
            )


def main() -> None:
    files = {name: exported(name) for name in BUILDERS}
    for name, data in files.items():
        (SHIPPED / f"{name}.onnx").write_bytes(data)
        print(f"{name}.onnx: {len(data) / 1e6:.2f} MB")
    checksums = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    manifest = SHIPPED / "manifest.json"  # its thresholds are chosen by measuring, and stay
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"sha256": checksums}, indent=2) + "\n")


if __name__ == "__main__":
    main()
