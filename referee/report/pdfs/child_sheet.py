"""One child's heat map and progress, followed by their practice sheet."""

from datetime import date

from referee.practice.tally import FACTS
from referee.printing.chart import times_grid
from referee.printing.sheet import GREY, RIGHT, WIDTH, Font, Printout
from referee.report.pdfs.parts import BODY, NOTE, TITLE, advice_box, level_bar, level_cell, named_heading
from referee.report.pdfs.practice_sheet import draw_practice
from referee.report.records import Records
from referee.report.summaries import Report, child_report
from referee.text import ENGLISH, Catalogue

CELL, LINE = 9.0, 5.6
SIDEBAR = 13 * CELL + 7  # where the column beside the map begins


def child_pdf(records: Records, name: str, paper: str = "any", words: Catalogue = ENGLISH) -> bytes:
    report = child_report(records, name, words)
    sheet = Printout(words("report.child_sheet.title", name=report["name"]), paper, words)
    top = named_heading(sheet, report["name"], words("report.child_sheet.subtitle", count=report["games"]))
    for a, b, x, y in times_grid(sheet, (0, top, CELL, CELL), 10):
        level_cell(sheet, x, y, CELL, report["grid"][a - 1][b - 1], str(a * b))
    _sidebar(sheet, top, report, words)
    y = sheet.paragraph(0, top + 13 * CELL + 2.5, report["note"], NOTE) + 9
    _fact_lists(sheet, y, report["practise"], report["unlucky"])
    advice_box(sheet, report["next"])
    sheet.canvas.showPage()
    draw_practice(sheet, records.child(name))
    return sheet.pdf()


def _sidebar(sheet: Printout, y: float, report: Report, words: Catalogue) -> None:
    """The map's key, and under it the weeks."""
    sheet.text(SIDEBAR, y + 3.5, words("report.child_sheet.key", count=len(FACTS)), TITLE)
    for level, count in report["counts"].items():
        y += 7
        level_cell(sheet, SIDEBAR, y - 0.5, 5.5, level)
        sheet.text(SIDEBAR + 8, y + 3.6, words(f"report.level.{level}").capitalize(), BODY)
        sheet.text(WIDTH, y + 3.6, str(count), Font(10.5, bold=True), RIGHT)
    y += 13
    sheet.text(SIDEBAR, y + 4, words("report.child_sheet.weeks"), TITLE)
    for week in report["weeks"]:
        y, monday = y + 7, date.fromisoformat(week["week"])
        month = words.entry("report.child_sheet.months")[monday.month - 1]
        sheet.text(SIDEBAR, y + 3.7, words("report.child_sheet.day", day=monday.day, month=month), Font(9))
        level_bar(sheet, (SIDEBAR + 13, y, WIDTH - SIDEBAR - 13, 5), week["counts"])


def _fact_lists(sheet: Printout, y: float, practise: list[Report], unlucky: list[Report]) -> None:
    if practise or not unlucky:
        sheet.text(0, y, sheet.words("report.to_practise"), TITLE)
    if not practise and not unlucky:
        sheet.text(0, y + 7, sheet.words("report.child_sheet.nothing_to_practise"), Font(10.5, GREY))
    for row, fact in enumerate(practise):
        sheet.text(0, y + 7 + row * LINE, sheet.words("report.equation", **fact), Font(10.5, bold=True))
        sheet.text(37, y + 7 + row * LINE, fact["why"], Font(9.5, GREY), room=SIDEBAR - 42)
    if unlucky:
        x = SIDEBAR if practise else 0
        sheet.text(x, y, sheet.words("report.child_sheet.unlucky"), TITLE)
        for row, fact in enumerate(unlucky):
            sheet.text(x, y + 7 + row * LINE, sheet.words("report.equation", **fact), BODY)
        sheet.paragraph(x, y + 4 + len(unlucky) * LINE, sheet.words("report.child_sheet.about_luck"), NOTE)
