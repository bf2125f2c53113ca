"""What ships with the networks: their checksums, and the thresholds that were chosen for them."""

import hashlib
from functools import cache
from importlib import resources

import msgspec

from referee.errors import RefereeError

NAMES = ("finder", "index", "face", "numeral")


class Thresholds(msgspec.Struct, frozen=True):
    least_heat: float  # of a keypoint
    plain_heat: float  # of a middle that is a card, whatever its crop shows
    plain_crop: float  # a crop that is read this surely is not cut again
    sharpness: dict[str, float]  # how much more a crop's agreeing reads are worth than their mean
    faint_ink: float  # ink that differs less from its paper may be showing through
    crop_error: float  # the least chance that a crop is misread, however sure its network is
    court_error: float  # the chance that a court picture is taken for each of the other two
    sure: float  # a card is named from this confidence
    beyond_doubt: float  # below this, a card gets a second look
    look_weight: float  # of each of the two looks, when they are pooled
    look_error: float  # the least chance that a look leaves to any rank


class Manifest(msgspec.Struct, frozen=True):
    version: int
    sha256: dict[str, str]
    thresholds: Thresholds


@cache
def manifest() -> Manifest:
    try:
        return msgspec.json.decode(_shipped("manifest.json"), type=Manifest)
    except msgspec.DecodeError:
        raise _broken("manifest.json", "damaged") from None


def thresholds() -> Thresholds:
    return manifest().thresholds


def model_bytes(name: str) -> bytes:
    """Raises RefereeError for a file that is missing or damaged."""
    data = _shipped(f"{name}.onnx")
    if hashlib.sha256(data).hexdigest() != manifest().sha256.get(name):
        raise _broken(f"{name}.onnx", "damaged")
    return data


def _shipped(file: str) -> bytes:
    try:
        return (resources.files("referee.models") / file).read_bytes()
    except (OSError, ModuleNotFoundError):
        raise _broken(file, "missing") from None


def _broken(file: str, how: str) -> RefereeError:
    return RefereeError(f"The card reader's model file {file} is {how}. Install referee again to restore it.")
