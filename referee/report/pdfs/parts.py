"""What the report sheets share: a colour and a sign for each level, and the advice that ends them."""

from datetime import date

from reportlab.lib.colors import Color, HexColor, black, white

from referee.messages.phrase import Phrase
from referee.practice.tally import FACTS
from referee.printing.cards import draw_star
from referee.printing.names import draw_name
from referee.printing.sheet import FAINT, FRAME, GREY, HEIGHT, SHADE, WIDTH, Font, Pen, Printout, Rect
from referee.report.child import Standing
from referee.report.dates import long_date
from referee.report.summaries import Report

# Each level's fill, ink and sign. Fills differ in lightness too, for grey printers and colour-blind eyes.
# A sign is strokes in a square of side 1: a tick, a dash or a cross. Mastery has a star.
LOOKS: dict[Standing, tuple[Color, Color, list[tuple[float, float, float, float]]]] = {
    "mastered": (HexColor("#63b574"), black, []),
    "fluent": (HexColor("#c5e8c9"), black, [(0, 0.55, 0.35, 0.95), (0.35, 0.95, 1, 0.05)]),
    "slow": (HexColor("#ffcc4d"), black, [(0, 0.5, 1, 0.5)]),
    "wrong": (HexColor("#a82020"), white, [(0, 0, 1, 1), (0, 1, 1, 0)]),
    "met": (SHADE, black, []),
    "not met": (white, FAINT, []),
}
TITLE, BODY, NOTE = Font(12, bold=True), Font(10.5), Font(9, GREY)
ADVICE_HEIGHT = 17.0
ADVICE_TOP = HEIGHT - ADVICE_HEIGHT


def today() -> Phrase:
    return long_date(date.today())


def named_heading(sheet: Printout, name: str, subtitle: str) -> float:
    draw_name(sheet, 0, 8, name, 24, WIDTH)
    return sheet.heading("", subtitle)


def level_cell(sheet: Printout, x: float, y: float, side: float, level: Standing, text: str = "") -> None:
    """A square of the heat map. Its sign is in the corner, or in the middle where there is no text."""
    fill, ink, sign = LOOKS[level]
    sheet.box((x, y, side, side), fill)
    sheet.label(x + side / 2, y + side * 0.58, text, Font(side, ink, bold=level == "wrong"))
    size, left, top = (side * share for share in ((0.17, 0.73, 0.1) if text else (0.44, 0.28, 0.28)))
    x, y, pen = x + left, y + top, Pen(ink, 0.9, rounded=True)
    if level == "mastered":
        draw_star(sheet, x + size / 2, y + size / 2, 0.75 * size, ink)
    for x1, y1, x2, y2 in sign:
        sheet.line(x + size * x1, y + size * y1, x + size * x2, y + size * y2, pen)


def level_bar(sheet: Printout, rect: Rect, counts: dict[Standing, int]) -> None:
    """All 78 facts in one bar, best first."""
    x, y, width, height = rect
    for level, count in counts.items():
        if length := width * count / len(FACTS):
            sheet.box((x, y, length, height), LOOKS[level][0], Pen(weight=0.3))
            x += length


def advice_box(sheet: Printout, advice: Report, top: float) -> None:
    sheet.box((0, top, WIDTH, ADVICE_HEIGHT), pen=FRAME, radius=2)
    sheet.text(5, top + 7.3, advice["title"], Font(13, bold=True), room=WIDTH - 10)
    sheet.text(5, top + 13, advice["why"], Font(10.5, GREY), room=WIDTH - 10)
