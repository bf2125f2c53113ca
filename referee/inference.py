"""onnxruntime, with its telemetry off. The card reader and the speech model get it only from here."""

import os
from typing import TypeAlias

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read when onnxruntime is imported

import onnxruntime

Session: TypeAlias = onnxruntime.InferenceSession


def session_options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    # One thread: idle ones would spin, and reading cards and listening each need a core.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every size of input
    options.log_severity_level = 3
    return options


def open_session(model: bytes | str, options: onnxruntime.SessionOptions) -> Session:
    return Session(model, options, ["CPUExecutionProvider"])
