"""Photos as people have them, upright and in 8-bit colour."""

import struct
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from referee.errors import RefereeError
from referee.io.files import first_bytes
from referee.storage import save_atomically

MOST_PIXELS = 210_000_000
LONGEST_SIDE = 4096  # larger photos are shrunk as they are decoded
SUFFIXES = (
    ".jpg",
    ".jpeg",
    ".jfif",
    ".png",
    ".heic",
    ".heif",
    ".webp",
    ".avif",
    ".bmp",
    ".tif",
    ".tiff",
    ".gif",
)
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "BMP", "TIFF", "GIF", "PPM")
_BEHIND_TRANSPARENCY = (128, 128, 128)  # white cards and black ink both show against it

Image.MAX_IMAGE_PIXELS = MOST_PIXELS


@dataclass(frozen=True)
class Photo:
    image: np.ndarray  # BGR, 8 bits, upright
    scale: float = 1.0  # multiply a position in `image` by this for the upright original's pixels


def find_photos(places: Iterable[str]) -> list[str]:
    """The names as given, with each folder replaced by the photos in it, sorted.

    A folder without photos stays in the list, so that `load_photo` reports it in its turn.
    """
    return [name for place in places for name in _photos_in(Path(place)) or [place]]


def load_photo(path: Path | str) -> Photo:
    """Raises RefereeError if the file is missing, damaged, too large or not a photo."""
    path = Path(path)
    if _is_folder(path):
        raise RefereeError(
            f"There are no photos in the folder {path}. Name one with JPEG, HEIC or PNG files."
        )
    if first_bytes(path)[4:8] == b"ftyp":
        import pillow_heif  # slow to import, and seldom needed

        pillow_heif.register_heif_opener()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            with Image.open(path, formats=_available_formats()) as picture:
                return _decode(picture)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        limit = f"{MOST_PIXELS // 1_000_000} megapixels"
        raise RefereeError(f"{path} is too large: the limit is {limit}. Save it at a smaller size.") from None
    except UnidentifiedImageError:
        remedy = "Name a JPEG, HEIC, PNG or WebP file, or use `referee replay` for a video."
        raise RefereeError(f"{path} is not a photo. {remedy}") from None
    except Exception as error:  # each decoder has its own way to fail
        raise RefereeError(f"{path} is damaged or cut short. Copy it again.") from error


def save_photo(path: Path, image: np.ndarray) -> None:
    """Write a JPEG, or a PNG if the name says so."""
    save_atomically(
        path, cv2.imencode(".png" if path.suffix.lower() == ".png" else ".jpg", image)[1].tobytes()
    )


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def _photos_in(folder: Path) -> list[str]:
    try:
        inside = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except OSError:
        return []
    # macOS leaves a hidden "._" file beside each photo that it copies to a memory stick.
    return [str(path) for path in inside if path.suffix.lower() in SUFFIXES and not path.name.startswith(".")]


def _available_formats() -> list[str]:
    """Pillow opens many more, some by running other programs."""
    Image.init()
    return [name for name in _FORMATS if name in Image.OPEN]


def _decode(picture: Image.Image) -> Photo:
    longest = max(picture.size)
    factor = -(-longest // LONGEST_SIDE)
    if factor > 1 and picture.format in ("JPEG", "MPO"):  # these can skip the detail instead of decoding it
        picture.draft("RGB", (max(1, picture.width // factor), max(1, picture.height // factor)))
    picture.load()
    with suppress(SyntaxError, ValueError, TypeError, struct.error):  # damaged EXIF harms no pixel
        ImageOps.exif_transpose(picture, in_place=True)
    picture = _in_colour(picture)
    if max(picture.size) > LONGEST_SIDE:
        picture = picture.reduce(-(-max(picture.size) // LONGEST_SIDE))
    return Photo(cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR), longest / max(picture.size))


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        see_through = picture.convert("RGBA")
        picture = Image.new("RGB", picture.size, _BEHIND_TRANSPARENCY)
        picture.paste(see_through, mask=see_through)
    return picture if picture.mode == "RGB" else picture.convert("RGB")
