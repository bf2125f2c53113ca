"""A certificate for a mastered times table."""

from reportlab.lib.colors import HexColor, black

from referee.errors import RefereeError
from referee.messages.phrase import Phrase, written_sum
from referee.printing.cards import draw_star
from referee.printing.names import draw_name, name_width
from referee.printing.sheet import CENTER, GREY, HEIGHT, WIDTH, Font, Pen, Printout
from referee.report.pdfs.parts import today
from referee.report.records import Records
from referee.score.names import name_key, tidy_name
from referee.text import ENGLISH, Catalogue

GOLD, GREEN = HexColor("#e8b021"), HexColor("#2e7d46")
MIDDLE, ROOM = WIDTH / 2, WIDTH - 30


def certificate_pdf(
    records: Records, name: str, table: int, paper: str = "any", words: Catalogue = ENGLISH
) -> bytes:
    """Raises RefereeError unless it has been earned. The refusal names no other child."""
    child = records.children.get(name_key(name))
    if child is None or table not in child.mastered_tables():
        raise RefereeError(Phrase("report.certificate.not_yet", name=tidy_name(name), table=table))
    sheet = Printout(words("report.certificate.file", name=child.name, table=table), paper, words)

    def centred(y: float, key: str, font: Font) -> None:
        sheet.text(MIDDLE, y, Phrase(f"report.certificate.{key}", table=table), font, CENTER, ROOM)

    sheet.box((1, 1, WIDTH - 2, HEIGHT - 2), pen=Pen(GREEN, 5), radius=6)
    sheet.box((5, 5, WIDTH - 10, HEIGHT - 10), pen=Pen(GOLD, 1.5), radius=3.5)
    centred(34, "title", Font(40, GREEN, bold=True))
    for across, radius in ((-58, 7), (-40, 10), (0, 29), (40, 10), (58, 7)):
        draw_star(sheet, MIDDLE + across, 76, radius, GOLD)
    sheet.label(MIDDLE, 76, str(table), Font(46, bold=True))
    width = min(ROOM, name_width(child.name) * 40)
    draw_name(sheet, MIDDLE - width / 2, 126, child.name, 40, width)
    centred(142, "mastered", Font(22))
    for place, other in enumerate(range(2, 11)):
        fact = Phrase("report.equation", sum=written_sum((other, table)), product=other * table)
        sheet.text(MIDDLE + 46 * (place // 3 - 1), 164 + 10 * (place % 3), fact, Font(15, GREY), CENTER)
    centred(202, "praise", Font(16, GREEN, bold=True))
    sheet.text(50, 226, today(), Font(13), CENTER, 60)
    for x, label in ((50, "date"), (WIDTH - 50, "signed")):
        sheet.line(x - 30, 228, x + 30, 228, Pen(black))
        sheet.text(x, 233, Phrase(f"report.certificate.{label}"), Font(10, GREY), CENTER, 60)
    return sheet.pdf()
