"""A turn that goes unread is reported, and never mixed with the next."""

from dataclasses import replace

import pytest

from referee.table.update import Problem
from tests.support.table_top import BOTTOM, FIRST, FULL_DECK, SECOND, TOP, TableTop


def test_a_turn_swept_unread_is_missed_and_the_next_is_called(table):
    table.sweep()
    table.lay("J J Q", (*TOP, BOTTOM[0]))
    table.wait(0.5)
    table.sweep()
    table.play("6 7", "8 9")
    assert (table.calls, table.problems) == ([FIRST, SECOND], [Problem("missed")])


def test_a_war_that_is_swept_half_seen_is_reported_missed(table):
    table.expectation = replace(table.expectation, war=True)
    table.lay("6", (TOP[1] + 1,))
    table.wait(1)
    table.sweep()
    table.wait(1)
    assert table.problems == [Problem("missed")]


def test_a_turn_that_is_played_over_unread_is_missed_and_the_next_is_called(table):
    table.sweep()
    unread = table.lay("10 J Q", (*TOP, BOTTOM[0])) + table.lay("A", BOTTOM[1:], legible=False)
    table.wait(1)
    table.remove(unread)
    table.play("6 7", "8 9", askew=0.1)
    table.wait(2)  # the 9 might be the unread card, so another card is waited for
    assert (table.calls, table.problems) == ([FIRST, SECOND], [Problem("missed")])


def test_a_war_on_two_unread_cards_is_not_mixed_with_a_third_childs_card():
    table = TableTop(players=3, hand_size=1)
    tied = table.lay("Q Q", (-3, 3), legible=False)
    table.lay("8", (2j,))
    table.wait(3)
    table.remove(tied)
    table.lay("4 9", (-3.1, 3.1))
    table.wait(5)
    assert table.calls == []


def test_a_turn_lifted_unread_from_cards_left_lying_is_missed(table):
    old, table.cards = table.cards, []
    new = table.lay("6 7 8", (*TOP, BOTTOM[0])) + table.lay("9", BOTTOM[1:], legible=False)
    table.wait(1.2)
    table.cards += old
    table.remove(new)
    table.wait(2)
    assert (table.calls, table.problems) == ([FIRST], [Problem("missed")])


def test_a_card_beside_a_turn_that_was_played_over_is_no_part_of_the_next():
    table = TableTop(players=3, hand_size=1)
    table.lay("2 3 4", (-3, 2j, 3))
    table.wait(1)
    table.remove(table.cards)
    table.wait(1)
    tied = table.lay("Q Q", (-3, 3), legible=False)
    table.wait(0.5)
    table.lay("8", (2j,))
    table.wait(3)
    table.remove(tied)
    table.lay("5 9", (-3.1, 3.1))
    table.wait(5)
    assert len(table.calls) == 1 and table.problems.count(Problem("missed")) == 1
    assert all(card.spent for card in table.updates[-1].cards if card.rank == "8")


@pytest.mark.parametrize(
    "change", ["none", "stray", "other rank", "copies", "hand size", "players", "ignored"]
)
def test_a_held_back_turn_is_called_at_the_sweep_only_if_nothing_is_wrong_with_it(change):
    table = TableTop(players=None)
    table.lay("- - -", (-3 - 2j, 3 + 2j, 4.5 - 1j))
    cards = table.play("2 3", "4 5")
    table.wait(1)
    if change == "ignored":
        table.follower.ignore_card(table.updates[-1].cards[0].id)
    cards[0].rank = {"stray": "K", "other rank": "J"}.get(change, "2")
    table.wait(0.8)
    table.remove(cards)
    rules = {
        "copies": {"copies_left": FULL_DECK | {"5": 0}},
        "hand size": {"hand_size": 3},
        "players": {"players": 3},
    }
    table.expectation = replace(table.expectation, **rules.get(change, {}))
    table.wait(2)
    assert table.calls == ([FIRST] if change == "none" else [])
    assert change in ("none", "ignored") or table.problems[-1] == Problem("missed")


