import pytest

from referee.score.status import problem_status, wait_status
from referee.table.update import Problem, Wait
from referee.text import ENGLISH
from tests.support.journals import ScriptedGame


@pytest.mark.parametrize(
    ("wait", "words"),
    [
        (Wait("players"), "in case somebody else is playing"),
        (Wait("occluded"), "Hands are in the way"),
        (Wait("cards"), "Turn 2 cards each"),
        (Wait("cards", (("right", 1),)), "Ben's second card"),
        (Wait("cards", (("right", 2),)), "Ben's cards"),
        (Wait("cards", (("left", 1), ("right", 2))), "Ada and Ben"),
    ],
)
def test_it_says_what_it_is_waiting_for(wait, words):
    assert words in ENGLISH.say(wait_status(ScriptedGame("Ada", "Ben").history, wait).message)


def test_a_child_who_is_not_in_the_war_is_not_told_to_leave_a_hand_out():
    game = ScriptedGame("Ada", "Ben", "Cy").turn((3, 8), (4, 6), (2, 2))
    ada, _, cy = (
        ENGLISH.say(problem_status(game.history, Problem("extra", seat)).message)
        for seat in game.history.seats
    )
    assert ada == "Ada has too many cards out. Leave just 2 cards face up."
    assert cy == "Cy is not in this turn. Take those cards back."
