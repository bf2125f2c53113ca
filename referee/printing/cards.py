"""The printed deck: four sets of numbers, twelve cards to a page."""

import math

from reportlab.lib.colors import HexColor, black
from reportlab.lib.units import mm

from referee.errors import UsageError
from referee.messages.phrase import Phrase
from referee.printing.sheet import FAINT, GREY, HEIGHT, WIDTH, Printout, text_width
from referee.text import ENGLISH, Catalogue

COLUMNS, ROWS = 4, 3
CARD_WIDTH, CARD_HEIGHT = 48.0, 72.0
GRID_WIDTH, GRID_HEIGHT = COLUMNS * CARD_WIDTH, ROWS * CARD_HEIGHT
LEFT, TOP = (WIDTH - GRID_WIDTH) / 2, (HEIGHT - GRID_HEIGHT) / 2
MARKS = ("dot", "square", "triangle", "star")

NUMBER_SIZE = 90
BACK_INK = HexColor("#6e6e6e")
BACK_TILE = 6.0  # divides both sides of a card, so that no back differs from another
BLEED = 2.0  # printers never line up the two sides exactly


def cards_pdf(paper: str = "any", up_to: int = 12, backs: bool = False, words: Catalogue = ENGLISH) -> bytes:
    """The numbers 1 to `up_to` in four sets. With `backs`, a patterned page follows each page of faces."""
    if not 2 <= up_to <= 12:
        raise UsageError(Phrase("printing.cards.bad_highest", up_to=up_to))
    sheet = Printout(words("printing.cards.title"), paper, words)
    deck = [(number, mark) for mark in MARKS for number in range(1, up_to + 1)]
    for start in range(0, len(deck), COLUMNS * ROWS):
        cards = deck[start : start + COLUMNS * ROWS]
        rows = len(cards) // COLUMNS  # four sets always fill whole rows
        for place, (number, mark) in enumerate(cards):
            row, column = divmod(place, COLUMNS)
            _face(sheet, LEFT + column * CARD_WIDTH, TOP + row * CARD_HEIGHT, number, mark)
        _cut_lines(sheet, rows)
        advice = words("printing.cards.both_sides" if backs else "printing.cards.one_side")
        sheet.text(WIDTH / 2, HEIGHT - 6, advice, 8, align="center", color=GREY)
        sheet.end_page()
        if backs:
            _backs(sheet, rows)
            sheet.end_page()
    return sheet.pdf()


def _face(sheet: Printout, left: float, top: float, number: int, mark: str) -> None:
    x, y = left + CARD_WIDTH / 2, top + CARD_HEIGHT / 2
    sheet.label(x, y, str(number), NUMBER_SIZE, bold=True)
    if number in (6, 9):
        width = text_width(str(number), NUMBER_SIZE, bold=True) + 2
        sheet.box(x - width / 2, y + 14.5, width, 3, fill=black)
    # In a corner, where it can pass neither for an underline nor for a digit.
    _mark(sheet, left + 7.5, top + 7.5, mark)


def _mark(sheet: Printout, x: float, y: float, mark: str) -> None:
    if mark == "dot":
        sheet.canvas.setFillColor(black)
        sheet.canvas.circle(*sheet.at(x, y), 2.2 * mm, stroke=False, fill=True)
    elif mark == "square":
        sheet.box(x - 2, y - 2, 4, 4, fill=black)
    else:
        radii = [2.9] * 3 if mark == "triangle" else [3.0, 1.25] * 5
        step = 2 * math.pi / len(radii)
        sheet.polygon(
            [(x + r * math.sin(i * step), y + 0.4 - r * math.cos(i * step)) for i, r in enumerate(radii)]
        )


def _cut_lines(sheet: Printout, rows: int) -> None:
    """Neighbours share a line, so a page takes nine straight cuts."""
    overrun = 2
    for column in range(COLUMNS + 1):
        x = LEFT + column * CARD_WIDTH
        sheet.line(x, TOP - overrun, x, TOP + rows * CARD_HEIGHT + overrun, FAINT, 0.7)
    for row in range(rows + 1):
        y = TOP + row * CARD_HEIGHT
        sheet.line(LEFT - overrun, y, LEFT + GRID_WIDTH + overrun, y, FAINT, 0.7)


def _backs(sheet: Printout, rows: int) -> None:
    """One unbroken lattice, busy enough to drown a number that shows through."""
    left, top = LEFT - BLEED, TOP - BLEED
    width, height = GRID_WIDTH + 2 * BLEED, rows * CARD_HEIGHT + 2 * BLEED
    sheet.canvas.saveState()
    edge = sheet.canvas.beginPath()
    edge.rect(*sheet.at(left, top + height), width * mm, height * mm)
    sheet.canvas.clipPath(edge, stroke=False)
    for step in range(round((width + height) / BACK_TILE) + 1):
        x = left + step * BACK_TILE
        sheet.line(x, top, x - height, top + height, BACK_INK, 1.1 * mm)
        sheet.line(x - height, top, x, top + height, BACK_INK, 1.1 * mm)
    sheet.canvas.restoreState()
