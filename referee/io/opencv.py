"""Loading OpenCV and onnxruntime, which can fail in ways that pip does not mend, and keeping them quiet."""

import os
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from referee.errors import RefereeError
from referee.messages.phrase import Phrase

_muting = threading.RLock()


def load_opencv() -> None:
    """Import OpenCV with its logs off, and on Windows onnxruntime, or raise RefereeError with the remedy."""
    try:
        import cv2
    except ImportError as error:
        raise RefereeError(_remedy(str(error))) from error
    # OpenCV may have been imported before our environment variables were set.
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)
    if sys.platform == "win32":
        os.add_dll_directory(sys.prefix)  # where msvc-runtime puts the Visual C++ runtime
        _load_onnxruntime()


def _load_onnxruntime() -> None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # it looks for the runtime in Windows' own folder alone
            from referee.inference import onnxruntime
    except ImportError as error:
        cause = " ".join(str(error).split())
        raise RefereeError(Phrase("camera.onnxruntime.windows", cause=cause)) from error
    onnxruntime.disable_telemetry_events()  # release 1.23 ignores ORT_DISABLE_TELEMETRY on Windows


@contextmanager
def muted_on_macos() -> Iterator[None]:
    """Hide what macOS prints straight to standard error. It hides every thread's output, so be brief."""
    if sys.platform != "darwin":
        yield
        return
    with _muting, open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        real = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(real, 2)
            os.close(real)


def _remedy(cause: str) -> Phrase:
    if any(library in cause for library in ("libGL", "libglib", "libgthread", "libxcb")):
        return Phrase("camera.opencv.library", library=cause.partition(":")[0])
    kind = "windows" if "DLL load failed" in cause else "broken"
    return Phrase(f"camera.opencv.{kind}", cause=" ".join(cause.split()))
