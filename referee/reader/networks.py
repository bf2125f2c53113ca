"""Opens the shipped networks, and the manifest that holds their checksums and thresholds."""

import hashlib
from functools import cache
from importlib import resources

import msgspec
import numpy as np

from referee.errors import RefereeError
from referee.inference import Session, open_session, session_options
from referee.messages.phrase import Phrase
from referee.reader.crops import CORNER_SIZE, FACE_SIZE, INDEX_HEIGHT, INDEX_WIDTH
from referee.reader.exposure import crop_input

CROP_SHAPES = {
    "index": (INDEX_HEIGHT, INDEX_WIDTH),
    "face": (FACE_SIZE, FACE_SIZE),
    "numeral": (FACE_SIZE, FACE_SIZE),
    "aligner": (CORNER_SIZE, CORNER_SIZE),
}
NAMES = ("finder", *CROP_SHAPES)
_BATCH = 16  # bounds the memory that a table full of cards takes


class Thresholds(msgspec.Struct, frozen=True):
    least_heat: float  # of a keypoint
    plain_heat: float  # of a middle that is a card, whatever its crop shows
    plain_crop: float  # a crop that is read this surely is not cut again
    read_index: float  # an index that is read less surely goes to the aligner
    sharpness: dict[str, float]  # how much more a crop's agreeing reads are worth than their mean
    faint_ink: float  # ink that differs less from its paper may be showing through
    crop_error: float  # the least chance that a crop is misread, however sure its network is
    court_error: float  # the chance that a court picture is taken for each of the other two
    sure: float  # a card is named from this confidence
    likely_back: float  # a back is kept from this chance, however faintly it was found
    promising: float  # a card gets a second look from this confidence
    beyond_doubt: float  # up to this one
    look_weight: float  # of each of the two looks, when they are pooled
    look_error: float  # the least chance that a look leaves to any rank


class Manifest(msgspec.Struct, frozen=True):
    sha256: dict[str, str]
    thresholds: Thresholds


@cache
def manifest() -> Manifest:
    try:
        return msgspec.json.decode(_shipped("manifest.json"), type=Manifest)
    except msgspec.DecodeError:
        raise RefereeError(Phrase("files.model.damaged", file="manifest.json")) from None


def thresholds() -> Thresholds:
    return manifest().thresholds


def check_models() -> None:
    """Raises RefereeError for a file that is missing or damaged."""
    for name in NAMES:
        if hashlib.sha256(_shipped(f"{name}.onnx")).hexdigest() != manifest().sha256.get(name):
            raise RefereeError(Phrase("files.model.damaged", file=f"{name}.onnx"))


def warm_up(deck: str) -> None:
    """Opens the networks that read this deck's crops, and runs each once."""
    for name in ("numeral",) if deck == "printed" else ("face", "index", "aligner"):
        run_on_crops(name, [np.zeros((*CROP_SHAPES[name], 3), np.uint8)])


def run_finder(planes: np.ndarray) -> np.ndarray:
    return np.asarray(_session("finder").run(None, {"pictures": planes[None]})[0][0])


def run_on_crops(name: str, crops: list[np.ndarray]) -> np.ndarray:
    batches = (crop_input(crops[first : first + _BATCH]) for first in range(0, len(crops), _BATCH))
    return np.concatenate([_session(name).run(["logits"], {"pictures": batch})[0] for batch in batches])


def classify(name: str, crops: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """For each crop, a row of class probabilities and the logit of its being mirrored."""
    logits = run_on_crops(name, crops)
    odds = np.exp(logits[:, :-1] - logits[:, :-1].max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True), logits[:, -1]


@cache
def _session(name: str) -> Session:
    return open_session(_shipped(f"{name}.onnx"), session_options())


def _shipped(file: str) -> bytes:
    try:
        return (resources.files("referee.models") / file).read_bytes()
    except (OSError, ModuleNotFoundError):
        raise RefereeError(Phrase("files.model.missing", file=file)) from None
