"""A PDF to draw on, measured in millimetres from the top left of the area that every printer reaches."""

import io
from typing import Literal

from reportlab.lib.colors import Color, HexColor, black
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from referee.errors import UsageError
from referee.messages.phrase import Phrase, series
from referee.text import ENGLISH, Catalogue

# "any" is as narrow as A4 and as short as Letter, so neither crops it.
PAGE_SIZES = {"any": (210.0, 279.4), "a4": (210.0, 297.0), "letter": (215.9, 279.4)}
WIDTH, HEIGHT = 180.0, 252.0
LINE_HEIGHT = 1.35 / mm  # millimetres from one line to the next, for each point of type size

GREY = HexColor("#555555")
FAINT = HexColor("#999999")
SHADE = HexColor("#e8e8e8")

Align = Literal["left", "center", "right"]


def font(bold: bool) -> str:
    return "Helvetica-Bold" if bold else "Helvetica"


def text_width(text: str, size: float, bold: bool = False) -> float:
    return stringWidth(text, font(bold), size) / mm


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    return simpleSplit(text, font(bold), size, width * mm)


class Printout:
    """One document. Its drawing area is WIDTH by HEIGHT, in the middle of whichever paper was chosen."""

    def __init__(self, title: str, paper: str, words: Catalogue = ENGLISH) -> None:
        if paper not in PAGE_SIZES:
            raise UsageError(Phrase("printing.no_paper", paper=paper, known=series(PAGE_SIZES)))
        self.words = words
        width, height = PAGE_SIZES[paper]
        self._left, self._top = (width - WIDTH) / 2, (height + HEIGHT) / 2
        self._file = io.BytesIO()
        self.canvas = Canvas(
            self._file, pagesize=(width * mm, height * mm), invariant=True, lang=words.language
        )
        self.canvas.setTitle(title)
        self.canvas.setAuthor("referee")
        self.canvas.setSubject(title)

    def at(self, x: float, y: float) -> tuple[float, float]:
        """The same place in the canvas's own coordinates."""
        return (self._left + x) * mm, (self._top - y) * mm

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        *,
        bold: bool = False,
        align: Align = "left",
        color: Color = black,
        room: float = WIDTH,
    ) -> None:
        """One line of our own words, standing on `y` and shrunk to fit `room`. For names, see `names`."""
        if not text:
            return
        size = min(size, room / text_width(text, 1, bold))
        x -= text_width(text, size, bold) * {"left": 0, "center": 0.5, "right": 1}[align]
        self.canvas.setFont(font(bold), size)
        self.canvas.setFillColor(color)
        self.canvas.drawString(*self.at(x, y), text)

    def label(
        self, x: float, y: float, text: str, size: float, *, bold: bool = False, color: Color = black
    ) -> None:
        """Digits or capitals with their middle at (x, y)."""
        self.text(x, y + 0.355 * size / mm, text, size, bold=bold, align="center", color=color)

    def paragraph(
        self,
        x: float,
        y: float,
        width: float,
        text: str,
        size: float,
        color: Color = black,
        *,
        bold: bool = False,
    ) -> float:
        """Wrapped text hanging from `y`. Returns where it ends."""
        for line in wrapped(text, width, size, bold):
            self.text(x, y + size / mm, line, size, bold=bold, color=color)
            y += size * LINE_HEIGHT
        return y

    def line(
        self, x1: float, y1: float, x2: float, y2: float, color: Color = FAINT, weight: float = 0.5
    ) -> None:
        self.canvas.setStrokeColor(color)
        self.canvas.setLineWidth(weight)
        self.canvas.line(*self.at(x1, y1), *self.at(x2, y2))

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        fill: Color | None = None,
        stroke: Color | None = None,
        weight: float = 0.5,
        radius: float = 0,
    ) -> None:
        self.canvas.setFillColor(fill or black)
        self.canvas.setStrokeColor(stroke or black)
        self.canvas.setLineWidth(weight)
        place = (*self.at(x, y + height), width * mm, height * mm)
        paint = {"fill": fill is not None, "stroke": stroke is not None}
        if radius:
            self.canvas.roundRect(*place, radius * mm, **paint)
        else:
            self.canvas.rect(*place, **paint)

    def polygon(self, points: list[tuple[float, float]], fill: Color = black) -> None:
        path = self.canvas.beginPath()
        path.moveTo(*self.at(*points[0]))
        for point in points[1:]:
            path.lineTo(*self.at(*point))
        path.close()
        self.canvas.setFillColor(fill)
        self.canvas.drawPath(path, stroke=False, fill=True)

    def heading(self, title: str, subtitle: str = "") -> float:
        """The top of a page. Returns where the body may start."""
        self.text(0, 8, title, 24, bold=True)
        end = self.paragraph(0, 11, WIDTH, subtitle, 11, GREY)
        self.line(0, end + 2, WIDTH, end + 2, black, 1)
        return end + 7

    def end_page(self) -> None:
        self.canvas.showPage()

    def pdf(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()
