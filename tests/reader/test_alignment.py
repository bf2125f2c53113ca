"""The shipped aligner, on corners whose outline the finder has misjudged."""

from dataclasses import replace

import numpy as np
import pytest

from datasets.art.kit import portable_kit
from datasets.art.standard_deck import Design
from referee.reader import finder
from referee.reader.crop_reading import read_crops
from referee.reader.crops import Pyramid, card_size
from referee.reader.labels import INDEX_CLASSES
from tests.support.laid_cards import laid


@pytest.mark.parametrize(("turn", "scale"), [(0.8, 1.0), (-0.7, 1.5), (0.3, 1.9)])
@pytest.mark.parametrize("rank", ["6", "9", "10", "K"])
def test_a_corner_with_a_misjudged_outline_is_read_and_its_outline_mended(rank, turn, scale):
    design = Design(np.random.default_rng(2), portable_kit())
    design.letters = {}
    picture = Pyramid(laid((design.face(rank, 0), 0, 0, 20), length=180))
    found = finder.find(picture)
    corner, true = found.indices[0], found.middles[0]
    warp = scale * np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    askew = (true.corners - corner.point) @ warp + corner.point
    alone = replace(found, middles=[], indices=[replace(corner, corners=askew, size=card_size(askew))])

    ((mended, chances),) = read_crops(picture, alone, "standard", settled=True).indices

    assert INDEX_CLASSES[chances.argmax()] == rank and chances.max() > 0.95
    assert np.hypot(*np.subtract(mended.middle, true.middle)) < 0.25 * true.size
