"""How the first turn shows who is playing, and where."""

import pytest

from referee.messages.observation import BackAppearance
from referee.table.follower import Follower
from referee.table.update import Problem
from tests.support.table_top import BOTTOM, FIRST, PILE, TOP, TableTop


def test_two_of_three_are_not_scored_while_a_third_pile_is_in_view():
    table = TableTop(players=None)
    table.lay("- - -", (-3 - 2j, 3 + 2j, 4.5 - 1j))
    table.play("2 3", "4 5")
    table.wait(4)
    table.lay("6", (1.9 + 0j,))
    table.wait(10)
    assert table.calls == []
    table.lay("7", (2.7 + 0j,))
    table.wait(1.5)
    assert table.calls == [FIRST | {"right": ["6", "7"]}]


def test_kings_set_aside_do_not_hold_up_the_first_turn():
    table = TableTop(players=None)
    table.lay("- - K K", (-3 - 2j, 3 + 2j, 4 - 2j, 4.8 - 2j))
    table.play("2 3", "4 5")
    assert (table.calls, table.problems) == ([FIRST], [])


def test_a_first_turn_that_could_be_paired_either_way_is_not_guessed():
    table = TableTop()
    table.lay("2 3 4 5", (0j, 1.1 + 0j, 1.1j, 1.1 + 1.1j))
    table.wait(5)
    assert (table.calls, table.problems) == ([], [Problem("crowded")])


def test_a_new_game_finds_new_seats():
    table = TableTop()
    table.play("2 3", "4 5")
    table.follower.new_game()
    table.sweep()
    table.lay("6 7 8 9", (-2 + 0j, -1.2 + 0j, 1.2 + 0j, 2 + 0j))
    table.wait(1)
    assert table.calls == [FIRST, {"left": ["6", "7"], "right": ["8", "9"]}]


def test_fixed_seats_keep_their_names():
    table = TableTop()
    table.follower = Follower({"left": (640, 270), "right": (640, 450)})
    table.play("2 3", "4 5")
    assert table.calls == [{"left": ["2", "3"], "right": ["4", "5"]}]


@pytest.fixture
def two_of_three() -> TableTop:
    """A third child has turned their cards only after the call."""
    table = TableTop(players=None)
    table.play("2 3", "4 5")
    table.wait(2)
    table.lay("J Q", (3.6, 4.4))
    table.wait(1)
    table.remove(table.cards)
    table.wait(1)
    table.play("6 7", "8 9")
    table.wait(3)
    return table


def test_a_child_who_was_left_out_is_waited_for_and_asked_about(two_of_three):
    assert two_of_three.updates[-1].wait.reason == "players"
    two_of_three.lay("10 A", (3.6, 4.4))
    two_of_three.wait(12)
    assert (two_of_three.calls, two_of_three.problems) == ([FIRST], [Problem("newcomer")])
    two_of_three.follower.new_game()
    two_of_three.wait(3)
    assert two_of_three.calls[1] == {"left": ["6", "7"], "right": ["10", "A"], "bottom": ["8", "9"]}


def test_cards_that_a_bystander_once_put_down_delay_one_turn(two_of_three):
    two_of_three.wait(8)
    two_of_three.sweep()
    two_of_three.play("10 J", "A 2")
    assert (len(two_of_three.calls), two_of_three.problems) == (3, [])


def test_a_war_on_an_uncalled_first_turn_is_not_taken_for_four_players():
    table = TableTop(players=None)
    table.lay("- - -", (-5 - 2j, 5 + 2j, 5 - 2j))
    table.play("2 3", "3 2", askew=-1.5)
    table.wait(3)
    table.play("6 7", "8 9", askew=1.5)
    table.wait(5)
    assert (table.calls, table.problems) == ([], [Problem("crowded")])


