"""What is called after seconds in which the table was not seen."""

from dataclasses import replace

import pytest

from referee.table.update import Problem
from tests.support.table_top import BOTTOM, FIRST, PILE, SECOND, TOP, TableTop


@pytest.mark.parametrize("pushed", [0, 0.2, 0.7 + 0.7j, 1.5])
def test_a_turn_that_still_lies_there_stays_spent(table, pushed):
    with table.unplugged():
        table.move(table.cards, pushed)
    table.wait(10)
    assert [card.spent for card in table.updates[-1].cards] == [True] * 4
    table.remove(table.cards)
    table.wait(1)
    table.play("6 7", "8 9")
    assert (table.calls, table.problems) == ([FIRST, SECOND], [])


@pytest.mark.parametrize(
    "top, bottom, askew",
    [("6 7", "8 9", 0), ("6 3", "8 9", 0), ("6 3", "8 9", 0.1), ("3 7", "8 9", 0.3), ("2 7", "4 9", 0.1)],
)
def test_a_turn_laid_afresh_is_called_whatever_it_shares_with_the_last(table, top, bottom, askew):
    with table.unplugged():
        table.sweep()
        table.play(top, bottom, askew)
    table.wait(6)
    assert (table.calls, table.problems) == (
        [FIRST, {"top": sorted(top.split()), "bottom": bottom.split()}],
        [],
    )


def test_a_card_that_the_sweep_left_behind_is_not_a_slow_childs_card(table):
    with table.unplugged():
        table.remove(table.cards[1:])
        table.lay("7 8 9", (TOP[1], *BOTTOM))
    table.wait(6)
    assert table.calls == [FIRST]


def test_a_war_laid_unseen_is_called_beside_its_stakes(table):
    table.expectation = replace(table.expectation, war=True)
    with table.unplugged():
        table.play("3 7", "4 5", askew=1.7)
    table.wait(1.5)
    assert (table.calls, table.problems) == ([FIRST, {"top": ["3", "7"], "bottom": ["4", "5"]}], [])


@pytest.mark.parametrize("first_cards", ["10 J Q", "6 J Q"])
def test_a_half_laid_turn_that_was_swept_unseen_is_no_part_of_the_next(table, first_cards):
    table.sweep()
    table.lay(first_cards, (*TOP, BOTTOM[0]))
    table.wait(1)
    with table.unplugged():
        table.sweep()
        table.play("6 7", "8 9")
    table.wait(2)
    assert (table.calls, table.problems) == ([FIRST, SECOND], [])


def test_a_named_card_does_not_lend_its_name_to_the_next_in_its_place(table):
    table.sweep()
    table.lay("J", TOP[:1], legible=False)
    table.wait(3)
    table.follower.name_card(table.problems[0].card, "Q")
    with table.unplugged():
        table.sweep()
        table.lay("6", TOP[:1], legible=False)
        table.lay("7 8 9", (TOP[1], *BOTTOM))
    table.wait(4)
    assert (table.calls, table.updates[-1].standing[0].kind) == ([FIRST], "unreadable")


def test_winnings_from_an_unseen_turn_are_not_played():
    table = TableTop(hand_size=1)
    table.lay("2 3", (-0.9j, 0.9j))
    table.wait(1)
    with table.unplugged():
        table.sweep()
        table.lay("Q 5", (PILE - 0.5, -0.9j))
    table.wait(10)
    assert len(table.calls) == 1


def test_a_stall_in_mid_turn_does_no_harm(table):
    table.sweep()
    table.lay("6 7", TOP)
    table.wait(1)
    with table.unplugged(3):
        table.lay("8 9", BOTTOM)
    table.wait(1.5)
    assert (table.calls, table.problems) == ([FIRST, SECOND], [])


def test_a_turn_seen_after_a_gap_and_swept_unread_is_still_missed(table):
    with table.unplugged():
        table.sweep()
        table.lay("10 J Q", (*TOP, BOTTOM[0]))
    table.wait(1)
    table.sweep()
    assert table.problems == [Problem("missed")]


def test_an_unseen_tie_is_not_mixed_with_the_war_that_is_half_laid_on_it(table):
    with table.unplugged():
        table.sweep()
        table.lay("6 6", (TOP[0], BOTTOM[0]), face_shows=False)
        table.lay("7 7", (TOP[1], BOTTOM[1]))
        table.lay("A A", (TOP[0] - 0.15j, BOTTOM[0] + 0.15j))
    table.wait(8)
    assert table.calls == [FIRST]


def test_stakes_that_were_swept_unseen_claim_no_card_of_the_next_turn(table):
    table.expectation = replace(table.expectation, war=True)
    with table.unplugged():
        table.sweep()
        table.lay("6 3", tuple(place + 0.1 for place in TOP))
    table.wait(1)
    table.lay("8 9", BOTTOM)
    table.wait(5)
    assert table.calls == [FIRST, SECOND | {"top": ["3", "6"]}]
