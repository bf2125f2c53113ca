"""Where the cards of a war may lie, and who turns them."""

from dataclasses import replace

import pytest

from tests.support.table_top import BOTTOM, FIRST, TOP, TableTop


@pytest.mark.parametrize("top_by, bottom_by", [(1.7, 1.7), (1.7, -1.7), (-1.1j, 1.1j)])
def test_a_war_is_laid_anywhere_near_the_stakes(table, top_by, bottom_by):
    table.expectation = replace(table.expectation, war=True)
    table.lay("3 7", tuple(place + top_by for place in TOP))
    table.lay("4 5", tuple(place + bottom_by for place in BOTTOM))
    table.wait(1)
    assert table.calls == [FIRST, {"top": ["3", "7"], "bottom": ["4", "5"]}]


def test_only_the_tied_players_turn():
    table = TableTop(players=3)
    table.lay("6 7", (1.9 + 0j, 2.7 + 0j))
    table.play("2 3", "4 5")
    table.expectation = replace(table.expectation, war=True, turning=("top", "right"))
    table.lay("8 9 J Q", (-0.4 - 2j, 0.4 - 2j, 1.9 + 1.1j, 2.7 + 1.1j))
    table.wait(1)
    assert table.calls[1:] == [{"top": ["8", "9"], "right": ["J", "Q"]}]


def test_cards_from_a_seat_that_is_not_at_war_hold_the_call():
    table = TableTop(players=3, hand_size=2)
    third = (-3.4, -2.6)
    table.lay("A 2", third)
    table.play("2 3", "3 2")
    at_war = tuple(seat for seat in table.calls[0] if seat != "left")
    table.expectation = replace(table.expectation, turning=at_war, war=True)
    table.remove(table.cards)
    table.wait(1)
    table.lay("4", third[:1])
    table.play("6 7", "8 9")
    table.wait(5)
    assert (len(table.calls), [(p.kind, p.seat) for p in table.problems]) == (1, [("extra", "left")])


def test_a_war_beside_staggered_hands_goes_along_each_childs_own_row():
    table = TableTop()
    top, bottom = (-1.5 - 0.7j, -0.6 - 0.7j), (0.6 + 0.7j, 1.5 + 0.7j)
    table.lay("2 3 3 2", top + bottom)
    table.wait(1)
    table.expectation = replace(table.expectation, war=True)
    table.lay("6 7 8 9", (*(place + 2.1 for place in top), *(place - 2.1 for place in bottom)))
    table.wait(1)
    assert table.calls[1] == {"left": ["6", "7"], "right": ["8", "9"]}
