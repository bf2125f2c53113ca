"""One page of rules for a game and its options. Every word about the game comes from its `Rules`."""

from reportlab.lib.colors import black, white

from referee.game import Options, Rules, rules_for
from referee.game.dealing import how_to_deal
from referee.messages.phrase import Phrase, sentences, written_sum
from referee.printing.examples import WorkedTurn, explanation, worked_examples
from referee.printing.sheet import GREY, HEIGHT, LINE_HEIGHT, SHADE, WIDTH, Font, Pen, Printout
from referee.text import ENGLISH, Catalogue

HEADINGS = 37.0  # the width of the column of headings
SEAT_WIDTH = (WIDTH - HEADINGS) / 2
CARD_WIDTH, CARD_HEIGHT, CARD_STEP = 10.0, 14.5, 11.5
TURN_HEIGHT, SEAT_LABEL_HEIGHT, GAP = CARD_HEIGHT + 11.5, 7.5, 4.5
TYPE_SIZES = (13, 12.5, 12, 11.5, 11, 10.5, 10, 9)


def rules_pdf(
    options: Options, paper: str = "any", players: int | None = None, words: Catalogue = ENGLISH
) -> bytes:
    """With `players` unknown, the deal is given for each number that can play."""
    rules = rules_for(options)
    if players is not None:
        rules.check_players(players)
    sections = {words("printing.rules.get_ready"): words.say(sentences(*how_to_deal(rules, players)))}
    sections |= {words(f"games.heading.{key}"): words.say(how) for key, how in rules.how_to_play().items()}
    examples = worked_examples(rules)
    sheet = Printout(words("printing.rules.title", game=rules.title), paper, words)
    y = sheet.heading(rules.title, rules.summary)
    room = HEIGHT - y - sum(2 * GAP + SEAT_LABEL_HEIGHT + TURN_HEIGHT * len(t) for t in examples.values())
    for size in TYPE_SIZES:
        lines = sum(len(Font(size).wrap(text, WIDTH - HEADINGS)) for text in sections.values())
        if lines * size * LINE_HEIGHT + GAP * len(sections) <= room:
            break
    for heading, text in sections.items():
        sheet.paragraph(0, y, heading, Font(size, bold=True), HEADINGS)
        y = sheet.paragraph(HEADINGS, y, text, Font(size)) + GAP
    for kind, turns in examples.items():
        sheet.line(0, y, WIDTH, y)
        sheet.paragraph(0, y + GAP, words(f"printing.rules.{kind}"), Font(size, bold=True), HEADINGS)
        y = _example(sheet, y + GAP, rules, turns, size) + GAP
    return sheet.pdf()


def _example(sheet: Printout, y: float, rules: Rules, turns: list[WorkedTurn], size: float) -> float:
    columns = {seat: HEADINGS + n * SEAT_WIDTH for n, seat in enumerate(turns[0].step.products)}
    for seat, x in columns.items():
        sheet.paragraph(x, y, Phrase("printing.example.player", number=seat), Font(size, GREY))
    y += SEAT_LABEL_HEIGHT
    for step, face_down in turns:
        for seat, hand in step.turn.hands.items():
            x = _cards(sheet, columns[seat], y, face_down, list(hand))
            if rules.multiplies:
                written = written_sum(step.factors[seat], rules.operator)
                working = Phrase("play.hand.written_result", sum=written, result=step.products[seat])
                font, room = Font(size, bold=seat == step.outcome.winner), SEAT_WIDTH - len(hand) * CARD_STEP
                sheet.text(x + 1, y + CARD_HEIGHT / 2 + 1.5, working, font, room=room - 4)
        sheet.paragraph(HEADINGS, y + CARD_HEIGHT + 2, explanation(rules, step), Font(size))
        y += TURN_HEIGHT
    return y


def _cards(sheet: Printout, x: float, y: float, face_down: int, ranks: list[str]) -> float:
    """A fan of backs, and then the faces in a row. Returns where they end."""
    for back in range(face_down):
        sheet.box((x, y, CARD_WIDTH, CARD_HEIGHT), white, Pen(black), radius=1.2)
        sheet.box((x + 1.2, y + 1.2, CARD_WIDTH - 2.4, CARD_HEIGHT - 2.4), SHADE)
        x += 3 if back < face_down - 1 else CARD_STEP
    for rank in ranks:
        sheet.box((x, y, CARD_WIDTH, CARD_HEIGHT), pen=Pen(black), radius=1.2)
        size = min(16, (CARD_WIDTH - 2) / Font(1, bold=True).width(rank))
        sheet.label(x + CARD_WIDTH / 2, y + CARD_HEIGHT / 2, rank, Font(size, bold=True))
        x += CARD_STEP
    return x
