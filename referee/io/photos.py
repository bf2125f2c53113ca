"""Photos as people have them, upright and in 8-bit colour."""

import glob
import io
import os
import struct
import warnings
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from referee.errors import RefereeError, UsageError
from referee.io.depth import deep_tiff_size, to_eight_bits
from referee.messages.phrase import Phrase
from referee.storage import first_bytes, save_atomically

PhotoSource = str | os.PathLike[str] | BinaryIO | np.ndarray

MOST_PIXELS = 210_000_000  # of a JPEG or HEIC, as the largest phone cameras take them
MOST_OTHER_PIXELS = 70_000_000  # of kinds that must be held whole, at four bytes a pixel
LONGEST_SIDE = 4096  # larger photos are shrunk as they are decoded
SUFFIXES = tuple(".jpg .jpeg .jfif .png .heic .heif .webp .avif .bmp .tif .tiff .gif".split())  # noqa: SIM905
_MOST_TIFF_BYTES = 312_000_000  # 52 megapixels of 16-bit colour
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF", "GIF", "PPM")
_BEHIND_TRANSPARENCY = (128, 128, 128)  # white cards and black ink both show against it

Image.MAX_IMAGE_PIXELS = MOST_PIXELS


class _TooLarge(Exception):
    """Its argument is the limit, in pixels."""


class Photo(NamedTuple):
    image: np.ndarray  # BGR, 8 bits, upright
    scale: float = 1.0  # multiply a position in `image` by this for the upright original's pixels


def find_photos(places: Iterable[str]) -> list[str]:
    """Each pattern or folder gives way to its photos, sorted. One with none stays, for `load_photo`."""
    named = [match for place in places for match in _matches(place) or [place]]
    return [name for place in named for name in _photos_in(Path(place)) or [place]]


def load_photo(source: PhotoSource) -> Photo:
    """An array is as OpenCV gives it: BGR, BGRA or grey. Raises RefereeError if it cannot be used."""
    if isinstance(source, np.ndarray):
        return _from_array(source)
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises for a name that is too long)
            raise RefereeError(Phrase("photo.folder", name=str(path)))
        first_bytes(path)
        with path.open("rb") as file:
            return _from_file(file, str(path))
    return _from_file(io.BytesIO(_content_of(source)), Phrase("photo.unnamed"))


def save_photo(path: Path, image: np.ndarray) -> None:
    """Write a JPEG, or a PNG if the name says so."""
    kind = ".png" if path.suffix.lower() == ".png" else ".jpg"
    save_atomically(path, cv2.imencode(kind, image)[1].tobytes())


def _matches(pattern: str) -> list[str]:
    """Windows leaves `*` and `?` to the program. A bracket is part of a name there."""
    if os.path.lexists(pattern):
        return []
    return sorted(glob.glob(pattern.replace("[", "[[]")), key=str.casefold)  # noqa: PTH207


def _photos_in(folder: Path) -> list[str]:
    try:
        inside = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except OSError:
        return []
    # macOS leaves a hidden "._" file beside each photo that it copies to a memory stick.
    return [str(path) for path in inside if path.suffix.lower() in SUFFIXES and not path.name.startswith(".")]


def _content_of(file: BinaryIO) -> bytes:
    if not hasattr(file, "read") or isinstance(file, io.TextIOBase):
        raise UsageError(Phrase("photo.no_source", kind=type(file).__name__))
    try:
        return file.read()
    except (OSError, ValueError) as error:
        raise RefereeError(Phrase("photo.closed", cause=error)) from error


def _from_array(array: np.ndarray) -> Photo:
    channels = {2: 1, 3: array.shape[-1]}.get(array.ndim, 0) if array.ndim else 0
    if channels not in (1, 3, 4) or not array.size or array.dtype.kind not in "uif":
        raise UsageError(Phrase("photo.no_picture", kind=array.dtype, shape=array.shape))
    pixels = to_eight_bits(array)
    order = {1: cv2.COLOR_GRAY2RGB, 3: cv2.COLOR_BGR2RGB, 4: cv2.COLOR_BGRA2RGBA}[channels]
    return _as_photo(Image.fromarray(cv2.cvtColor(pixels, order)), max(array.shape[:2]))


def _from_file(file: BinaryIO, name: str | Phrase) -> Photo:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return _decode(file)
    except (_TooLarge, Image.DecompressionBombError) as error:
        limit = error.args[0] if isinstance(error, _TooLarge) else MOST_PIXELS
        raise RefereeError(Phrase("photo.too_large", name=name, megapixels=limit // 1_000_000)) from None
    except UnidentifiedImageError:
        raise RefereeError(Phrase("photo.not_a_photo", name=name)) from None
    except Exception as error:  # each decoder has its own way to fail
        raise RefereeError(Phrase("photo.damaged", name=name)) from error


def _decode(file: BinaryIO) -> Photo:
    deep_tiff = deep_tiff_size(file)
    file.seek(0)
    if deep_tiff:
        pixels, bytes_each = deep_tiff
        _check_size(pixels, min(MOST_OTHER_PIXELS, _MOST_TIFF_BYTES // bytes_each))
        samples = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_UNCHANGED)
        if samples is None:
            raise UnidentifiedImageError
        return _from_array(samples)
    if file.read(8)[4:] == b"ftyp":
        import pillow_heif  # slow to import, and seldom needed

        pillow_heif.register_heif_opener()
    Image.init()  # Pillow opens many more formats than ours, some by running other programs
    with Image.open(file, formats=[name for name in _FORMATS if name in Image.OPEN]) as picture:
        from_a_phone = picture.format in ("JPEG", "MPO", "HEIF") and not picture.info.get("progressive")
        _check_size(picture.width * picture.height, MOST_PIXELS if from_a_phone else MOST_OTHER_PIXELS)
        longest = max(picture.size)
        factor = -(-longest // LONGEST_SIDE)
        if factor > 1 and picture.format in ("JPEG", "MPO"):  # these can skip detail instead of decoding it
            picture.draft("RGB", (max(1, picture.width // factor), max(1, picture.height // factor)))
        picture.load()
        if picture.mode.startswith(("I", "F")):  # deep grey, which `convert` would clip
            grey = Image.fromarray(to_eight_bits(np.asarray(picture)))
            grey.info = picture.info
            return _as_photo(grey, longest)
        return _as_photo(picture, longest)


def _check_size(pixels: int, limit: int) -> None:
    if pixels > limit:
        raise _TooLarge(limit)


def _as_photo(picture: Image.Image, longest: int) -> Photo:
    """Converts and shrinks a band at a time, so that a large picture is never copied whole."""
    factor = -(-max(picture.size) // LONGEST_SIDE)
    small = Image.new("RGB", (-(-picture.width // factor), -(-picture.height // factor)))
    rows = 256 * factor
    for top in range(0, picture.height, rows):
        band = picture.crop((0, top, picture.width, min(top + rows, picture.height)))
        small.paste(_in_colour(band).reduce(factor), (0, top // factor))
    small.info = picture.info
    picture.close()
    with suppress(SyntaxError, ValueError, TypeError, struct.error):  # damaged EXIF harms no pixel
        ImageOps.exif_transpose(small, in_place=True)
    return Photo(cv2.cvtColor(np.asarray(small), cv2.COLOR_RGB2BGR), longest / max(small.size))


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.has_transparency_data:
        see_through = picture.convert("RGBA")
        picture = Image.new("RGB", picture.size, _BEHIND_TRANSPARENCY)
        picture.paste(see_through, mask=see_through)
    return picture if picture.mode == "RGB" else picture.convert("RGB")
