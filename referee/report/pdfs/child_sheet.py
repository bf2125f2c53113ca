"""One child's heat map and progress, followed by their practice sheet."""

from datetime import date

from referee.printing.chart import times_grid
from referee.printing.sheet import GREY, WIDTH, Printout
from referee.report.child import FACTS
from referee.report.pdfs.parts import advice_box, level_bar, level_cell, level_name, named_heading
from referee.report.pdfs.practice_sheet import draw_practice
from referee.report.records import Records
from referee.report.summaries import Report, child_report
from referee.report.tally import LEVELS
from referee.text import ENGLISH, Catalogue

CELL = 9.0
SIDEBAR = 13 * CELL + 7  # where the column beside the map begins
LINE = 5.6


def child_pdf(records: Records, name: str, paper: str = "any", words: Catalogue = ENGLISH) -> bytes:
    report = child_report(records, name, words)
    sheet = Printout(words("report.child_sheet.title", name=report["name"]), paper, words)
    top = named_heading(sheet, report["name"], words("report.child_sheet.subtitle", count=report["games"]))
    for a, b, x, y in times_grid(sheet, 0, top, CELL, CELL, 10):
        level_cell(sheet, x, y, CELL, report["grid"][a - 1][b - 1], str(a * b))
    _weeks(sheet, _key(sheet, top, report) + 7, report["weeks"])

    y = sheet.paragraph(0, top + 13 * CELL + 2.5, WIDTH, report["note"], 9, GREY) + 9
    if report["practise"] or not report["unlucky"]:
        _to_practise(sheet, y, report["practise"])
    if report["unlucky"]:
        left = SIDEBAR if report["practise"] else 0
        _unlucky(sheet, left, y, report["unlucky"])
    advice_box(sheet, report["next"])
    sheet.end_page()
    draw_practice(sheet, records.child(name))
    return sheet.pdf()


def _key(sheet: Printout, y: float, report: Report) -> float:
    sheet.text(SIDEBAR, y + 3.5, sheet.words("report.child_sheet.key", count=len(FACTS)), 12, bold=True)
    y += 6.5
    for level in LEVELS:
        level_cell(sheet, SIDEBAR, y, 5.5, level)
        sheet.text(SIDEBAR + 8, y + 4.1, level_name(sheet, level), 10.5)
        sheet.text(WIDTH, y + 4.1, str(report["counts"][level]), 10.5, bold=True, align="right")
        y += 7
    return y


def _weeks(sheet: Printout, y: float, weeks: list[Report]) -> None:
    sheet.text(SIDEBAR, y + 3.5, sheet.words("report.child_sheet.weeks"), 12, bold=True)
    y += 6.5
    for week in weeks:
        monday = date.fromisoformat(week["week"])
        month = sheet.words.entry("report.child_sheet.months")[monday.month - 1]
        sheet.text(SIDEBAR, y + 3.7, sheet.words("report.child_sheet.day", day=monday.day, month=month), 9)
        level_bar(sheet, SIDEBAR + 13, y, WIDTH - SIDEBAR - 13, 5, week["counts"])
        y += 7


def _to_practise(sheet: Printout, y: float, facts: list[Report]) -> None:
    sheet.text(0, y, sheet.words("report.to_practise"), 12, bold=True)
    if not facts:
        sheet.text(0, y + 7, sheet.words("report.child_sheet.nothing_to_practise"), 10.5, color=GREY)
    for row, fact in enumerate(facts):
        sheet.text(0, y + 7 + row * LINE, sheet.words("report.equation", **fact), 10.5, bold=True)
        sheet.text(37, y + 7 + row * LINE, fact["why"], 9.5, color=GREY, room=SIDEBAR - 42)


def _unlucky(sheet: Printout, x: float, y: float, facts: list[Report]) -> None:
    sheet.text(x, y, sheet.words("report.child_sheet.unlucky"), 12, bold=True)
    for row, fact in enumerate(facts):
        sheet.text(x, y + 7 + row * LINE, sheet.words("report.equation", **fact), 10.5)
    note = sheet.words("report.child_sheet.about_luck")
    sheet.paragraph(x, y + 4 + len(facts) * LINE, WIDTH - x, note, 9, GREY)
