import cv2
import numpy as np
import pytest

from referee.learning.layout import possible_orders

CARD = np.array([(-0.36, -0.5), (0.36, -0.5), (0.36, 0.5), (-0.36, 0.5)])


@pytest.mark.parametrize("seed", range(60))
def test_rows_of_five_are_put_in_order_from_any_side_slant_or_mirror(seed):
    rng = np.random.default_rng(seed)
    count, mirrored = int(rng.integers(12, 15)), bool(rng.integers(2))
    places = np.array([((n % 5 - 2) * 0.9, (n // 5 - 1) * 1.2) for n in range(count)])
    table = (places + rng.normal(0, 0.04, places.shape))[:, None] + CARD
    turning = np.vstack([cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), 1), (0, 0, 1)])
    lean = np.radians(rng.uniform(0, 50))
    camera = np.array(
        [[-150 if mirrored else 150, 0, 0], [0, 150 * np.cos(lean), 0], [0, -np.sin(lean) / 7, 1]]
    )
    outlines = cv2.perspectiveTransform(table, camera @ turning) + rng.normal(600, 1.5, table.shape)
    shuffled = rng.permutation(count)
    seen = [np.roll(outlines[n][:: -1 if mirrored else 1], rng.integers(4), axis=0) for n in shuffled]
    order = max(possible_orders(seen), key=lambda order: order.neatness)
    assert (shuffled[order.cards].tolist(), order.mirrored) == (list(range(count)), mirrored)


def test_one_long_row_is_read_from_the_left_of_the_picture():
    outlines = [(np.add(CARD, (x, 0))) * 100 for x in (2, 0, 1, 3)]
    assert max(possible_orders(outlines), key=lambda order: order.neatness).cards == [1, 2, 0, 3]
