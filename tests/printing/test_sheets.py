from collections import Counter

import cv2
import numpy as np
import pypdfium2
import pytest

from datasets.art.our_cards import cut_out
from referee.errors import UsageError
from referee.game import Options
from referee.printing import cards_pdf, chart_pdf, rules_pdf
from referee.printing.sheet import PAGE_SIZES
from tests.support.pdfs import ink_margins, page_pictures, page_texts

A4, LETTER = (595.3, 841.9), (612.0, 792.0)
SHEETS = {
    "cards": lambda paper: cards_pdf(paper, up_to=3, backs=True),
    "rules": lambda paper: rules_pdf(Options(), paper),
    "chart": chart_pdf,
}


def numbers_on(pdf: bytes) -> Counter[int]:
    return Counter(int(word) for text in page_texts(pdf) for word in text.split() if word.isdigit())


def blots(card: np.ndarray) -> np.ndarray:
    """The left, top, width, height and area of each separate patch of black."""
    return cv2.connectedComponentsWithStats((card.max(axis=2) < 100).astype(np.uint8))[2][1:]


@pytest.mark.parametrize("sheet", SHEETS)
@pytest.mark.parametrize("paper", PAGE_SIZES)
def test_sheets_are_vectors_that_keep_clear_of_the_papers_edge(sheet, paper):
    pdf = SHEETS[sheet](paper)
    size = {"a4": A4, "letter": LETTER, "any": (A4[0], LETTER[1])}[paper]
    assert pypdfium2.PdfDocument(pdf)[0].get_size() == pytest.approx(size, abs=0.1)
    assert b"/Subtype /Image" not in pdf
    assert all(min(ink_margins(page)) > 6.35 for page in page_pictures(pdf))


def test_the_deck_is_four_pages_of_twelve_and_light_on_ink():
    pdf = cards_pdf()
    pages = page_pictures(pdf)
    assert [len(cut_out(page)) for page in pages] == [12] * 4
    assert numbers_on(pdf) == dict.fromkeys(range(1, 13), 4)
    for page in pages:
        assert page.mean() > 0.93 * 255
        assert np.ptp(page, axis=2).max() < 8  # no colour


def test_only_six_and_nine_are_underlined():
    cards = cut_out(page_pictures(cards_pdf())[0])
    underlined = [
        number
        for number, card in enumerate(cards, start=1)
        if any(width > 4 * height and top > card.shape[0] / 2 for _, top, width, height, _ in blots(card))
    ]
    assert underlined == [6, 9]


def test_each_set_has_a_mark_of_its_own():
    pages = page_pictures(cards_pdf(), dpi=150)
    fullness = []  # of the box round the mark
    for page in pages:
        marks = [min(blots(card), key=lambda blot: blot[1]) for card in cut_out(page)]
        fullness.append([area / (width * height) for _, _, width, height, area in marks])
    dot, square, triangle, star = np.pi / 4, 1.0, 0.5, 0.36
    assert pytest.approx(np.tile([dot, square, triangle, star], (12, 1)), abs=0.07) == np.array(fullness).T


@pytest.mark.parametrize(("up_to", "cards_on_pages"), [(2, [8]), (5, [12, 8]), (10, [12, 12, 12, 4])])
def test_a_smaller_deck_takes_fewer_pages(up_to, cards_on_pages):
    pdf = cards_pdf(up_to=up_to)
    assert numbers_on(pdf) == dict.fromkeys(range(1, up_to + 1), 4)
    assert [len(cut_out(page)) for page in page_pictures(pdf)] == cards_on_pages


def test_backs_cover_every_card_once_the_paper_is_turned_over():
    pages = page_pictures(cards_pdf(up_to=5, backs=True))
    assert len(pages) == 4
    for face, back in zip(pages[::2], pages[1::2], strict=True):
        behind = cv2.blur(back[:, ::-1, 0], (17, 17))
        assert behind[face[..., 0] < 60].max() < 215


def test_the_chart_has_every_product():
    (text,) = page_texts(chart_pdf())
    assert " ".join(str(a * b) for a in range(1, 13) for b in range(1, 13)) in text


@pytest.mark.parametrize("arguments", [{"paper": "a3"}, {"up_to": 1}, {"up_to": 13}])
def test_impossible_cards_are_refused(arguments):
    with pytest.raises(UsageError):
        cards_pdf(**arguments)
