import json

import pytest

from referee.errors import UsageError
from referee.score.facts import facts_met
from tests.support.matches import Played

NAMES = ["Ada", "Ben"]


@pytest.mark.parametrize("answers", ["think", "aloud", "type"])
def test_nothing_gives_the_call_away_while_the_children_work_it_out(answers):
    states = []
    for hands in (("7 8", "6 9"), ("6 9", "7 8"), ("7 8", "8 7")):  # a win, a loss and a war
        game = Played(answers=answers)
        game.see(*hands)
        state = json.loads(json.dumps(game.state))
        del state["game"]["id"]
        assert "56" not in json.dumps([state, game.events])
        for key in ("hands", "factors", "sums", "speech"):
            del state["turns"][0][key]
        del state["question"]["factors"], state["question"]["message"], state["status"]["message"]
        del state["question"]["hint"]
        states.append(state)
    assert states[0] == states[1] == states[2]


def test_think_waits_for_a_key_and_takes_didnt_know():
    game = Played(answers="think")
    game.see("7 8", "6 9")
    game.do("unknown", seat="right")
    game.wait(100)
    assert (game.state["phase"], game.scores) == ("asking", [0, 0])
    game.do("reveal")
    assert [event["event"] for event in game.events] == ["question", "answer", "turn"]
    assert [(fact.right, fact.unknown) for (fact,) in facts_met(game.history).values()] == [
        (None, False),
        (False, True),
    ]


def test_think_ends_after_its_seconds_which_a_hold_stops():
    game = Played(think=3)
    game.see("7 8", "6 9")
    game.do("hold")
    game.wait(60)
    game.do("resume")
    game.wait(2.9)
    assert game.scores == [0, 0]
    game.wait(0.2)
    assert game.scores == [4, 0]


def test_the_next_turn_ends_any_wait():
    game = Played(answers="type")
    game.see("3 8", "4 6")
    game.see("7 8", "6 9")
    assert game.state["war"]["stake"] == 4
    assert [event["turn"] for event in game.of_kind("turn")] == [1]


def test_the_ending_waits_for_the_last_answers():
    game = Played(answers="think", up_to=2)
    game.see("2 2", "A A")
    game.see("2 2", "A A")
    assert game.state["ending"] is None
    game.do("reveal")
    assert [event["event"] for event in game.events[-2:]] == ["turn", "end"]


def test_typed_answers_go_in_turn_with_one_more_try_and_cost_nothing():
    game = Played(answers="type", names=NAMES)
    game.see("7 8", "6 9")
    assert game.state["question"]["message"] == "Ada, what is 7 times 8?"
    with pytest.raises(UsageError, match="Ada's go"):
        game.do("answer", value=54, seat="right")
    for seconds, value in ((4, 54), (2, 58), (3, 54)):
        game.wait(seconds)
        game.do("answer", value=value)
    told = [(e["seat"], e["factors"], e["given"], e["right"], e["seconds"]) for e in game.of_kind("answer")]
    assert told == [
        ("left", [7, 8], 54, False, 4),
        ("left", [7, 8], 58, False, 2),
        ("right", [6, 9], 54, True, 3),
    ]
    assert (game.scores, game.state["feedback"]["message"]) == ([4, 0], "Right, Ben!")


def test_an_answer_to_a_misread_card_is_marked_again_once_it_is_corrected():
    game = Played(answers="type")
    game.see("7 8", "6 9")
    game.do("answer", value=21)
    game.do("change", seat="left", index=1, rank="3")
    assert game.state["question"]["seat"] == "right"
    assert facts_met(game.history)["left"][0].right


@pytest.mark.parametrize("answers", ["show", "think", "type"])
def test_in_every_mode_the_catcher_takes_the_cards(answers):
    game = Played(answers=answers, names=NAMES)
    game.see("3 8", "4 6")
    game.see("7 8", "6 9")
    game.do("caught", slipped="left", catcher="right")
    assert game.scores == [0, 8]
    assert game.state["turns"][-1]["call"] == "Ben caught Ada's slip, and takes 8 cards."
    assert game.of_kind("answer")[-1]["how"] == "caught"


def test_in_speed_a_wrong_answer_passes_the_chance():
    game = Played(game="speed")
    game.see("7", "8")
    game.wait(1.5)
    game.do("buzz", seat="right")
    assert game.state["question"]["message"] == "Right, what is 7 times 8?"
    with pytest.raises(UsageError, match="Right's go"):
        game.do("buzz", seat="left")
    game.wait(9)
    game.do("answer", value=54)
    assert (game.state["question"]["seat"], game.events[-1]["seconds"]) == ("left", 1.5)
    game.do("answer", value=56)
    assert game.scores == [2, 0]


def test_speed_said_aloud_is_buzz_reveal_and_judge():
    game = Played(game="speed", answers="think")
    game.see("7", "8")
    game.do("buzz", seat="left")
    game.do("hint")
    assert game.state["question"]["product"] is None
    game.do("reveal")
    assert game.state["question"]["message"] == "7 times 8 is 56. Was Left right?"
    with pytest.raises(UsageError, match="showing"):
        game.do("answer", value=56)
    game.do("judge", right=False)
    assert game.state["question"]["product"] == 56
    game.do("judge", right=False)
    assert (game.scores, game.state["turns"][-1]["outcome"]) == ([0, 0], "unclaimed")


def test_solo_keeps_two_piles():
    game = Played(game="solo")
    for value in (56, 55):
        game.see("7 8")
        game.do("answer", value=value)
    assert game.state["players"][0]["piles"] == {"right": 2, "wrong": 2, "round": 1}


@pytest.mark.parametrize(("name", "hands"), [("speed", ("7", "8")), ("solo", ("7 8",))])
def test_a_replay_lists_the_facts_and_awards_nothing(name, hands):
    game = Played(attended=False, game=name)
    game.see(*hands)
    (turn,) = game.events
    assert (set(turn["products"].values()), turn["winner"], turn["takes"]) == ({56}, None, 0)
    assert not any(game.scores)
