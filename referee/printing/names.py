"""Typed names, in any script. The fonts built into PDF cover only Western Europe, so others are outlines."""

from importlib.util import find_spec

from reportlab.lib.colors import black
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import FILL_NON_ZERO

from referee.printing.sheet import Font, Printout

if CAN_SHAPE := find_spec("uharfbuzz") is not None:  # it is not made for Windows on ARM
    from referee.printing import shaping

SMALLEST = 0.7  # of the size asked for; a name that is too long even then is cut short
LONGEST = 120  # characters
TO_WRITE_ON = "_" * 12  # in place of a name that cannot be drawn


def draw_name(sheet: Printout, x: float, y: float, name: str, size: float, room: float) -> None:
    """Draw a name in bold, standing on `y` and no wider than `room`."""
    name = _drawable(name)[:LONGEST]
    while len(name) > 2 and name_width(name) * size * SMALLEST > room:
        name = name.removesuffix("…")[:-1] + "…"
    size = min(size, room / (name_width(name) or 1))
    if _is_western(name):
        sheet.text(x, y, name, Font(size, bold=True))
        return
    canvas, path, (left, bottom) = sheet.canvas, sheet.canvas.beginPath(), sheet.at(x, y)
    shaping.outline(path, name, left, bottom, size)
    # Outlines cannot be searched or read aloud, so the letters go in too, on an invisible stand-in.
    canvas.addLiteral(f"/Span <</ActualText <FEFF{name.encode('utf-16-be', 'replace').hex()}>>> BDC")
    canvas.saveState()
    canvas.setFont("Helvetica", size)
    canvas.drawString(left, bottom, "_", mode=3)
    canvas.restoreState()
    canvas.addLiteral("EMC")
    canvas.setFillColor(black)
    canvas.drawPath(path, stroke=False, fill=True, fillMode=FILL_NON_ZERO)


def _drawable(name: str) -> str:
    return name if CAN_SHAPE or _is_western(name) else TO_WRITE_ON


def _is_western(name: str) -> bool:
    return name.encode("cp1252", "ignore").decode("cp1252") == name


def name_width(name: str) -> float:
    """In millimetres, at a size of one point."""
    name = _drawable(name)
    return Font(1, bold=True).width(name) if _is_western(name) else shaping.width_in_ems(name) / mm
