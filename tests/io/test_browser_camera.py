"""Pictures as a page sends them, in any order that a network may deliver them."""

import numpy as np
import pytest

from referee.errors import UsageError
from referee.io import browser
from referee.io.browser import BrowserCamera, Upload
from tests.support.streams import as_jpeg


def flat(level, width=200, height=100):
    return as_jpeg(np.full((height, width, 3), level, np.uint8))


def upload(number, sender="a", **about):
    return Upload(sender, number, 200, 100, number, **about)


@pytest.fixture
def camera():
    camera = BrowserCamera()
    assert camera.read(0) is None and camera.trouble is None
    assert camera.put(upload(10), flat(100)) == "tiles"
    return camera


def test_tiles_land_in_their_places_and_leave_earlier_frames_alone(camera):
    first = camera.read()
    camera.put(upload(11, after=10, tiles="1-5"), flat(200, 160, 80))
    expected = np.full((100, 200), 100)
    expected[:80, 80:160] = expected[80:, 160:] = 200
    assert (camera.read().image[..., 1] == expected).all()
    assert (first.image == 100).all() and camera.read(0) is None


def test_a_picture_that_is_late_or_follows_a_lost_one_changes_nothing(camera):
    camera.read()
    assert camera.put(upload(9), flat(200)) == "whole"
    assert camera.put(upload(12, after=11), flat(200, 80, 80)) == "whole"
    assert camera.read(0) is None


def test_a_second_sender_waits_unless_a_person_chose_it_or_the_first_is_silent(camera, monkeypatch):
    assert camera.put(upload(1, "b"), flat(200)) == "nothing"
    assert camera.put(upload(1, "b", take=True), flat(200)) == "tiles"
    assert camera.put(upload(11), flat(100)) == "nothing"
    assert camera.read().image.mean() == 200 and camera.name == "b"
    monkeypatch.setattr(browser, "PATIENCE", -1)
    assert camera.put(upload(12), flat(100)) == "tiles"


@pytest.mark.parametrize(
    ("about", "jpeg"),
    [
        ({}, b""),
        ({}, b"\x89PNG and so on"),
        ({}, flat(100)[:200]),
        ({}, flat(100, 4000, 100)),
        ({"after": 10, "tiles": "6"}, flat(200, 80, 80)),
        ({"after": 10, "tiles": "1-2"}, flat(200, 80, 80)),
    ],
    ids=range(6),
)
def test_a_picture_that_is_not_as_described_is_refused(camera, about, jpeg):
    with pytest.raises(UsageError):
        camera.put(upload(11, **about), jpeg)
    assert (camera.read().image == 100).all()
