"""The printed deck: four sets of numbers, twelve cards to a page."""

import math

from reportlab.lib.colors import Color, HexColor, black
from reportlab.lib.units import mm

from referee.errors import UsageError
from referee.messages.phrase import Phrase
from referee.printing.sheet import CENTER, FAINT, GREY, HEIGHT, WIDTH, Font, Pen, Printout
from referee.text import ENGLISH, Catalogue

COLUMNS, ROWS = 4, 3
CARD_WIDTH, CARD_HEIGHT = 48.0, 72.0
GRID_WIDTH = COLUMNS * CARD_WIDTH
LEFT, TOP = (WIDTH - GRID_WIDTH) / 2, (HEIGHT - ROWS * CARD_HEIGHT) / 2
MARKS = ("dot", "square", "triangle", "star")
NUMBER, CUT, BACK = Font(90, bold=True), Pen(FAINT, 0.7), Pen(HexColor("#6e6e6e"), 1.1 * mm)
BACK_TILE = 6.0  # divides both sides of a card, so that no back differs from another
BLEED = 2.0  # printers never line up the two sides exactly


def cards_pdf(paper: str = "any", up_to: int = 12, backs: bool = False, words: Catalogue = ENGLISH) -> bytes:
    """The numbers 1 to `up_to` in four sets. With `backs`, a patterned page follows each page of faces."""
    if not 2 <= up_to <= 12:
        raise UsageError(Phrase("printing.cards.bad_highest", up_to=up_to))
    sheet = Printout(words("printing.cards.title"), paper, words)
    advice = words("printing.cards.both_sides" if backs else "printing.cards.one_side")
    deck = [(str(number), mark) for mark in MARKS for number in range(1, up_to + 1)]
    for start in range(0, len(deck), COLUMNS * ROWS):
        cards = deck[start : start + COLUMNS * ROWS]
        rows = len(cards) // COLUMNS  # four sets always fill whole rows
        for place, (number, mark) in enumerate(cards):
            row, column = divmod(place, COLUMNS)
            _face(sheet, LEFT + column * CARD_WIDTH, TOP + row * CARD_HEIGHT, number, mark)
        # Neighbours share a line, so a page takes nine straight cuts.
        for x in (LEFT + column * CARD_WIDTH for column in range(COLUMNS + 1)):
            sheet.line(x, TOP - BLEED, x, TOP + rows * CARD_HEIGHT + BLEED, CUT)
        for y in (TOP + row * CARD_HEIGHT for row in range(rows + 1)):
            sheet.line(LEFT - BLEED, y, LEFT + GRID_WIDTH + BLEED, y, CUT)
        sheet.text(WIDTH / 2, HEIGHT - 6, advice, Font(8, GREY), CENTER)
        sheet.canvas.showPage()
        if backs:
            _page_of_backs(sheet, rows)
    return sheet.pdf()


def _face(sheet: Printout, left: float, top: float, number: str, mark: str) -> None:
    x, y = left + CARD_WIDTH / 2, top + CARD_HEIGHT / 2
    sheet.label(x, y, number, NUMBER)
    if number in ("6", "9"):
        width = NUMBER.width(number) + 2
        sheet.box((x - width / 2, y + 14.5, width, 3), black, None)
    x, y = left + 7.5, top + 7.5  # in a corner, the mark passes neither for an underline nor for a digit
    if mark == "dot":
        sheet.canvas.circle(*sheet.at(x, y), 2.2 * mm, stroke=False, fill=True)
    elif mark == "square":
        sheet.box((x - 2, y - 2, 4, 4), black, None)
    elif mark == "triangle":
        _polygon(sheet, x, y + 0.4, [2.9] * 3)
    else:
        draw_star(sheet, x, y + 0.4, 3, black)


def draw_star(sheet: Printout, x: float, y: float, radius: float, color: Color) -> None:
    sheet.canvas.setFillColor(color)
    _polygon(sheet, x, y, [radius, radius * 5 / 12] * 5)


def _polygon(sheet: Printout, x: float, y: float, radii: list[float]) -> None:
    """Its corners are evenly spaced around (x, y), the first straight above."""
    path = sheet.canvas.beginPath()
    for corner, radius in enumerate(radii):
        draw, angle = path.lineTo if corner else path.moveTo, math.tau * corner / len(radii)
        draw(*sheet.at(x + radius * math.sin(angle), y - radius * math.cos(angle)))
    sheet.canvas.drawPath(path, stroke=False, fill=True)


def _page_of_backs(sheet: Printout, rows: int) -> None:
    """One unbroken lattice, busy enough to drown a number that shows through."""
    left, top = LEFT - BLEED, TOP - BLEED
    width, height = GRID_WIDTH + 2 * BLEED, rows * CARD_HEIGHT + 2 * BLEED
    edge = sheet.canvas.beginPath()
    edge.rect(*sheet.at(left, top + height), width * mm, height * mm)
    sheet.canvas.clipPath(edge, stroke=False)
    for x in (left + step * BACK_TILE for step in range(round((width + height) / BACK_TILE) + 1)):
        sheet.line(x, top, x - height, top + height, BACK)
        sheet.line(x - height, top, x, top + height, BACK)
    sheet.canvas.showPage()
