"""A PDF to draw on, measured in millimetres from the top left of the area that every printer reaches."""

import re
from typing import NamedTuple

from reportlab.lib.colors import Color, HexColor, black
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from referee.errors import UsageError
from referee.messages.phrase import Phrase, series
from referee.text import Catalogue

# "any" is as narrow as A4 and as short as Letter, so neither crops it.
PAGE_SIZES = {"any": (210.0, 279.4), "a4": (210.0, 297.0), "letter": (215.9, 279.4)}
WIDTH, HEIGHT = 180.0, 252.0
LINE_HEIGHT = 1.35 / mm  # millimetres from one line to the next, for each point of type size
GREY, FAINT, SHADE = HexColor("#555555"), HexColor("#999999"), HexColor("#e8e8e8")
CENTER, RIGHT = 0.5, 1.0  # alignments: the share of a line that lies to the left of its place
_BREAK = re.compile("(?<![×+=]) +(?![×+=])")  # neither inside a sum nor at a no-break space

Words = Phrase | str
Rect = tuple[float, float, float, float]  # left, top, width, height


class Font(NamedTuple):
    size: float
    color: Color = black
    bold: bool = False
    family: str = "Helvetica"

    @property
    def name(self) -> str:
        return f"{self.family}-Bold" if self.bold else self.family

    def width(self, text: str) -> float:
        return stringWidth(text, self.name, self.size) / mm

    def wrap(self, text: str, width: float) -> list[str]:
        lines: list[str] = []
        for word in _BREAK.split(text):
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def height(self, text: str) -> float:
        """Of a paragraph as wide as the sheet."""
        return len(self.wrap(text, WIDTH)) * self.size * LINE_HEIGHT


class Pen(NamedTuple):
    color: Color = FAINT
    weight: float = 0.5
    dashes: tuple[float, ...] = ()
    rounded: bool = False


HAIRLINE, FRAME = Pen(), Pen(black, 1)


class Printout:
    """One document. Its drawing area is WIDTH by HEIGHT, in the middle of whichever paper was chosen."""

    def __init__(self, title: str, paper: str, words: Catalogue) -> None:
        if paper not in PAGE_SIZES:
            raise UsageError(Phrase("printing.no_paper", paper=paper, known=series(PAGE_SIZES)))
        width, height = PAGE_SIZES[paper]
        self.words, self._left, self._top = words, (width - WIDTH) / 2, (height + HEIGHT) / 2
        self.canvas = Canvas("", pagesize=(width * mm, height * mm), invariant=True, lang=words.language)
        self.canvas.setTitle(title)
        self.canvas.setAuthor("referee")
        self.canvas.setSubject(title)

    def at(self, x: float, y: float) -> tuple[float, float]:
        """The same place in the canvas's own coordinates."""
        return (self._left + x) * mm, (self._top - y) * mm

    def text(
        self, x: float, y: float, text: Words, font: Font, align: float = 0, room: float = WIDTH
    ) -> None:
        """One line of our own words, standing on `y` and shrunk to fit `room`. For names, see `names`."""
        if line := self._said(text):
            font = font._replace(size=font.size * min(1, room / font.width(line)))
            self.canvas.setFont(font.name, font.size)
            self.canvas.setFillColor(font.color)
            self.canvas.drawString(*self.at(x - font.width(line) * align, y), line)

    def label(self, x: float, y: float, text: str, font: Font) -> None:
        """Digits or capitals with their middle at (x, y)."""
        self.text(x, y + 0.355 * font.size / mm, text, font, CENTER)

    def paragraph(self, x: float, y: float, text: Words, font: Font, right: float = WIDTH) -> float:
        """Wrapped text hanging from `y`. Returns where it ends."""
        for line in font.wrap(self._said(text), right - x):
            self.text(x, y + font.size / mm, line, font, room=right - x)
            y += font.size * LINE_HEIGHT
        return y

    def heading(self, title: Words, subtitle: Words) -> float:
        """The top of a page. Returns where the body may start."""
        self.text(0, 8, title, Font(24, bold=True))
        end = self.paragraph(0, 11, subtitle, Font(11, GREY))
        self.line(0, end + 2, WIDTH, end + 2, FRAME)
        return end + 7

    def line(self, x1: float, y1: float, x2: float, y2: float, pen: Pen = HAIRLINE) -> None:
        self._take(pen)
        self.canvas.line(*self.at(x1, y1), *self.at(x2, y2))

    def box(
        self, rect: Rect, fill: Color | None = None, pen: Pen | None = HAIRLINE, radius: float = 0
    ) -> None:
        x, y, width, height = rect
        self._take(pen or HAIRLINE)
        self.canvas.setFillColor(fill or black)
        place = (*self.at(x, y + height), width * mm, height * mm)
        if radius:
            self.canvas.roundRect(*place, radius * mm, stroke=bool(pen), fill=bool(fill))
        else:
            self.canvas.rect(*place, stroke=bool(pen), fill=bool(fill))

    def _take(self, pen: Pen) -> None:
        self.canvas.setStrokeColor(pen.color)
        self.canvas.setLineWidth(pen.weight)
        self.canvas.setDash(pen.dashes)
        self.canvas.setLineCap(int(pen.rounded))

    def _said(self, text: Words) -> str:
        said = self.words.say(text) if isinstance(text, Phrase) else text
        return said.replace("\u202f", "\xa0")  # Helvetica lacks the narrow space of French punctuation

    def pdf(self) -> bytes:
        return self.canvas.getpdfdata()