def test_a_hand_that_is_swept_with_the_last_turn_was_half_of_another(table):
    """The other child's cards may have been laid squarely on their like."""
    table.lay("6 7", tuple(place + 1.7 for place in TOP))
    table.wait(2)
    table.sweep()
    table.wait(1)
    assert table.problems == [Problem("missed")]


def test_a_hand_that_is_turned_early_may_be_taken_back(table):
    early = table.lay("6 7", tuple(place + 1.7 for place in TOP))
    table.wait(2)
    table.remove(early)
    table.wait(3)
    table.sweep()
    table.play("6 7", "8 9")
    assert (table.calls, table.problems) == ([FIRST, SECOND], [])


def test_cards_that_the_reader_overlooks_twice_after_an_arm_have_not_been_played_over(table):
    table.sweep()
    cards = table.lay("6 7 8 9", (-0.2 - 0.9j, 0.2 - 0.9j, -0.2 + 0.9j, 0.2 + 0.9j))
    cards[3].legible = False
    table.wait(1)
    table.move(cards, 0)
    for overlooked, seconds in (True, 0.2), (False, 2):
        cards[0].overlooked = cards[2].overlooked = overlooked
        cards[3].legible = not overlooked
        table.wait(seconds)
    assert (table.calls, table.problems) == ([FIRST, SECOND], [])


def lay_beside_a_nudged_card(table: TableTop) -> None:
    """The turn is whole, but its 5 may be the old one."""
    table.remove(table.cards[:3])
    table.lay("6 7 8", (*TOP, BOTTOM[0]))
    table.move(table.cards[:1], 0.2)


def test_a_sweep_settles_a_doubt_even_after_a_passing_misreading(table):
    lay_beside_a_nudged_card(table)
    table.cards[0].overlooked = True
    (misread,) = table.lay("J", (BOTTOM[1] + 0.5,), legible=False)
    table.wait(0.2)
    table.cards.remove(misread)
    table.cards[0].overlooked = False
    table.wait(1.5)
    assert table.calls == [FIRST]
    table.sweep()
    assert table.calls[1:] == [{"top": ["6", "7"], "bottom": ["5", "8"]}]


def test_a_doubted_turn_is_asked_about_and_called_once_the_next_is_laid_on_it(table):
    lay_beside_a_nudged_card(table)
    table.wait(3)
    assert (table.calls, [problem.kind for problem in table.problems]) == ([FIRST], ["unreadable"])
    under, table.cards = table.cards, []
    table.lay("J Q A 10", tuple(card.place + 0.1j for card in under))
    table.wait(3)
    assert table.calls[1] == {"top": ["6", "7"], "bottom": ["5", "8"]}


def test_the_next_turns_first_card_is_not_called_in_place_of_a_doubted_one(table):
    lay_beside_a_nudged_card(table)
    table.wait(1.2)
    table.lay("J", (BOTTOM[1] + 0.1j,))
    table.wait(2.5)
    table.lay("Q A 10", (BOTTOM[0] + 0.1j, TOP[0] + 0.1j, TOP[1] + 0.1j))
    table.wait(3)
    assert {"top": ["6", "7"], "bottom": ["8", "J"]} not in table.calls


def test_the_top_of_a_pile_stays_out_of_play_after_a_missed_turn(table):
    table.sweep()
    table.lay("5", (1.6 + 1.5j,))
    table.wait(0.5)
    unread = table.lay("6 7 8 9", TOP + BOTTOM, legible=False, chance=0.92)
    table.wait(1)
    table.remove(unread)
    table.wait(1)
    assert table.problems == [Problem("missed")]
    table.lay("6 7 8", (*TOP, BOTTOM[0]))
    table.wait(8)
    assert table.calls == [FIRST] and table.updates[-1].cards[0].spent
