"""A page of sums to do with a pencil, made from a child's weak facts."""

import math
import random
from typing import Any, NamedTuple

from reportlab.lib.colors import black

from referee.messages.phrase import written_sum
from referee.printing.sheet import FAINT, GREY, HEIGHT, WIDTH, Printout, text_width
from referee.report.advice import next_table
from referee.report.child import FACTORS, Child
from referee.report.pdfs.parts import named_heading
from referee.report.records import Records
from referee.text import ENGLISH, Catalogue

ROWS = 10
ROW_HEIGHT = 19.0
BLANK_WIDTH = 16.0
BLANKS = (32, 30), (92, 34), (144, 24)  # where each column's boxes are, and the room before them


class Exercise(NamedTuple):
    before: str  # the blank goes between these two
    after: str
    answer: int


def practice_pdf(records: Records, name: str, paper: str = "any", words: Catalogue = ENGLISH) -> bytes:
    child = records.child(name)
    sheet = Printout(words("report.practice_sheet.title", name=child.name), paper, words)
    draw_practice(sheet, child)
    return sheet.pdf()


def questions_for(child: Child, words: Catalogue = ENGLISH) -> list[list[Exercise]]:
    """Three columns that ask the same facts forwards, backwards and with a factor missing.

    Weak facts come first, twice where there is room, and tomorrow's table fills what is left.
    """
    weak = [tally.factors for tally in child.weak_facts]
    table = next_table([child])["table"]
    others = sorted(FACTORS[1:], key=lambda other: child.tally(table, other).level == "fluent")
    filler = [(table, other) for other in others if tuple(sorted((table, other))) not in weak]
    facts = [*weak, *(factors[::-1] for factors in weak), *filler][:ROWS]
    shuffler = random.Random(child.games)  # the same when printed again, and new after each game
    forwards, backwards, missing = (shuffler.sample(facts, ROWS) for _ in range(3))
    return [
        [_exercise(factors, len(factors), words) for factors in forwards],
        [_exercise(factors[::-1], len(factors), words) for factors in backwards],
        [_exercise(factors, len(factors) - 1, words) for factors in missing],
    ]


def _exercise(factors: tuple[int, ...], blank: int, words: Catalogue) -> Exercise:
    """The equation, cut in two where one of its numbers is left out."""
    numbers: list[Any] = [*factors, math.prod(factors)]
    answer, numbers[blank] = numbers[blank], "\0"
    before, after = words("report.equation", sum=written_sum(numbers[:-1]), product=numbers[-1]).split("\0")
    return Exercise(before.strip(), after.strip(), answer)


def draw_practice(sheet: Printout, child: Child) -> None:
    about = "report.practice_sheet.tricky" if child.weak_facts else "report.practice_sheet.table"
    top = named_heading(sheet, child.name, sheet.words(about, table=next_table([child])["table"]))
    columns = questions_for(child, sheet.words)
    for (blank, room), questions in zip(BLANKS, columns, strict=True):
        for row, question in enumerate(questions):
            y = top + 11 + row * ROW_HEIGHT
            sheet.text(blank - 2, y, question.before, 16, align="right", room=room)
            sheet.box(blank, y - 7.5, BLANK_WIDTH, 11, stroke=black, weight=0.7, radius=1.5)
            sheet.text(blank + BLANK_WIDTH + 2, y, question.after, 16, room=18)
    _answers(sheet, columns)


def _answers(sheet: Printout, columns: list[list[Exercise]]) -> None:
    fold = HEIGHT - 30
    sheet.canvas.saveState()
    sheet.canvas.setDash(4, 3)
    sheet.line(0, fold, WIDTH, fold, FAINT, 0.7)
    sheet.canvas.restoreState()
    sheet.text(0, fold + 6, sheet.words("report.practice_sheet.fold"), 9, color=GREY)
    titles = sheet.words.entry("report.practice_sheet.columns")
    indent = max(text_width(title, 9) for title in titles) + 3
    for column, title in enumerate(titles):
        answers = ",  ".join(str(question.answer) for question in columns[column])
        sheet.text(0, fold + 13 + 5.5 * column, title, 9, color=GREY)
        sheet.text(indent, fold + 13 + 5.5 * column, answers, 9, color=GREY)
