import pytest

from referee.match.status import wait_status
from referee.table.update import Wait
from tests.support.journals import ScriptedGame


@pytest.mark.parametrize(
    ("wait", "words"),
    [
        (Wait("players"), "in case somebody else is playing"),
        (Wait("cards"), "Turn 2 cards each"),
        (Wait("cards", (("right", 1),)), "Ben's second card"),
        (Wait("cards", (("right", 2),)), "Ben's cards"),
        (Wait("cards", (("left", 1), ("right", 2))), "Ada and Ben"),
    ],
)
def test_it_says_what_it_is_waiting_for(wait, words):
    assert words in wait_status(ScriptedGame("Ada", "Ben").history, wait).message
