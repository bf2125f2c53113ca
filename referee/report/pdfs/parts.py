"""What the report sheets share: a colour and a sign for each level, and the advice that ends them."""

from collections.abc import Mapping

from reportlab.lib.colors import HexColor, black, white

from referee.printing.names import draw_name
from referee.printing.sheet import FAINT, GREY, HEIGHT, WIDTH, Printout
from referee.report.child import FACTS
from referee.report.summaries import Report
from referee.report.tally import LEVELS, Level

# They differ in lightness as well as hue, for black-and-white printers and colour-blind eyes.
FILLS = {
    "fluent": HexColor("#63b574"),
    "slow": HexColor("#ffcc4d"),
    "wrong": HexColor("#a82020"),
    "met": HexColor("#e8e8e8"),
    "not met": white,
}
INKS = {"fluent": black, "slow": black, "wrong": white, "met": black, "not met": FAINT}
# Strokes in a square of side 1: a tick, a dash and a cross.
SIGNS: dict[Level, list[tuple[float, float, float, float]]] = {
    "fluent": [(0, 0.55, 0.35, 0.95), (0.35, 0.95, 1, 0.05)],
    "slow": [(0, 0.5, 1, 0.5)],
    "wrong": [(0, 0, 1, 1), (0, 1, 1, 0)],
}
ADVICE_HEIGHT = 24.0


def named_heading(sheet: Printout, name: str, subtitle: str) -> float:
    draw_name(sheet, 0, 8, name, 24, WIDTH)
    return sheet.heading("", subtitle)


def level_name(sheet: Printout, level: Level) -> str:
    return sheet.words(f"report.level.{level}").capitalize()


def level_cell(sheet: Printout, x: float, y: float, side: float, level: Level, text: str = "") -> None:
    """A square of the heat map. Its sign is in the corner, or in the middle where there is no text."""
    sheet.box(x, y, side, side, fill=FILLS[level], stroke=FAINT)
    sheet.label(x + side / 2, y + side * 0.58, text, side, bold=level == "wrong", color=INKS[level])
    size, left, top = (0.17, 0.73, 0.1) if text else (0.44, 0.28, 0.28)
    sheet.canvas.saveState()
    sheet.canvas.setLineCap(1)
    for x1, y1, x2, y2 in SIGNS.get(level, []):
        start = x + side * (left + size * x1), y + side * (top + size * y1)
        end = x + side * (left + size * x2), y + side * (top + size * y2)
        sheet.line(*start, *end, INKS[level], 0.9)
    sheet.canvas.restoreState()


def level_bar(
    sheet: Printout, x: float, y: float, width: float, height: float, counts: Mapping[Level, int]
) -> None:
    """All 78 facts in one bar, best first."""
    for level in LEVELS:
        if length := width * counts[level] / len(FACTS):
            sheet.box(x, y, length, height, fill=FILLS[level], stroke=FAINT, weight=0.3)
            x += length


def advice_box(sheet: Printout, advice: Report, top: float = HEIGHT - ADVICE_HEIGHT) -> None:
    sheet.box(0, top, WIDTH, ADVICE_HEIGHT, stroke=black, weight=1, radius=2)
    sheet.text(5, top + 7.5, sheet.words("report.next.title", **advice), 13, bold=True)
    sheet.text(5, top + 13.5, advice["why"], 10.5, color=GREY)
    sheet.canvas.setFillColor(black)
    sheet.canvas.setFont("Courier-Bold", 11)
    sheet.canvas.drawString(*sheet.at(5, top + 20), advice["command"])
