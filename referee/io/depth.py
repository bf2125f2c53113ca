"""Pictures with more than 8 bits a sample, whose brightest value is a matter of convention."""

from typing import BinaryIO

import numpy as np
from PIL import TiffImagePlugin as tiff

_ROWS_AT_ONCE = 128
_GREY, _RGB = 1, 2  # photometric interpretations


def deep_tiff_size(file: BinaryIO) -> tuple[int, int] | None:
    """Pixels and bytes a pixel, if this is a grey or RGB TIFF of over 8 bits. Pillow reads few of those."""
    head = file.read(16)
    if head[:4] not in tiff.PREFIXES:
        return None
    tags = tiff.ImageFileDirectory_v2(head if head[2] == 43 else head[:8])  # BigTIFF's header is longer
    file.seek(tags.next)
    tags.load(file)
    bits = max(tags.get(tiff.BITSPERSAMPLE, (1,)))
    if bits <= 8 or tags.get(tiff.PHOTOMETRIC_INTERPRETATION) not in (_GREY, _RGB):
        return None
    return tags[tiff.IMAGEWIDTH] * tags[tiff.IMAGELENGTH], tags.get(tiff.SAMPLESPERPIXEL, 1) * -(-bits // 8)


def to_eight_bits(samples: np.ndarray) -> np.ndarray:
    """Programs store white as 1, 255, 4095 or the type's largest value. The smallest that fits is taken."""
    if samples.dtype == np.uint8:
        return samples
    result = np.empty(samples.shape, np.uint8)
    step = 1 + max(samples.shape) // 512
    bright = np.percentile(np.nan_to_num(samples[::step, ::step].astype(float), posinf=0, neginf=0), 99.9)
    fitting = [level for level in (255, 4095, 65_535) if bright <= 1.25 * level]
    if samples.dtype.kind != "f":
        white = float(min([*fitting, np.iinfo(samples.dtype).max]))
    else:  # highlights may be several times as bright as white
        white = 1.0 if bright <= 8 else min(fitting, default=float(bright))
    for top in range(0, len(samples), _ROWS_AT_ONCE):
        rows = np.nan_to_num(np.clip(samples[top : top + _ROWS_AT_ONCE].astype(float), 0, white))
        result[top : top + _ROWS_AT_ONCE] = np.rint(rows * (255 / white))
    return result
