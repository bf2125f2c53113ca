"""Answers said aloud, stars, and mending a miss."""

import pytest

from referee.errors import UsageError
from referee.score.facts import facts_met
from tests.support.matches import Played


@pytest.fixture
def game():
    game = Played(answers="aloud", names=["Ada", "Ben"])
    game.see("7 8", "6 9")
    return game


def stars(game):
    return [player["reward"]["stars"] for player in game.state["players"]]


def test_each_child_says_it_sees_the_product_and_is_marked_and_the_cards_still_decide(game):
    game.wait(3)
    game.do("reveal")
    game.wait(4)
    assert game.state["question"]["message"] == "7 times 8 is 56. Was Ada right?"
    game.do("judge", right=False)
    assert (game.state["question"]["seat"], game.state["question"]["product"]) == ("right", None)
    assert (game.state["turns"][0]["products"], game.scores) == ({"left": 56}, [0, 0])
    game.wait(20)
    game.do("move_on")
    game.wait(2)
    game.do("judge", right=True)
    told = [(e["seat"], e["how"], e["right"], e["seconds"]) for e in game.of_kind("answer")]
    assert told == [("left", "aloud", False, 3), ("right", "aloud", True, 2)]
    assert (game.scores, stars(game)) == ([4, 0], [0, 1])


@pytest.mark.parametrize(
    ("options", "hands"),
    [
        ({"game": "table", "table": 7}, ("8", "3")),
        ({"game": "three-cards"}, ("2 3 4", "2 2 2")),
        ({"game": "coach"}, ("8", "3")),
        ({"game": "addition"}, ("8 3", "3 2")),
        ({"game": "solo"}, ("8 3",)),
    ],
)
def test_it_works_in_every_game_with_sums(options, hands):
    game = Played(answers="aloud", **options)
    game.see(*hands)
    for _ in hands:
        game.do("reveal")
        game.do("judge", right=True)
    game.do("finish")
    assert game.scores[0] > 0
    assert list(game.of_kind("end")[-1]["stars"].values()) == [1] * len(hands)


def test_a_star_needs_the_first_try_and_no_hint_and_a_catch_earns_one():
    game = Played(answers="type")
    game.see("7 8", "6 9")
    game.do("answer", value=54)
    game.do("answer", value=56)
    game.do("hint", seat="right")
    game.do("answer", value=54)
    assert stars(game) == [0, 0]
    game.see("2 3", "2 2")
    game.do("answer", value=6)
    assert stars(game) == [1, 0]
    game.do("caught", slipped="left", catcher="right")
    assert stars(game) == [0, 1]
    game.do("undo")
    assert stars(game) == [1, 0]


def test_the_answer_is_shown_only_after_the_last_try_and_goes_with_the_next_cards():
    game = Played(answers="type")
    game.see("7 8", "6 9")
    game.do("answer", value=54)
    assert game.state["mend"] is None
    game.do("answer", value=58)
    assert game.state["mend"]["message"] == "Say it with me: 7 times 8 is 56."
    game.do("unknown", seat="right")
    assert (game.state["mend"]["equation"], game.scores) == ("6 × 9 = 54", [4, 0])
    game.see("2 3", "2 2")
    assert game.state["mend"] is None


def test_a_racer_s_miss_is_not_mended_while_the_other_may_answer():
    game = Played(game="speed")
    game.see("7", "8")
    game.do("answer", seat="left", value=54)
    assert game.state["mend"] is None
    game.do("answer", value=55)
    assert game.state["mend"]["product"] == 56


@pytest.mark.parametrize(("agreed", "earned"), [(True, 1), (None, 0)])
def test_a_disputed_verdict_is_changed_or_struck_and_moves_no_card(game, agreed, earned):
    game.do("judge", right=False)
    assert game.state["mend"]["disputable"]
    game.do("dispute", seat="left", right=agreed)
    assert (facts_met(game.history)["left"][0].right, stars(game)[0]) == (agreed, earned)
    assert (game.state["mend"], game.state["question"]["seat"]) == (None, "right")
    game.do("judge", right=True)
    assert game.scores == [4, 0]
    game.do("undo")
    game.do("undo")
    assert facts_met(game.history)["left"][0].right is False


def test_there_is_nothing_to_dispute_before_an_answer(game):
    with pytest.raises(UsageError, match="no answer to dispute"):
        game.do("dispute", seat="left", right=True)


def test_a_replay_makes_its_calls_with_nobody_to_answer():
    game = Played(attended=False, answers="aloud", game="addition")
    game.see("7 8", "6 9")
    game.table.close()
    (turn,) = game.of_kind("turn")
    assert (turn["products"], turn["outcome"]) == ({"left": 15, "right": 15}, "war")
