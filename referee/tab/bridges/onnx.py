"""`onnxruntime`, for networks with one input, and their first output. `static/onnx.js` is the other half."""

from types import SimpleNamespace

import _onnx
import numpy as np

SessionOptions = SimpleNamespace


class InferenceSession:
    def __init__(self, model: bytes, *_: object) -> None:
        content = np.frombuffer(model, np.uint8)
        self._session = _onnx.open(id(content))

    def run(self, _: object, inputs: dict[str, np.ndarray]) -> list[np.ndarray]:
        (given,) = (np.ascontiguousarray(each, np.float32) for each in inputs.values())
        answer = np.empty(tuple(_onnx.run(self._session, id(given))), np.float32)
        _onnx.take(id(answer))
        return [answer]
