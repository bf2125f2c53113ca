import numpy as np
import pytest

from datasets.scenes.stage import UNIT_SQUARE, project, turning
from referee.reader import outline_code


def outlines():
    rng = np.random.default_rng(0)
    for _ in range(300):
        card = (UNIT_SQUARE - 0.5) * rng.uniform(40, 200, 2) + rng.normal(0, 3, (4, 2))
        yield project(turning(rng.uniform(0, 360), *rng.uniform(0, 500, 2)), card)


def test_an_outline_comes_back_from_its_code_with_the_same_end_or_the_other_up():
    for corners in outlines():
        decoded = [
            (at.real, at.imag) for at in outline_code.decode(outline_code.encode(corners)[0])
        ] + corners.mean(0)
        assert min(np.abs(decoded - np.roll(corners, turn, 0)).max() for turn in (0, 2)) < 1e-6


def test_the_shape_does_not_depend_on_the_first_corner():
    for corners in outlines():
        codes = [outline_code.encode(np.roll(corners, turn, 0))[0][:7] for turn in range(4)]
        assert np.ptp(codes, axis=0) == pytest.approx(0, abs=1e-9)
