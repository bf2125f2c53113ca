"""The 12 × 12 multiplication chart that settles arguments."""

from collections.abc import Iterator
from itertools import product

from referee.messages.phrase import Phrase, written_sum
from referee.printing.sheet import FRAME, GREY, SHADE, WIDTH, Font, Printout, Rect
from referee.text import ENGLISH, Catalogue


def chart_pdf(paper: str = "any", words: Catalogue = ENGLISH) -> bytes:
    sheet = Printout(words("printing.chart.title"), paper, words)
    top = sheet.heading(words("printing.chart.title"), words("printing.chart.subtitle"))
    width, height = WIDTH / 13, 16.5
    for a, b, x, y in times_grid(sheet, (0, top + 1, width, height), 18):
        sheet.box((x, y, width, height))
        sheet.label(x + width / 2, y + height / 2, str(a * b), Font(15, bold=a == b))
    note = Phrase("printing.chart.note", ab=written_sum((7, 8)), ba=written_sum((8, 7)), product=56)
    sheet.paragraph(0, top + 13 * height + 5, note, Font(11, GREY))
    return sheet.pdf()


def times_grid(
    sheet: Printout, corner_cell: Rect, size: float, operator: str = "times"
) -> Iterator[tuple[int, int, float, float]]:
    """Yields the two factors and the top left corner of each cell to fill in, then frames the grid."""
    (left, top, width, height), factors = corner_cell, range(1, 13)
    sign = sheet.words(f"common.operator.{operator}.sign")
    yield from ((a, b, left + b * width, top + a * height) for a, b in product(factors, factors))
    for a, b in [(0, 0), *product([0], factors), *product(factors, [0])]:
        x, y, text = left + b * width, top + a * height, a + b or sign
        sheet.box((x, y, width, height), SHADE)
        sheet.label(x + width / 2, y + height / 2, str(text), Font(size, bold=True))
    sheet.box((left, top, 13 * width, 13 * height), pen=FRAME)
    sheet.box((left + width, top + height, 12 * width, 12 * height), pen=FRAME)
