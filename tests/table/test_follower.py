"""When a turn is called, and when the table counts as swept."""

from dataclasses import replace

import pytest

from tests.support.table_top import BOTTOM, FIRST, SECOND, TOP


def test_a_turn_is_called_once_however_long_it_lies(table):
    table.wait(10)
    assert (table.calls, table.problems) == ([FIRST], [])


def test_it_says_who_is_short_of_cards(table):
    table.sweep()
    table.lay("6 7 8", (*TOP, BOTTOM[0]))
    table.wait(1)
    assert table.updates[-1].wait.lacking == (("bottom", 1),)


def test_a_sweep_is_told_once(table):
    table.sweep()
    assert sum(update.swept for update in table.updates) == 1


def test_a_card_in_the_hand_counts_once_it_is_laid(table):
    table.sweep()
    table.lay("6 7 8", (*TOP, BOTTOM[0]))
    held = table.lay("Q", BOTTOM[1:], held=True)
    table.wait(3)
    assert table.updates[-1].wait.reason == "occluded"
    table.remove(held)
    table.lay("9", BOTTOM[1:])
    table.wait(1)
    assert table.calls == [FIRST, SECOND]


def test_a_finger_left_on_a_card_does_not_stop_the_game(table):
    table.sweep()
    table.lay("6 7 8 9", TOP + BOTTOM, held=True)
    table.wait(5)
    assert table.calls == [FIRST, SECOND]


@pytest.mark.parametrize("measured", [True, False])
def test_a_knocked_camera_neither_repeats_a_turn_nor_loses_the_seats(table, measured):
    table.knock(60 + 130j, measured)
    table.wait(5)
    table.sweep()
    table.play("6 7", "8 9")
    table.wait(3)
    assert (table.calls, table.problems) == ([FIRST, SECOND], [])


@pytest.mark.parametrize("chance", [0.88, 0.93, 0.96])
def test_time_alone_never_settles_a_doubtful_card(table, chance):
    table.sweep()
    table.lay("6 7 8", (*TOP, BOTTOM[0]))
    (card,) = table.lay("9", BOTTOM[1:], legible=False, chance=chance)
    table.wait(30)
    assert (table.calls, [problem.kind for problem in table.problems]) == ([FIRST], ["unreadable"])
    card.legible = True
    table.wait(1)
    assert table.calls == [FIRST, SECOND]


def test_a_card_that_reads_surely_as_one_rank_and_unsurely_as_another_is_not_called(table):
    table.sweep()
    table.lay("6 7 8", (*TOP, BOTTOM[0]))
    (card,) = table.lay("7", BOTTOM[1:], chance=0.9)
    for look in range(30):
        card.rank, card.legible = ("A", False) if look % 2 else ("7", True)
        table.wait(0.1)
    assert table.calls == [FIRST]


def test_a_place_mat_that_passes_for_a_back_does_not_hide_the_sweep(table):
    table.lay("-", (0j,), scale=4)
    table.remove(table.cards[:4])
    table.wait(1)
    assert sum(update.swept for update in table.updates) == 1


def test_a_card_that_was_first_misread_as_the_one_that_it_replaced_is_called(table):
    table.sweep()
    (card,) = table.lay("Q", BOTTOM[1:])
    table.wait(1)
    table.move([card], 0)
    table.wait(0.1)
    card.rank = "9"
    table.lay("6 7 8", (*TOP, BOTTOM[0]))
    table.wait(2)
    assert table.calls == [FIRST, SECOND]


def test_a_card_that_is_misread_as_its_neighbour_does_not_take_the_neighbours_rank(table):
    table.sweep()
    table.lay("6 7", TOP)
    _, unread, extra = table.lay("8 9 Q", (-0.5 + 0.9j, 0.9j, 0.55 + 0.9j))
    unread.legible, unread.chance = False, 0.2
    table.wait(2)
    table.remove([extra])
    table.move([unread], 0.1)
    unread.rank, unread.legible = "Q", True
    table.wait(0.1)
    unread.rank = "9"
    table.wait(3)
    assert table.calls == [FIRST, SECOND]


def test_an_old_card_that_is_misread_now_and_then_does_not_become_a_new_one(table):
    old = table.cards[1]
    table.expectation = replace(table.expectation, war=True)
    table.move([old], 0)
    table.lay("6 8 9", (TOP[0] - 0.8, *(place + 1.7 for place in BOTTOM)))
    for rank in "JJ3J3J333":
        old.rank = rank
        table.wait(0.1)
    table.wait(5)
    assert table.calls == [FIRST]
