"""YOLO11n, untrained, as the yardstick for reading speed. None of it is kept in the repository."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmark.figure import Skipped
from tests.support.shared import REPOSITORY

EXPORTED = REPOSITORY / "build" / "yolo11n.onnx"
# Installed without their dependencies, or pip would fetch gigabytes of CUDA. Export needs only these.
_PACKAGES = "ultralytics torchvision pyyaml requests urllib3 certifi idna charset-normalizer"
_EXPORT = (
    "import ultralytics; ultralytics.YOLO('yolo11n.yaml').export(format='onnx', imgsz=640, simplify=False)"
)


def yolo11n() -> Path:
    """Export it once, from a folder that is thrown away, with the torch of the `train` extra."""
    if EXPORTED.exists():
        return EXPORTED
    if not (importlib.util.find_spec("torch") and importlib.util.find_spec("onnx")):
        raise Skipped("exporting YOLO11n needs the `train` extra, once")
    with tempfile.TemporaryDirectory() as folder:
        pip = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "--quiet",
            "--no-deps",
            "--no-compile",
            "--target",
            folder,
        ]
        offline = {"YOLO_CONFIG_DIR": folder, "YOLO_OFFLINE": "true", "YOLO_AUTOINSTALL": "false"}
        for command in [*pip, *_PACKAGES.split()], [sys.executable, "-c", _EXPORT]:
            done = subprocess.run(
                command, cwd=folder, env=os.environ | offline, capture_output=True, text=True
            )
            assert done.returncode == 0, done.stderr
        EXPORTED.parent.mkdir(exist_ok=True)
        shutil.move(Path(folder, EXPORTED.name), EXPORTED)
    return EXPORTED
