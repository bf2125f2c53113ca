"""One page of rules for a game and its options. Every word about the game comes from its `Rules`."""

from reportlab.lib.colors import black, white

from referee.game import Options, Rules, rules_for
from referee.game.dealing import how_to_deal
from referee.messages.phrase import sentences, written_sum
from referee.printing.examples import WorkedTurn, player_name, worked_turn, worked_war
from referee.printing.sheet import (
    FAINT,
    GREY,
    HEIGHT,
    LINE_HEIGHT,
    SHADE,
    WIDTH,
    Printout,
    text_width,
    wrapped,
)
from referee.text import ENGLISH, Catalogue

HEADINGS = 37.0  # the width of the column of headings
SEAT_WIDTH = (WIDTH - HEADINGS) / 2
CARD_WIDTH, CARD_HEIGHT, CARD_STEP = 10.0, 14.5, 11.5
TURN_HEIGHT = CARD_HEIGHT + 11.5
SEAT_LABEL_HEIGHT = 7.5
GAP = 4.5
TYPE_SIZES = (13, 12.5, 12, 11.5, 11, 10.5, 10, 9)


def rules_pdf(
    options: Options, paper: str = "any", players: int | None = None, words: Catalogue = ENGLISH
) -> bytes:
    """With `players` unknown, the deal is given for each number that can play."""
    rules = rules_for(options)
    if players is not None:
        rules.check_players(players)
    sections = [(words("printing.rules.get_ready"), words.say(sentences(*how_to_deal(rules, players))))]
    sections += [(words(f"games.heading.{key}"), words.say(how)) for key, how in rules.how_to_play().items()]
    examples = [(words("printing.rules.turn"), worked_turn(rules))]
    if war := worked_war(rules):
        examples.append((words("printing.rules.war"), war))

    sheet = Printout(words("printing.rules.title", game=rules.title), paper, words)
    y = sheet.heading(words.say(rules.title), words.say(rules.summary))
    room = HEIGHT - y - sum(2 * GAP + SEAT_LABEL_HEIGHT + TURN_HEIGHT * len(turns) for _, turns in examples)
    size = next((size for size in TYPE_SIZES if _height(sections, size) <= room), TYPE_SIZES[-1])
    for heading, text in sections:
        sheet.paragraph(0, y, HEADINGS, heading, size, bold=True)
        y = sheet.paragraph(HEADINGS, y, WIDTH - HEADINGS, text, size) + GAP
    for heading, turns in examples:
        sheet.line(0, y, WIDTH, y)
        sheet.paragraph(0, y + GAP, HEADINGS, heading, size, bold=True)
        y = _example(sheet, y + GAP, rules, turns, size) + GAP
    return sheet.pdf()


def _height(sections: list[tuple[str, str]], size: float) -> float:
    return sum(len(wrapped(text, WIDTH - HEADINGS, size)) * size * LINE_HEIGHT + GAP for _, text in sections)


def _example(sheet: Printout, y: float, rules: Rules, turns: list[WorkedTurn], size: float) -> float:
    for column, seat in enumerate(turns[0].step.products):
        sheet.paragraph(
            HEADINGS + column * SEAT_WIDTH, y, SEAT_WIDTH, sheet.words.say(player_name(seat)), size, GREY
        )
    y += SEAT_LABEL_HEIGHT
    for turn in turns:
        for column, (seat, hand) in enumerate(turn.step.turn.hands.items()):
            x = _face_down(sheet, HEADINGS + column * SEAT_WIDTH, y, turn.face_down)
            for rank in hand:
                _card(sheet, x, y, rank)
                x += CARD_STEP
            if rules.multiplies:
                written = written_sum(turn.step.factors[seat], rules.operator)
                working = sheet.words(
                    "play.hand.written_result", sum=written, result=turn.step.products[seat]
                )
                won = seat == turn.step.outcome.winner
                room = SEAT_WIDTH - len(hand) * CARD_STEP - 4
                sheet.text(x + 1, y + CARD_HEIGHT / 2 + 1.5, working, size, bold=won, room=room)
        sheet.paragraph(
            HEADINGS, y + CARD_HEIGHT + 2, WIDTH - HEADINGS, sheet.words.say(turn.explanation), size
        )
        y += TURN_HEIGHT
    return y


def _face_down(sheet: Printout, x: float, y: float, count: int) -> float:
    """A fan of backs. Returns where the next card goes."""
    for index in range(count):
        sheet.box(x + 3 * index, y, CARD_WIDTH, CARD_HEIGHT, fill=white, stroke=black, radius=1.2)
        sheet.box(x + 3 * index + 1.2, y + 1.2, CARD_WIDTH - 2.4, CARD_HEIGHT - 2.4, fill=SHADE, stroke=FAINT)
    return x + 3 * (count - 1) + CARD_STEP if count else x


def _card(sheet: Printout, x: float, y: float, rank: str) -> None:
    sheet.box(x, y, CARD_WIDTH, CARD_HEIGHT, stroke=black, radius=1.2)
    size = min(16, (CARD_WIDTH - 2) / text_width(rank, 1, bold=True))
    sheet.label(x + CARD_WIDTH / 2, y + CARD_HEIGHT / 2, rank, size, bold=True)
