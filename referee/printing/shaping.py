"""Words in any script as outlines, from the fonts on this computer. A letter that none has becomes a box."""

import os
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path

import uharfbuzz as harfbuzz
from reportlab.pdfgen.pathobject import PDFPathObject

SPACE = 0.28  # of an em
_FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    "%WINDIR%/Fonts",
)
_LIKE_HELVETICA = re.compile("sans|arial|helvetica|segoe")
_UNFIT = re.compile("italic|oblique|mono|light|thin|narrow|condensed|black|lastresort")


def outline(path: PDFPathObject, words: str, left: float, bottom: float, size: float) -> None:
    path.moveTo(left, bottom)
    for font, glyph, across, up in _shaped(words)[0]:
        font.draw_glyph(glyph, _pen(path, left + across * size, bottom + up * size, size / font.face.upem))


def width_in_ems(words: str) -> float:
    return _shaped(words)[1]


def _pen(path: PDFPathObject, left: float, bottom: float, scale: float) -> harfbuzz.DrawFuncs:
    """Copies a glyph's outline into the path. HarfBuzz itself turns quadratic curves into cubic ones."""

    def placed(draw: Callable[..., None]) -> Callable[..., None]:
        # The last argument is HarfBuzz's user data.
        return lambda *xy: draw(*((left, bottom)[n % 2] + at * scale for n, at in enumerate(xy[:-1])))

    pen = harfbuzz.DrawFuncs()
    pen.set_move_to_func(placed(path.moveTo))
    pen.set_line_to_func(placed(path.lineTo))
    pen.set_cubic_to_func(placed(path.curveTo))
    pen.set_close_path_func(placed(path.close))
    return pen


def _shaped(name: str) -> tuple[list[tuple[harfbuzz.Font, int, float, float]], float]:
    """Each glyph with its font and place, and the whole width. Lengths are in ems."""
    glyphs, x = [], 0.0
    for word in _left_to_right(name.split()):
        font, letters = _font_for(word), harfbuzz.Buffer()
        letters.add_codepoints([ord(letter) for letter in word])
        letters.guess_segment_properties()
        harfbuzz.shape(font, letters)
        em = font.face.upem
        for glyph, place in zip(letters.glyph_infos, letters.glyph_positions, strict=True):
            glyphs.append((font, glyph.codepoint, x + place.x_offset / em, place.y_offset / em))
            x += place.x_advance / em
        x += SPACE
    return glyphs, x - SPACE


def _left_to_right(words: list[str]) -> list[str]:
    def reads_leftwards(word: str) -> bool:
        return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in word)

    runs = [list(run)[:: -1 if leftwards else 1] for leftwards, run in groupby(words, reads_leftwards)]
    return [word for run in (runs[::-1] if words and reads_leftwards(words[0]) else runs) for word in run]


@lru_cache(maxsize=256)
def _font_for(word: str) -> harfbuzz.Font:
    """The first font with every letter of the word, or else the one with most."""

    def missing(path: Path) -> int:
        return sum(not _font(path).get_nominal_glyph(ord(letter)) for letter in word)

    paths = _font_paths()
    return _font(next((path for path in paths if not missing(path)), None) or min(paths, key=missing))


@cache
def _font(path: Path) -> harfbuzz.Font:
    with suppress(harfbuzz.HarfBuzzError):
        return harfbuzz.Font(harfbuzz.Face(harfbuzz.Blob.from_file_path(str(path))))
    return harfbuzz.Font(harfbuzz.Face(b""))


@cache
def _font_paths() -> list[Path]:
    """Those most like bold Helvetica come first. ReportLab's own font is always there to draw the boxes."""
    folders = (Path(os.path.expandvars(folder)).expanduser() for folder in _FONT_FOLDERS)
    found = sorted(p for f in folders for p in f.rglob("*") if p.suffix.lower() in (".ttf", ".otf", ".ttc"))
    return [Path(str(files("reportlab") / "fonts" / "VeraBd.ttf")), *sorted(found, key=_unlike_helvetica)]


def _unlike_helvetica(font: Path) -> tuple[bool, bool, bool]:
    name = font.stem.lower()
    return bool(_UNFIT.search(name)), not _LIKE_HELVETICA.search(name), "bold" not in name