@pytest.mark.parametrize(
    "colour, contrast, calls",
    [((40, 40, 130), 0.15, []), ((150, 160, 90), 0.3, [FIRST]), ((60, 60, 200), 0.02, [FIRST])],
    ids=["in shadow", "another hue", "blank"],
)
def test_a_third_pile_is_waited_for_if_it_is_like_the_others(colour, contrast, calls):
    table = TableTop(players=None)
    table.lay("- -", (-2.3j, 2.3j))
    table.lay("-", (4.5,), back=BackAppearance(colour, contrast))
    table.play("2 3", "4 5")
    table.wait(2)
    assert table.calls == calls


def test_a_war_beside_an_unread_first_turn_is_not_taken_for_four_players():
    table = TableTop(players=None, hand_size=1)
    tied = table.lay("Q Q", (-1.5, 1.5), legible=False)
    table.wait(3)
    table.lay("J 4", (-1.5 + 1.1j, 1.5 + 1.1j))
    for card in tied:
        card.legible = True
    table.wait(5)
    assert table.calls == [] and table.problems[-1] == Problem("crowded")


@pytest.mark.parametrize("already", range(1, 5))
def test_cards_that_lay_there_when_the_camera_came_on_are_part_of_the_first_turn(already):
    table = TableTop()
    cards = list(zip("2345", TOP + BOTTOM, strict=True))
    for rank, place in cards[:already]:
        table.lay(rank, (place,), on_the_cloth=True)
    table.wait(1)
    for rank, place in cards[already:]:
        table.lay(rank, (place,))
    table.wait(3)
    assert (table.calls, table.problems) == ([FIRST], [])


def test_a_number_on_the_cloth_that_is_noticed_late_is_no_part_of_the_first_turn():
    table = TableTop()
    table.wait(1)
    table.lay("A", (PILE,), on_the_cloth=True)
    table.play("2 3", "4 5")
    table.wait(2)
    assert table.calls == [FIRST]


def test_a_third_child_is_waited_for_in_a_wide_gap_though_their_pile_is_out_of_view():
    table = TableTop(players=None)
    table.lay("- -", (-4.5 + 1.5j, 4.5 + 1.5j))
    table.lay("2 3 4 5", (-4.4, -3.6, 3.6, 4.4))
    table.wait(2.5)
    table.lay("6 7", (-0.4 + 0.9j, 0.4 + 0.9j))
    table.wait(3)
    assert [len(call) for call in table.calls] == [3]


def test_cards_shown_in_the_hand_are_no_turn_though_the_fingers_are_overlooked_at_first():
    table = TableTop(hand_size=1)
    shown = table.lay("2 3", (-0.9j, 0.9j))
    table.wait(0.3)
    for card in shown:
        card.held = True
    table.wait(1)
    table.remove(shown)
    table.wait(3)
    assert (table.calls, table.problems) == ([], [])


def test_a_first_turn_that_waits_for_a_third_child_is_called_when_its_war_begins():
    table = TableTop(players=None)
    table.lay("- -", (-4.5 + 1.5j, 4.5 + 1.5j))
    table.lay("2 3 3 2", (-4.4, -3.6, 3.6, 4.4))
    table.wait(2.5)
    table.lay("6 7 8 9", (-2.7, -1.9, 2.7, 1.9))
    table.wait(1)
    assert table.calls[0] == {"left": ["2", "3"], "right": ["2", "3"]}


def test_two_late_children_whose_piles_are_out_of_view_are_not_taken_for_a_war():
    table = TableTop(players=None)
    table.lay("- -", (-4.5 + 1.5j, 4.5 + 1.5j))
    table.lay("2 3 3 2", (-4.4, -3.6, 3.6, 4.4))
    table.wait(2.5)
    table.lay("6 7 8 9", (-1.2 - 2j, -0.4 - 2j, 0.4 + 2j, 1.2 + 2j))
    table.wait(5)
    assert (table.calls, table.problems) == ([], [Problem("crowded")])
