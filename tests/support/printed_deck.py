"""Films of the cards PDF."""

from datasets.art.our_cards import our_faces
from datasets.films import Film, Script
from referee.printing import cards_pdf
from tests.support.pdfs import page_pictures


def film_with_our_cards(script: Script) -> Film:
    """A game played with the cards and backs that `referee print cards --backs` gives."""
    pages = page_pictures(cards_pdf(backs=True), dpi=100)
    faces = our_faces(dpi=100)
    height, width = faces["1"][0].shape[:2]
    return Film(script, faces=faces, back=pages[1][300 : 300 + height, 200 : 200 + width])
