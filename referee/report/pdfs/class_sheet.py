"""The class on one sheet, with a row for each child."""

from referee.messages.phrase import Phrase, all_of, sentences, verbatim
from referee.printing.names import draw_name
from referee.printing.sheet import GREY, HEIGHT, SHADE, WIDTH, Printout, text_width
from referee.report.child import FACTS, Child
from referee.report.pdfs.parts import ADVICE_HEIGHT, advice_box, level_bar, level_cell, level_name
from referee.report.records import Records
from referee.report.summaries import Report, class_report, class_row
from referee.report.tally import LEVELS
from referee.text import ENGLISH, Catalogue

ROWS_A_PAGE = 40
TALLEST_ROW = 9.0
BOTTOM = HEIGHT - ADVICE_HEIGHT - 5
NAME_WIDTH, BAR, BAR_WIDTH, PRACTISE = 36.0, 51.0, 36.0, 127.0
GAMES, TABLE = 47.0, WIDTH  # the right edges of columns of numbers
COUNT_COLUMNS = {"fluent": 100.0, "slow": 110.0, "wrong": 122.0}


def class_pdf(records: Records, paper: str = "any", words: Catalogue = ENGLISH) -> bytes:
    """Where nobody was ever named, the rows are the seats of the last game."""
    report = class_report(records, words)
    rows = report["children"] or [
        words.render(class_row(Child([seat]))) for game in records.games[-1:] for seat in game.seats
    ]
    sheet = Printout(words("report.class_sheet.title"), paper, words)
    for start in range(0, len(rows) or 1, ROWS_A_PAGE):
        y = _top(sheet, report)
        if rows:
            y = _column_headings(sheet, _key(sheet, y))
            height = min(TALLEST_ROW, (BOTTOM - y) / min(len(rows), ROWS_A_PAGE))
            for row in rows[start : start + ROWS_A_PAGE]:
                _row(sheet, y, height, row)
                y += height
            advice_box(sheet, report["next"], y + 5)
        sheet.end_page()
    return sheet.pdf()


def _top(sheet: Printout, report: Report) -> float:
    shared = [Phrase("report.class_sheet.shared_fact", **f) for f in report["practise"] if f["children"] > 1]
    summary = sentences(
        Phrase("report.class_sheet.games", count=report["games"]),
        Phrase("report.class_sheet.shared", facts=all_of(shared)) if shared else None,
    )
    y = sheet.heading(sheet.words("report.class_sheet.heading"), sheet.words.say(summary))
    left_out = Phrase("report.class_sheet.left_out", count=len(report["skipped"]))
    note = sentences(verbatim(report["note"]), left_out if report["skipped"] else None)
    return sheet.paragraph(0, y - 3, WIDTH, sheet.words.say(note), 9, GREY) + 2


def _key(sheet: Printout, y: float) -> float:
    x = 0.0
    for level in LEVELS:
        level_cell(sheet, x, y, 4, level)
        sheet.text(x + 5.5, y + 3.1, level_name(sheet, level), 9)
        x += text_width(level_name(sheet, level), 9) + 12
    return y + 11


def _column_headings(sheet: Printout, y: float) -> float:
    for x, key in (
        (0, "report.column.name"),
        (BAR, "report.class_sheet.all_facts"),
        (PRACTISE, "report.to_practise"),
    ):
        sheet.text(x, y, sheet.words(key, count=len(FACTS)), 8.5, color=GREY)
    counts = [(x, f"report.column.{level}") for level, x in COUNT_COLUMNS.items()]
    for x, key in ((GAMES, "report.column.games"), *counts, (TABLE, "report.class_sheet.next_table")):
        sheet.text(x, y, sheet.words(key).capitalize(), 8.5, align="right", color=GREY)
    sheet.line(0, y + 1.5, WIDTH, y + 1.5)
    return y + 1.7


def _row(sheet: Printout, top: float, height: float, row: Report) -> None:
    size = min(10.5, 2 * height)
    y = top + height / 2 + size / 8
    draw_name(sheet, 0, y, row["name"], size, NAME_WIDTH)
    sheet.text(GAMES, y, str(row["games"]), size, align="right")
    level_bar(sheet, BAR, top + height * 0.2, BAR_WIDTH, height * 0.6, row["counts"])
    for level, x in COUNT_COLUMNS.items():
        sheet.text(x, y, str(row["counts"][level]) if row["checked"] else "–", size, align="right")
    facts = ",  ".join(fact["sum"].replace(" ", "") for fact in row["practise"][:3])
    if facts:
        sheet.text(PRACTISE, y, facts, size, room=TABLE - PRACTISE - 8)
    elif not row["checked"]:
        sheet.text(PRACTISE, y, sheet.words("report.class_sheet.unchecked"), size, color=GREY)
    sheet.text(TABLE, y, str(row["table"]), size, bold=True, align="right")
    sheet.line(0, top + height, WIDTH, top + height, SHADE)
