"""The speech model's files: where they are kept, fetching them, and checking them against their pins."""

import hashlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from referee.errors import RefereeError
from referee.messages.phrase import Phrase
from referee.storage import data_folder, replacing

FOLDER_VARIABLE = "REFEREE_SPEECH_MODEL"
REPOSITORY = "onnx-community/moonshine-base-ONNX"
REVISION = "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad"
_PATIENCE = 30  # seconds of silence from the hub
_BLOCK = 1 << 18


class Pin(NamedTuple):
    name: str
    size: int
    sha256: str


VOCABULARY, ENCODER, DECODER = PINS = (
    Pin("tokenizer.json", 3_761_754, "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f"),
    Pin(
        "onnx/encoder_model_quantized.onnx",
        20_513_063,
        "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751",
    ),
    Pin(
        "onnx/decoder_model_merged_quantized.onnx",
        42_498_870,
        "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
    ),
)
MEGABYTES = round(sum(pin.size for pin in PINS) / 1e6)


def named_folder() -> Path | None:
    """The user's own copy, which is only ever read."""
    return Path(named) if (named := os.environ.get(FOLDER_VARIABLE)) else None


def model_folder() -> Path:
    return named_folder() or data_folder() / "speech-model"


def needs_fetching() -> bool:
    return not named_folder() and not all((model_folder() / pin.name).is_file() for pin in PINS)


def verified(pin: Pin) -> Path:
    """Raises RefereeError unless the file is the pinned one."""
    path = model_folder() / pin.name
    try:
        content = path.read_bytes()
    except OSError as error:
        raise RefereeError(Phrase("hearing.model.unreadable", file=path, cause=error.strerror)) from error
    if hashlib.sha256(content).hexdigest() != pin.sha256:
        raise RefereeError(Phrase("hearing.model.damaged", file=path))
    return path


def fetch(progress: Callable[[float], object] = lambda _: None) -> None:
    """Gets the files that are missing, and tells `progress` the share done. Raises RefereeError."""
    missing = [pin for pin in PINS if not (model_folder() / pin.name).is_file()]
    done, total = 0, sum(pin.size for pin in missing)
    for pin in missing:
        digest = hashlib.sha256()
        with replacing(model_folder() / pin.name) as spare, spare.open("wb") as file:
            for block in _download(pin):
                file.write(block)
                digest.update(block)
                done += len(block)
                progress(min(done / total, 1))
            if digest.hexdigest() != pin.sha256:
                raise RefereeError(Phrase("hearing.model.not_as_pinned"))


def _download(pin: Pin) -> Iterator[bytes]:
    import ssl
    from http.client import HTTPException
    from urllib.request import urlopen

    import truststore  # python.org's Python for the Mac comes with no certificates of its own

    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    address = f"{hub}/{REPOSITORY}/resolve/{REVISION}/{pin.name}"
    try:
        with urlopen(
            address, timeout=_PATIENCE, context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        ) as reply:
            left = pin.size
            while block := reply.read(min(_BLOCK, left)):
                left -= len(block)
                yield block
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", error)
        cause = getattr(cause, "strerror", None) or cause
        raise RefereeError(Phrase("hearing.model.not_fetched", cause=cause)) from error
