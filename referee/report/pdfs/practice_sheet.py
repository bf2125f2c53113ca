"""A page of sums to do with a pencil, made from a child's weak facts."""

import random
from typing import Any

from reportlab.lib.colors import black

from referee.messages.actions import result_of
from referee.messages.pupils import TABLES, Factors
from referee.practice.tally import in_order
from referee.printing.sheet import FAINT, HEIGHT, RIGHT, WIDTH, Font, Pen, Printout
from referee.report.advice import next_table
from referee.report.child import Child
from referee.report.pdfs.parts import NOTE, named_heading
from referee.report.records import Records
from referee.text import ENGLISH, Catalogue

ROWS, ROW_HEIGHT, BLANK_WIDTH = 10, 19.0, 16.0
BLANKS = (32, 30), (92, 34), (144, 24)  # where each column's boxes are, and the room before them
FOLD = HEIGHT - 30  # the answers are below it
Exercise = tuple[str, str, int]  # the words before the blank, those after it, and the answer


def practice_pdf(records: Records, name: str, paper: str = "any", words: Catalogue = ENGLISH) -> bytes:
    child = records.child(name)
    sheet = Printout(words("report.practice_sheet.title", name=child.name), paper, words)
    draw_practice(sheet, child)
    return sheet.pdf()


def draw_practice(sheet: Printout, child: Child) -> None:
    about = "tricky" if child.weak_facts else "table" if child.operator == "times" else "adding"
    subtitle = sheet.words(f"report.practice_sheet.{about}", table=next_table([child]))
    top = named_heading(sheet, child.name, subtitle)
    columns, titles = questions_for(child, sheet.words), sheet.words.entry("report.practice_sheet.columns")
    for (blank, room), questions in zip(BLANKS, columns, strict=True):
        for row, (before, after, _) in enumerate(questions):
            y = top + 11 + row * ROW_HEIGHT
            sheet.text(blank - 2, y, before, Font(16), RIGHT, room)
            sheet.box((blank, y - 7.5, BLANK_WIDTH, 11), pen=Pen(black, 0.7), radius=1.5)
            sheet.text(blank + BLANK_WIDTH + 2, y, after, Font(16), room=18)
    sheet.line(0, FOLD, WIDTH, FOLD, Pen(FAINT, 0.7, dashes=(4, 3)))
    sheet.text(0, FOLD + 6, sheet.words("report.practice_sheet.fold"), NOTE)
    for column, title in enumerate(titles):
        y, answers = FOLD + 13 + 5.5 * column, ",  ".join(str(answer) for *_, answer in columns[column])
        sheet.text(0, y, title, NOTE)
        sheet.text(max(map(NOTE.width, titles)) + 3, y, answers, NOTE)


def questions_for(child: Child, words: Catalogue = ENGLISH) -> list[list[Exercise]]:
    """Three columns that ask the same facts forwards, backwards and with a factor missing.

    Weak facts come first, twice where there is room, and tomorrow's table fills what is left.
    """
    weak, table = [tally.factors for tally in child.weak_facts], next_table([child])
    others = sorted(TABLES[1:], key=lambda other: child.tally(table, other).mastered)
    filler = [(table, other) for other in others if in_order((table, other)) not in weak]
    facts = [*weak, *(factors[::-1] for factors in weak), *filler][:ROWS]
    shuffler = random.Random(len(child.seats))  # the same when printed again, and new after each game
    return [
        [_exercise(child, factors[::direction], blank, words) for factors in shuffler.sample(facts, ROWS)]
        for direction, blank in ((1, -1), (-1, -1), (1, -2))
    ]


def _exercise(child: Child, factors: Factors, blank: int, words: Catalogue) -> Exercise:
    """The equation, cut in two where one of its numbers is left out. The result is the last of them."""
    numbers: list[Any] = [*factors, result_of(factors, child.operator)]
    answer, numbers[blank] = numbers[blank], "\0"
    before, after = words("report.equation", sum=child.written(numbers[:-1]), product=numbers[-1]).split("\0")
    return before.strip(), after.strip(), answer
