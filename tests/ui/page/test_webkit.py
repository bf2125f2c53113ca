"""The main paths in Safari's engine, which every iPhone and iPad has."""

import pytest

from tests.support.browser import lay, new_match, serving
from tests.support.classes import refereeing, running_class
from tests.support.devices import Screen
from tests.support.streams import wait_for
from tests.support.webkit import webkit


@pytest.fixture(scope="module")
def tablet():
    with webkit() as browser:
        yield browser


def test_a_tablet_joins_over_https_sends_its_camera_and_corrects_a_call(tablet, own_network):
    with refereeing(new_match(camera="browser")) as match, serving(match, port=0) as server:
        tablet.goto(Screen(server.url).answer("share")["ways"][0]["url"])
        wait_for(lambda: match.view and match.view.number > 5)
        assert match.view.frame.image.std() > 20
        wait_for(lambda: tablet.run("return document.querySelector('#live canvas').width") > 300)
        lay(match, "7 8", "6 9")
        tablet.wait_for_text("Ada takes 4 cards.")
        tablet.press("Undo")
        tablet.wait_for_text("Ready when you are")


def test_a_tablet_joins_a_class_by_its_code_and_the_teacher_sees_it(tablet):
    with running_class() as school:
        tablet.goto(f"http://127.0.0.1:{school.server.port}/")
        wait_for(lambda: tablet.run("return document.querySelector('input')"))
        tablet.run("document.querySelector('input').value = arguments[0]", school.room.record.tables[1].code)
        tablet.press("Join")
        tablet.press("Call the teacher")
        wait_for(lambda: school.tables[1].view and school.tables[1].state.teacher_called)
        tablet.goto(school.server.url)
        tablet.wait_for_text("They would like the teacher")
        tablet.press("Hold")
        tablet.wait_for_text("Every table is on hold.")
