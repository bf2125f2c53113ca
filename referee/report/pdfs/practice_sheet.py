"""A page of sums to do with a pencil, made from a child's weak facts."""

import math
import random
from typing import NamedTuple

from reportlab.lib.colors import black

from referee.game.wording import written_sum
from referee.printing.sheet import FAINT, GREY, HEIGHT, WIDTH, Sheet, text_width
from referee.report.advice import next_table
from referee.report.child import FACTORS, Child
from referee.report.pdfs.parts import named_heading
from referee.report.records import Records

ROWS = 10
ROW_HEIGHT = 19.0
BLANK_WIDTH = 16.0
BLANKS = (
    (32, 30),
    (92, 34),
    (144, 24),
)  # where each column's boxes are, and the room for the words before them


class Question(NamedTuple):
    before: str  # the blank goes between these two
    after: str
    answer: int


def practice_pdf(records: Records, name: str, paper: str = "any") -> bytes:
    child = records.child(name)
    sheet = Sheet(f"{child.name}: practice sheet", paper)
    draw_practice(sheet, child)
    return sheet.pdf()


def questions_for(child: Child) -> list[list[Question]]:
    """Three columns that ask the same facts forwards, backwards and with a factor missing.

    Weak facts come first, twice where there is room, and tomorrow's table fills what is left.
    """
    weak = [tally.factors for tally in child.weak_facts]
    table = next_table([child])["table"]
    others = sorted(FACTORS[1:], key=lambda other: child.tally(table, other).level == "fluent")
    filler = [(table, other) for other in others if tuple(sorted((table, other))) not in weak]
    facts = [*weak, *(factors[::-1] for factors in weak), *filler][:ROWS]
    shuffler = random.Random(child.games)  # the same when printed again, and new after each game
    return [
        [ask(factors) for factors in shuffler.sample(facts, ROWS)]
        for ask in (_forwards, _backwards, _missing)
    ]


def _forwards(factors: tuple[int, ...]) -> Question:
    return Question(f"{written_sum(factors)} =", "", math.prod(factors))


def _backwards(factors: tuple[int, ...]) -> Question:
    return _forwards(factors[::-1])


def _missing(factors: tuple[int, ...]) -> Question:
    return Question(f"{written_sum(factors[:-1])} ×", f"= {math.prod(factors)}", factors[-1])


def draw_practice(sheet: Sheet, child: Child) -> None:
    about = "your tricky facts" if child.weak_facts else f"the {next_table([child])['table']} times table"
    top = named_heading(sheet, child.name, f"Practice sheet: {about}. Write the missing number in each box.")
    columns = questions_for(child)
    for (blank, room), questions in zip(BLANKS, columns, strict=True):
        for row, question in enumerate(questions):
            y = top + 11 + row * ROW_HEIGHT
            sheet.text(blank - 2, y, question.before, 16, align="right", room=room)
            sheet.box(blank, y - 7.5, BLANK_WIDTH, 11, stroke=black, weight=0.7, radius=1.5)
            sheet.text(blank + BLANK_WIDTH + 2, y, question.after, 16, room=18)
    _answers(sheet, columns)


def _answers(sheet: Sheet, columns: list[list[Question]]) -> None:
    fold = HEIGHT - 30
    sheet.canvas.saveState()
    sheet.canvas.setDash(4, 3)
    sheet.line(0, fold, WIDTH, fold, FAINT, 0.7)
    sheet.canvas.restoreState()
    sheet.text(0, fold + 6, "Answers: fold them back along the line before you start.", 9, color=GREY)
    for column, title in enumerate(("Left column:", "Middle column:", "Right column:")):
        answers = ",  ".join(str(question.answer) for question in columns[column])
        sheet.text(0, fold + 13 + 5.5 * column, title, 9, color=GREY)
        sheet.text(text_width("Middle column:", 9) + 3, fold + 13 + 5.5 * column, answers, 9, color=GREY)
