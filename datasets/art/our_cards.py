"""The deck that `referee print cards` makes, cut out of its PDF."""

from functools import cache
from itertools import pairwise

import numpy as np
import pypdfium2

from referee.printing import cards_pdf
from referee.ranks import PRINTED


@cache
def our_faces(dpi: float = 100) -> dict[str, list[np.ndarray]]:
    """The four cards of each number."""
    pages = pypdfium2.PdfDocument(cards_pdf())
    sets = [cut_out(page.render(scale=dpi / 72).to_numpy()[..., :3]) for page in pages]
    return {number: [cards[index] for cards in sets] for index, number in enumerate(PRINTED)}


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
