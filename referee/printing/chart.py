"""The 12 × 12 multiplication chart that settles arguments."""

from collections.abc import Iterator

from reportlab.lib.colors import black

from referee.messages.phrase import written_sum
from referee.printing.sheet import FAINT, GREY, SHADE, WIDTH, Printout
from referee.text import ENGLISH, Catalogue

FACTORS = range(1, 13)


def chart_pdf(paper: str = "any", words: Catalogue = ENGLISH) -> bytes:
    sheet = Printout(words("printing.chart.title"), paper, words)
    top = sheet.heading(words("printing.chart.title"), words("printing.chart.subtitle"))
    width, height = WIDTH / 13, 16.5
    for a, b, x, y in times_grid(sheet, 0, top + 1, width, height, 18):
        sheet.box(x, y, width, height, stroke=FAINT)
        sheet.label(x + width / 2, y + height / 2, str(a * b), 15, bold=a == b)
    note = words(
        "printing.chart.note", one_way=written_sum((7, 8)), other_way=written_sum((8, 7)), product=56
    )
    sheet.paragraph(0, top + 13 * height + 5, WIDTH, note, 11, GREY)
    return sheet.pdf()


def times_grid(
    sheet: Printout, left: float, top: float, width: float, height: float, size: float
) -> Iterator[tuple[int, int, float, float]]:
    """Yields the two factors and the top left corner of each cell to fill in, then frames the grid."""
    for a in FACTORS:
        for b in FACTORS:
            yield a, b, left + b * width, top + a * height
    edges = [(str(n), left + n * width, top) for n in FACTORS] + [
        (str(n), left, top + n * height) for n in FACTORS
    ]
    for text, x, y in [(sheet.words("common.operator.times.sign"), left, top), *edges]:
        sheet.box(x, y, width, height, fill=SHADE, stroke=FAINT)
        sheet.label(x + width / 2, y + height / 2, text, size, bold=True)
    sheet.box(left, top, 13 * width, 13 * height, stroke=black, weight=1)
    sheet.box(left + width, top + height, 12 * width, 12 * height, stroke=black, weight=1)
