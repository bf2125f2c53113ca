"""Scissors for the cards PDF."""

from itertools import pairwise

import numpy as np

from datasets.films import Film, Script
from referee.printing import cards_pdf
from referee.ranks import PRINTED
from tests.support.pdfs import page_pictures


def film_with_our_cards(script: Script) -> Film:
    """A game played with the cards and backs that `referee print cards --backs` gives."""
    pages = page_pictures(cards_pdf(backs=True), dpi=100)
    sets = [cut_out(page) for page in pages[::2]]
    faces = {number: [cards[index] for cards in sets] for index, number in enumerate(PRINTED)}
    height, width = sets[0][0].shape[:2]
    return Film(script, faces=faces, back=pages[1][300 : 300 + height, 200 : 200 + width])


def cut_out(page: np.ndarray) -> list[np.ndarray]:
    """The cards on a page, in reading order, found by following its cut lines as a person would."""
    inked = page.min(axis=2) < 235
    columns = _lines(inked.sum(axis=0))
    rows = _lines(inked.sum(axis=1))
    return [
        page[top + 2 : bottom - 1, left + 2 : right - 1].copy()
        for top, bottom in pairwise(rows)
        for left, right in pairwise(columns)
    ]


def _lines(ink: np.ndarray) -> list[int]:
    (full,) = np.nonzero(ink > 0.9 * ink.max())
    return [int(at) for at in full if at - 1 not in full]
