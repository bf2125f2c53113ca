import numpy as np
import pytest

from referee.io.drawing import Annotation, annotate

CARD = [(200, 100), (300, 100), (300, 240), (200, 240)]


def test_a_card_is_outlined_and_labelled_without_hiding_it():
    table = np.zeros((360, 640, 3), np.uint8)
    drawn = annotate(table, [Annotation(CARD, "Q")], ["7 × 8 = 56"]).any(axis=2)
    assert not table.any()
    assert drawn[170, 200] and drawn[90, 250] and drawn[345, 320]
    assert not drawn[105:235, 205:295].any()


@pytest.mark.parametrize("shape", [(1, 1), (9, 700), (360, 640)])
def test_any_text_and_any_place_fit_any_picture(shape):
    marks = [
        Annotation([(x + shift, y + shift) for x, y in CARD], "JOKER", "problem") for shift in (-900, 0, 900)
    ]
    drawn = annotate(np.zeros((*shape, 3), np.uint8), marks, ["Zoë\n九 \x00" * 40, "", "مريم"])
    assert drawn.shape == (*shape, 3) and drawn.any()
