"""The class on one sheet, with a row for each child."""

from referee.messages.phrase import Phrase, all_of, sentences, verbatim
from referee.practice.tally import FACTS
from referee.printing.names import draw_name
from referee.printing.sheet import GREY, RIGHT, SHADE, WIDTH, Font, Pen, Printout
from referee.report.child import Child
from referee.report.pdfs.parts import ADVICE_TOP, LOOKS, NOTE, advice_box, level_bar, level_cell, today
from referee.report.records import Records
from referee.report.summaries import Report, class_report, class_row
from referee.report.text import worst_sums
from referee.text import ENGLISH, Catalogue

ROWS_A_PAGE, TALLEST_ROW = 40, 9.0
BOTTOM = ADVICE_TOP - 5
NAME_WIDTH, BAR, BAR_WIDTH, PRACTISE = 34.0, 50.0, 30.0, 126.0
# Where the columns of words begin and those of numbers end, with the room for their headings.
STARTS = {"name": (0.0, 32), "all_facts": (BAR, 28), "practise": (PRACTISE, 30)}
ENDS = {"games": (47.0, 13), "mastered": (97.0, 17), "slow": (109.0, 11), "wrong": (122.0, 12)}
ENDS["next_table"] = (WIDTH, 22)


def class_pdf(records: Records, paper: str = "any", words: Catalogue = ENGLISH) -> bytes:
    """Where nobody was ever named, the rows are the seats of the last game."""
    report = class_report(records, words)
    report["games"] = sum(seats[0].operator == "times" for seats in records.games)
    rows = report["children"] or [words.render(class_row(Child([seat]))) for seat in records.last_game]
    sheet = Printout(words("report.class_sheet.title"), paper, words)
    for start in range(0, len(rows) or 1, ROWS_A_PAGE):
        y = _top(sheet, report)
        if rows:
            y = _key_and_headings(sheet, y)
            height = min(TALLEST_ROW, (BOTTOM - y) / min(len(rows), ROWS_A_PAGE))
            for row in rows[start : start + ROWS_A_PAGE]:
                _row(sheet, y, height, row)
                y += height
            advice_box(sheet, report["next"], y + 5)
        sheet.canvas.showPage()
    return sheet.pdf()


def _top(sheet: Printout, report: Report) -> float:
    shared = [Phrase("report.class_sheet.shared_fact", **f) for f in report["practise"] if f["children"] > 1]
    troubling = Phrase("report.class_sheet.shared", facts=all_of(shared)) if shared else None
    summary = sentences(Phrase("report.class_sheet.games", count=report["games"], date=today()), troubling)
    y = sheet.heading(Phrase("report.class_sheet.heading"), summary)
    left_out = Phrase("report.class_sheet.left_out", count=len(report["skipped"]))
    note = sentences(verbatim(report["note"]), left_out if report["skipped"] else None)
    return sheet.paragraph(0, y - 3, note, NOTE) + 2


def _key_and_headings(sheet: Printout, y: float) -> float:
    names = {level: sheet.words(f"report.level.{level}").capitalize() for level in LOOKS}
    widths = sum(map(Font(9).width, names.values()))
    x, font = 0.0, Font(9 * min(1, (WIDTH - 10 * len(names)) / widths))
    for level, name in names.items():
        level_cell(sheet, x, y, 4, level)
        sheet.text(x + 5.5, y + 3.1, name, font)
        x += font.width(name) + 10
    for column, (x, room) in (STARTS | ENDS).items():
        heading = sheet.words(f"report.column.{column}", count=len(FACTS)).capitalize()
        sheet.text(x, y + 11, heading, Font(8.5, GREY), RIGHT if column in ENDS else 0, room)
    sheet.line(0, y + 12.5, WIDTH, y + 12.5)
    return y + 12.7


def _row(sheet: Printout, top: float, height: float, row: Report) -> None:
    size = min(10.5, 2 * height)
    y = top + height / 2 + size / 8
    draw_name(sheet, 0, y, row["name"], size, NAME_WIDTH)
    sheet.text(ENDS["games"][0], y, str(row["games"]), Font(size), RIGHT)
    level_bar(sheet, (BAR, top + height * 0.2, BAR_WIDTH, height * 0.6), row["counts"])
    for level in ("mastered", "slow", "wrong"):
        sheet.text(ENDS[level][0], y, str(row["counts"][level]) if row["checked"] else "–", Font(size), RIGHT)
    if row["practise"] or row["checked"]:
        sheet.text(PRACTISE, y, worst_sums(row, ",  "), Font(size), room=WIDTH - PRACTISE - 8)
    else:
        why = row["instead"] or Phrase("report.class_sheet.unchecked")
        sheet.text(PRACTISE, y, why, Font(size, GREY), room=WIDTH - PRACTISE - 8)
    sheet.text(WIDTH, y, str(row["table"] or "–"), Font(size, bold=True), RIGHT)
    sheet.line(0, top + height, WIDTH, top + height, Pen(SHADE))
