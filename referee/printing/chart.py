"""The 12 × 12 multiplication chart that settles arguments."""

from collections.abc import Iterator

from reportlab.lib.colors import black

from referee.printing.sheet import FAINT, GREY, SHADE, WIDTH, Sheet

FACTORS = range(1, 13)


def chart_pdf(paper: str = "any") -> bytes:
    sheet = Sheet("Multiplication chart", paper)
    top = sheet.heading("Multiplication chart", "Find one number down the side and the other along the top.")
    width, height = WIDTH / 13, 16.5
    for a, b, x, y in times_grid(sheet, 0, top + 1, width, height, 18):
        sheet.box(x, y, width, height, stroke=FAINT)
        sheet.label(x + width / 2, y + height / 2, str(a * b), 15, bold=a == b)
    note = "The order never matters: 7 × 8 and 8 × 7 are both 56. The square numbers are in bold."
    sheet.paragraph(0, top + 13 * height + 5, WIDTH, note, 11, GREY)
    return sheet.pdf()


def times_grid(
    sheet: Sheet, left: float, top: float, width: float, height: float, size: float
) -> Iterator[tuple[int, int, float, float]]:
    """Yields the two factors and the top left corner of each cell to fill in, then frames the grid."""
    for a in FACTORS:
        for b in FACTORS:
            yield a, b, left + b * width, top + a * height
    edges = [(str(n), left + n * width, top) for n in FACTORS] + [
        (str(n), left, top + n * height) for n in FACTORS
    ]
    for text, x, y in [("×", left, top), *edges]:
        sheet.box(x, y, width, height, fill=SHADE, stroke=FAINT)
        sheet.label(x + width / 2, y + height / 2, text, size, bold=True)
    sheet.box(left, top, 13 * width, 13 * height, stroke=black, weight=1)
    sheet.box(left + width, top + height, 12 * width, 12 * height, stroke=black, weight=1)
