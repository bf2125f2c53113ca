import random

import pytest

from referee.printing import names, shaping
from referee.printing.sheet import WIDTH, Printout
from referee.text import ENGLISH
from tests.support.pdfs import ink_margins, page_pictures, page_texts

NAMES = ["Zoë", "(a) \\ <b>&amp;", "Łucja", "Ελένη", "Дмитрий", "محمد علي", "נועה", "李小龙", "प्रिया"]


def drawn(name: str, room: float = WIDTH) -> bytes:
    sheet = Printout(name, "any", ENGLISH)
    names.draw_name(sheet, 0, 20, name, 20, room)
    return sheet.pdf()


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_drawn_and_can_be_searched_for(name):
    pdf = drawn(name)
    assert page_pictures(pdf)[0].min() < 100
    assert sorted(page_texts(pdf)[0]) == sorted(name)  # readers differ on the order of right-to-left text


@pytest.mark.parametrize("name", ["W" * 40, "Ł" * 40, "李" * 40])
def test_a_long_name_stays_in_its_room(name):
    left, _, right, _ = ink_margins(page_pictures(drawn(name, room=40))[0])
    assert 30 < 210 - left - right <= 41


def test_words_that_read_leftwards_are_laid_out_from_the_right():
    assert shaping._left_to_right(["נועה", "לוי", "B"]) == ["B", "לוי", "נועה"]
    assert shaping._left_to_right(["Mo", "محمد", "علي"]) == ["Mo", "علي", "محمد"]


def test_without_the_shaper_a_western_name_is_printed_and_another_gets_a_line_to_write_on(monkeypatch):
    monkeypatch.setattr(names, "CAN_SHAPE", False)
    monkeypatch.delattr(names, "shaping")
    assert page_texts(drawn("Zoë")) == ["Zoë"]
    assert set(page_texts(drawn("李小龙"))[0]) == {"_"}


def test_no_letters_crash_it():
    chance = random.Random(1)
    for _ in range(40):
        letters = [
            chr(chance.choice([chance.randrange(32, 0xD800), chance.randrange(0xE000, 0x20000)]))
            for _ in range(6)
        ]
        assert len(page_texts(drawn("".join(letters), room=20))) == 1
