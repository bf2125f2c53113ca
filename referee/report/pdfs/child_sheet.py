"""A child's page, to send home: a sentence for a parent, progress, the heat map and what to practise."""

from reportlab.lib.colors import white

from referee.errors import RefereeError
from referee.messages.actions import result_of
from referee.messages.phrase import Phrase, all_of
from referee.practice.tally import FACTS
from referee.printing.chart import times_grid
from referee.printing.sheet import RIGHT, WIDTH, Font, Printout
from referee.report.pdfs.parts import (
    ADVICE_TOP,
    BODY,
    LOOKS,
    NOTE,
    TITLE,
    advice_box,
    level_bar,
    level_cell,
    named_heading,
    today,
)
from referee.report.pdfs.practice_sheet import draw_practice
from referee.report.records import Records
from referee.report.summaries import Report, child_report
from referee.text import ENGLISH, Catalogue

LINE, ROWS = 5.2, 5  # of the facts to practise
SMALLEST_CELL, LARGEST_CELL = 6.4, 8.6
SIDEBAR = 13 * LARGEST_CELL + 7  # where the column beside the map begins


def child_pdf(records: Records, name: str, paper: str = "any", words: Catalogue = ENGLISH) -> bytes:
    """Their page, and their practice sheet."""
    child = records.child(name)
    sheet = Printout(words("report.child_sheet.title", name=child.name), paper, words)
    _page(sheet, records, name)
    draw_practice(sheet, child)
    return sheet.pdf()


def home_pdf(
    records: Records, name: str | None = None, paper: str = "any", words: Catalogue = ENGLISH
) -> bytes:
    """One page for each named child, or for one of them."""
    if not records.children:
        raise RefereeError(Phrase("report.child_sheet.nobody"))
    sheet = Printout(words("report.child_sheet.everybody"), paper, words)
    for each in [name] if name else records.children:
        _page(sheet, records, each)
    return sheet.pdf()


def _page(sheet: Printout, records: Records, name: str) -> None:
    # Only the heading can draw a name in any script.
    report = child_report(records, name, sheet.words, Phrase("report.parent.your_child"))
    subject = Phrase(f"report.child_sheet.subject.{report['operator']}")
    subtitle = sheet.words(
        "report.child_sheet.subtitle", subject=subject, count=report["games"], date=today()
    )
    y = named_heading(sheet, report["name"], subtitle)
    y = sheet.paragraph(0, y - 2, report["sentence"], Font(11.5)) + 3
    if report["progress"]:
        y = _progress(sheet, y, report["progress"]) + 3
    # The map takes the room that the words leave.
    notes = [report["note"], *_other_notes(report, sheet.words)]
    listed = 9 + min(ROWS, len(report["practise"])) * LINE if report["practise"] else 0
    below = listed + sum(NOTE.height(note) + 1.5 for note in notes) + 5
    cell = max(SMALLEST_CELL, min(LARGEST_CELL, (ADVICE_TOP - below - y) / 13))
    for a, b, x, top in times_grid(sheet, (0, y, cell, cell), 9, report["operator"]):
        result = result_of((a, b), report["operator"])
        level_cell(sheet, x, top, cell, report["grid"][a - 1][b - 1], str(result))
    _sidebar(sheet, y, 13 * cell, report)
    y = sheet.paragraph(0, y + 13 * cell + 2, notes[0], NOTE) + 1.5
    _to_practise(sheet, y, report["practise"])
    y += listed
    for note in notes[1:]:
        y = sheet.paragraph(0, y, note, NOTE) + 1.5
    advice_box(sheet, report["next"], min(y + 4, ADVICE_TOP))
    sheet.canvas.showPage()


def _progress(sheet: Printout, y: float, progress: Report) -> float:
    """In words and, beside them, as two bars of the same facts. Returns where it ends."""
    right = SIDEBAR - 5 if progress["compared"] else WIDTH
    sheet.text(0, y + 4, progress["title"], TITLE, room=right)
    for row, when in enumerate(("then", "now") if progress["compared"] else ()):
        x, top, length = SIDEBAR + 15, y + 1 + 7 * row, WIDTH - SIDEBAR - 22
        sheet.text(SIDEBAR, top + 3.7, Phrase(f"report.progress.{when}"), Font(9), room=14)
        sheet.box((x, top, length, 5), white)
        sheet.box((x, top, length * progress[when] / progress["compared"], 5), LOOKS["fluent"][0])
        sheet.text(WIDTH, top + 3.8, str(progress[when]), Font(10.5, bold=True), RIGHT)
    end = sheet.paragraph(0, y + 5.5, progress["text"], BODY, right)
    return sheet.paragraph(0, max(end, y + 14) if progress["compared"] else end, progress["note"], NOTE)


def _sidebar(sheet: Printout, y: float, height: float, report: Report) -> None:
    """The map's key, and under it the weeks."""
    step, room = min(7.0, height / 16.6), WIDTH - SIDEBAR
    sheet.text(SIDEBAR, y + 3.5, Phrase("report.child_sheet.key", count=len(FACTS)), TITLE, room=room)
    for level, count in report["counts"].items():
        y += step
        level_cell(sheet, SIDEBAR, y, step - 1, level)
        label = sheet.words(f"report.level.{level}").capitalize()
        sheet.text(SIDEBAR + 8, y + step / 2 + 0.8, label, BODY, room=room - 15)
        sheet.text(WIDTH, y + step / 2 + 0.8, str(count), Font(10.5, bold=True), RIGHT)
    y += 1.6 * step
    sheet.text(SIDEBAR, y + 3.5, Phrase("report.child_sheet.weeks"), TITLE, room=room)
    for week in report["weeks"]:
        y += step
        sheet.text(SIDEBAR, y + step / 2 + 0.5, week["label"], Font(9), room=14)
        level_bar(sheet, (SIDEBAR + 15, y, room - 15, step - 1.5), week["counts"])


def _to_practise(sheet: Printout, y: float, facts: list[Report]) -> None:
    if facts:
        sheet.text(0, y + 5, Phrase("report.to_practise"), TITLE)
    for place, fact in enumerate(facts):
        x, line = place // ROWS * WIDTH / 2, y + 5.5 + (place % ROWS + 1) * LINE
        sheet.text(x, line, sheet.words("report.equation", **fact), Font(10.5, bold=True), room=26)
        sheet.text(x + 28, line, fact["why"], NOTE, room=WIDTH / 2 - 31)


def _other_notes(report: Report, words: Catalogue) -> list[str]:
    sums = [fact["sum"] for fact in report["unlucky"]]
    unlucky = words("report.child_sheet.unlucky", sums=all_of(sums)) if sums else None
    return [note for note in (unlucky, report["addition"]) if note]
