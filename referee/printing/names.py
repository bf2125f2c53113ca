"""Typed names, in any script.

The fonts built into PDF cover only Western Europe. Any other name is shaped with a font found on this
computer and drawn as outlines; a letter that no font here has becomes an empty box.
"""

import functools
import os
import re
import unicodedata
from importlib.resources import files
from itertools import groupby
from pathlib import Path

import uharfbuzz as harfbuzz
from reportlab.lib.colors import black
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import FILL_NON_ZERO
from reportlab.pdfgen.pathobject import PDFPathObject

from referee.printing.sheet import Printout, text_width

SMALLEST = 0.7  # of the size asked for; a name that is too long even then is cut short
LONGEST = 120  # characters
SPACE = 0.28  # of an em
_FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "%WINDIR%/Fonts",
)
_LIKE_HELVETICA = re.compile("sans|arial|helvetica|segoe", re.IGNORECASE)
_UNFIT = re.compile("italic|oblique|mono|light|thin|narrow|condensed|black|lastresort", re.IGNORECASE)

Point = tuple[float, float]


def draw_name(sheet: Printout, x: float, y: float, name: str, size: float, room: float) -> None:
    """Draw a name in bold, standing on `y` and no wider than `room`."""
    name = name[:LONGEST]
    while len(name) > 2 and _width(name) * size * SMALLEST > room:
        name = name.removesuffix("…")[:-1] + "…"
    size = min(size, room / (_width(name) or 1))
    if _is_western(name):
        sheet.text(x, y, name, size, bold=True)
        return
    canvas = sheet.canvas
    path = canvas.beginPath()
    _trace(name, _Pen(path, sheet.at(x, y), size))
    # Outlines cannot be searched or read aloud, so the letters go in too, on an invisible stand-in.
    canvas.addLiteral(f"/Span <</ActualText <FEFF{name.encode('utf-16-be', 'replace').hex()}>>> BDC")
    canvas.saveState()
    canvas.setFont("Helvetica", size)
    canvas.drawString(*sheet.at(x, y), "_", mode=3)
    canvas.restoreState()
    canvas.addLiteral("EMC")
    canvas.setFillColor(black)
    canvas.drawPath(path, stroke=False, fill=True, fillMode=FILL_NON_ZERO)


def _is_western(name: str) -> bool:
    return name.encode("cp1252", "ignore").decode("cp1252") == name


def _width(name: str) -> float:
    """In millimetres, at a size of one point."""
    return text_width(name, 1, bold=True) if _is_western(name) else _trace(name, None) / mm


def _trace(name: str, pen: "_Pen | None") -> float:
    """Shape the name, drawing it if there is a pen. Returns its width in ems."""
    x = 0.0
    for word in _left_to_right(name.split()):
        font = _font_for(word)
        em = font.face.upem
        glyphs = harfbuzz.Buffer()
        glyphs.add_codepoints([ord(letter) for letter in word])
        glyphs.guess_segment_properties()
        harfbuzz.shape(font, glyphs)
        for glyph, place in zip(glyphs.glyph_infos, glyphs.glyph_positions, strict=True):
            if pen is not None:
                pen.start_glyph(x + place.x_offset / em, place.y_offset / em, em)
                font.draw_glyph_with_pen(glyph.codepoint, pen)
            x += place.x_advance / em
        x += SPACE
    return x - SPACE


def _left_to_right(words: list[str]) -> list[str]:
    """The words in the order in which they stand on the page."""

    def reads_leftwards(word: str) -> bool:
        return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in word)

    runs = [list(run)[:: -1 if leftwards else 1] for leftwards, run in groupby(words, reads_leftwards)]
    if words and reads_leftwards(words[0]):
        runs.reverse()
    return [word for run in runs for word in run]


@functools.lru_cache(maxsize=256)
def _font_for(word: str) -> harfbuzz.Font:
    """The first font with every letter of the word, or else the one with most."""

    def missing(path: Path) -> int:
        return sum(not _font(path).get_nominal_glyph(ord(letter)) for letter in word)

    paths = _font_paths()
    return _font(next((path for path in paths if not missing(path)), None) or min(paths, key=missing))


@functools.cache
def _font(path: Path) -> harfbuzz.Font:
    try:
        blob = harfbuzz.Blob.from_file_path(str(path))
    except harfbuzz.HarfBuzzError:
        blob = harfbuzz.Blob(b"")
    return harfbuzz.Font(harfbuzz.Face(blob))


@functools.cache
def _font_paths() -> list[Path]:
    """Those most like bold Helvetica come first. ReportLab's own font is always there to draw the boxes."""
    found = [
        path
        for folder in _FONT_FOLDERS
        for path in Path(os.path.expandvars(folder)).expanduser().rglob("*")
        if path.suffix.lower() in (".ttf", ".otf", ".ttc")
    ]
    found.sort(
        key=lambda path: (
            bool(_UNFIT.search(path.stem)),
            not _LIKE_HELVETICA.search(path.stem),
            "bold" not in path.stem.lower(),
            path,
        )
    )
    return [Path(str(files("reportlab") / "fonts" / "VeraBd.ttf")), *found]


class _Pen:
    """Copies glyph outlines into a PDF path. HarfBuzz fixes the names of the drawing methods."""

    def __init__(self, path: PDFPathObject, origin: Point, size: float) -> None:
        self._path, self._origin, self._size = path, origin, size
        self._glyph_origin, self._scale = origin, 1.0
        self._last: Point = (0, 0)
        path.moveTo(*origin)

    def start_glyph(self, x: float, y: float, units_per_em: int) -> None:
        self._glyph_origin = self._origin[0] + x * self._size, self._origin[1] + y * self._size
        self._scale = self._size / units_per_em

    def moveTo(self, end: Point) -> None:
        self._path.moveTo(*self._placed(end))

    def lineTo(self, end: Point) -> None:
        self._path.lineTo(*self._placed(end))

    def curveTo(self, first: Point, second: Point, end: Point) -> None:
        self._path.curveTo(*self._placed(first, second, end))

    def qCurveTo(self, control: Point, end: Point) -> None:
        first, second = (((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._last, end))
        self.curveTo(first, second, end)

    def closePath(self) -> None:
        self._path.close()

    def _placed(self, *points: Point) -> list[float]:
        self._last = points[-1]
        left, bottom = self._glyph_origin
        return [value for x, y in points for value in (left + x * self._scale, bottom + y * self._scale)]
