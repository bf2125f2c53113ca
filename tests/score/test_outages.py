"""Each turn is scored once, whatever the camera or the program does."""

import pytest

from referee.errors import UsageError
from referee.report import load_records
from referee.ui.terminal_input import obey_line
from tests.support.table_top import BOTTOM, TOP
from tests.support.watched import WatchedTable


@pytest.fixture
def table():
    """Ada, at the top, has won the first turn."""
    table = WatchedTable(up_to=10)
    table.wait(1)
    table.turn("7 8", "6 9")
    assert table.game.scores == [4, 0]
    return table


def products(table):
    return [tuple(turn["products"].values()) for turn in table.game.state["turns"]]


def saved_turns():
    return sorted(len(seats[0].facts) for seats in load_records().games)


def test_the_follower_is_told_what_the_game_expects_and_its_calls_are_scored(table):
    table.play("3 8", "4 6")
    table.wait(1)
    assert table.game.state["war"]["stake"] == 4
    table.play("2 2", "5 5", askew=1.7)
    table.wait(2)
    table.sweep()
    table.play("Q 3", "3 3")
    table.wait(4)
    assert table.game.scores == [4, 8]
    assert table.game.events[-1]["message"].startswith("Ada's Queen is not in this game.")


@pytest.mark.parametrize("typed", [["2", "3"], ["2", "10"]], ids=["rightly", "with a slip"])
def test_a_turn_entered_during_an_outage_is_not_called_when_the_camera_returns(table, typed):
    with table.unplugged():
        table.play("2 3", "4 5")
        table.game.do("enter", hands={"top": typed, "bottom": ["4", "5"]})
    table.wait(4)
    table.sweep()
    table.turn("9 9", "A 2")
    assert len(products(table)) == 3 and products(table)[-1] == (81, 2)


def test_a_turn_laid_during_an_outage_is_called(table):
    with table.unplugged():
        table.play("2 3", "4 5")
    table.wait(4)
    assert table.game.scores == [4, 4]


@pytest.mark.parametrize("known", [True, False])
def test_a_turn_played_wholly_unseen_is_asked_about_and_goes_in_its_place(table, known):
    with table.unplugged():
        table.turn("2 3", "4 5")
    assert [event["kind"] for event in table.game.of_kind("problem")] == ["outage"]
    table.wait(1)
    table.turn("9 9", "A 2")  # nobody has answered yet
    obey_line(table.game.table, table.game.table.keeper, "missed 2 3 4 5" if known else "missed")
    assert products(table) == [(56, 54), (6, 20) if known else (), (81, 2)]
    assert "another" in table.game.state["outage"]["message"]
    table.game.do("outage", missed=0)
    assert (table.game.state["outage"], table.game.history.position.piles["top"]) == (None, 14)
    with pytest.raises(UsageError, match="not asking"):
        table.game.do("outage", missed=1)


def test_cards_entered_unseen_are_not_called_again_when_they_fill_a_missed_turn(table):
    with table.unplugged():
        pass
    table.game.do("outage", missed=1)
    with table.unplugged():
        table.play("2 3", "4 5")
        table.game.do("enter", hands={"top": ["2", "3"], "bottom": ["4", "5"]})
    table.wait(3)
    assert products(table) == [(56, 54), (6, 20)]


def test_children_who_play_on_before_anyone_accepts_the_offer_lose_nothing(table):
    table.play("3 8", "4 6")
    table.wait(1)
    table.restart()
    table.wait(2)
    table.play("2 2", "5 5", askew=1.7)
    table.wait(2)
    table.sweep()
    table.turn("9 9", "A 2")
    table.game.do("give", seat="bottom")
    assert "2 turns played since will go into it" in table.game.state["resume"]
    table.game.do("resume_saved")
    table.turn("7 7", "A 3")
    assert table.game.scores == [8, 12]
    table.game.table.keeper.flush()
    assert saved_turns() == [5]


def test_a_turn_that_is_being_laid_when_the_offer_is_accepted_is_scored(table):
    table.play("3 8", "4 6")
    table.wait(1)
    table.restart()
    table.wait(2)
    table.lay("2 2 5", [place + 1.7 for place in TOP + BOTTOM[:1]])
    table.wait(1)
    table.game.do("resume_saved")
    assert "not scored" not in table.game.state["notices"][-1]["message"]
    table.lay("5", [BOTTOM[1] + 1.7])
    table.wait(2)
    assert table.game.scores == [4, 8]


def test_a_finished_games_last_cards_do_not_begin_another_after_a_restart(table):
    table.play("2 3", "4 5")
    table.wait(1)
    table.game.do("finish")
    table.restart()
    table.wait(4)
    assert products(table) == [] and table.game.state["resume"] is None


def test_other_childrens_turns_are_never_moved_into_the_game_on_offer(table):
    table.restart()
    table.game.do("settings", settings={"names": ["Cy", "Di"]})
    table.wait(1)
    table.turn("2 3", "4 5")
    table.game.do("resume_saved")
    assert (table.game.scores, saved_turns()) == ([4, 0], [1, 1])
    ((_, listed),) = table.game.table.keeper.unfinished().items()
    assert "Cy" in repr(listed)


def test_a_game_that_was_left_can_be_picked_again(table):
    first = table.game.state["game"]["id"]
    table.game.do("new_game", names=["Cy", "Di"])
    table.wait(1)
    table.turn("2 3", "4 5")
    assert list(table.game.table.keeper.unfinished()) == [first]
    table.game.table.keeper.resume(first)
    table.wait(1)
    table.turn("9 9", "A 2")
    table.game.table.keeper.flush()
    assert [player["name"] for player in table.game.state["players"]] == ["Ada", "Ben"]
    assert (table.game.scores, saved_turns()) == ([8, 0], [1, 2])


def test_children_keep_their_cards_when_the_picture_is_turned(table):
    table.turn_the_picture_over()
    table.wait(1)
    table.turn("9 9", "A 2")
    assert table.game.scores == [8, 0]
    table.restart()
    table.game.do("resume_saved")
    table.wait(1)
    table.turn("7 7", "A 3")
    assert table.game.scores == [12, 0]
    table.game.do("new_game")
    table.wait(1)
    table.turn("8 5", "2 4")
    assert {player["name"]: player["score"] for player in table.game.state["players"]} == {"Ada": 4, "Ben": 0}


def test_another_camera_asks_about_the_sides(table):
    table.turn_the_picture_over(known=False)
    assert [notice["topic"] for notice in table.game.state["notices"]] == ["sides"]
    table.game.do("change_sides")
    table.wait(1)
    table.turn("9 9", "A 2")
    assert table.game.scores == [8, 0]


def test_a_six_or_nine_is_asked_about_and_a_persons_word_is_scored(table):
    table.lay("2 3", BOTTOM)
    table.lay("5", TOP[:1])
    table.lay("6", TOP[1:], legible=False, chance=0.55, rival="9")
    table.wait(6)
    status = table.game.state["status"]
    assert (sorted(status["choices"]), status["seat"]) == (["6", "9"], "top")
    table.game.do("name_card", card=status["card"], rank="9")
    table.wait(2)
    assert products(table)[-1] == (45, 6)


def test_cards_that_cannot_be_read_are_said_to_be_so_until_some_are(table):
    table.lay("2 3 4 5", TOP + BOTTOM, legible=False)
    table.wait(2)
    assert [notice["topic"] for notice in table.game.state["notices"]] == ["unreadable_deck"]
    table.sweep()
    table.turn("9 9", "A 2")
    assert not table.game.state["notices"]
