"""`spend_table` puts whatever lies there out of play, and nothing that comes after."""

import pytest

from tests.support.table_top import BOTTOM, FIRST, SECOND, TOP, TableTop


def only_the_next_turn_is_called(table):
    before = table.calls
    table.move(table.cards, 0)
    table.wait(10)
    assert all(card.spent for card in table.updates[-1].cards)
    table.sweep()
    table.play("6 7", "8 9", askew=0.2j)
    assert (table.calls, table.problems) == ([*before, SECOND], [])


@pytest.mark.parametrize("legible", [True, False])
def test_before_the_first_look(legible):
    table = TableTop()
    table.follower.spend_table()
    table.lay("2 3 4 5", TOP + BOTTOM, legible=legible)
    table.wait(1)
    only_the_next_turn_is_called(table)
    assert table.calls == [SECOND]


def test_cards_that_have_come_to_rest_and_are_not_read_yet(table):
    table.sweep()
    table.lay("10 J Q A", TOP + BOTTOM)
    table.follower.spend_table()
    table.wait(1)
    only_the_next_turn_is_called(table)
    assert table.calls == [FIRST, SECOND]


def test_unsure_cards_that_are_later_read_as_other_ranks(table):
    table.sweep()
    cards = table.lay("9 9 6 6", TOP + BOTTOM, legible=False)
    table.wait(1)
    table.follower.spend_table()
    table.wait(1)
    table.move(cards, 0.1)
    for card, rank in zip(cards, "6699", strict=True):
        card.rank, card.legible = rank, True
    table.wait(1)
    only_the_next_turn_is_called(table)
    assert table.calls == [FIRST, SECOND]


@pytest.mark.parametrize("plugged_in", [False, True])
def test_a_turn_laid_in_a_gap(table, plugged_in):
    with table.unplugged():
        table.sweep()
        table.play("10 3", "Q A", askew=0.1)
        if not plugged_in:
            table.follower.spend_table()
    if plugged_in:
        table.follower.spend_table()
    table.wait(1)
    only_the_next_turn_is_called(table)
    assert table.calls == [FIRST, SECOND]


def test_cards_laid_just_afterwards_are_played(table):
    table.sweep()
    table.follower.spend_table()
    table.wait(0.1)
    table.play("6 7", "8 9")
    assert table.calls == [FIRST, SECOND]
