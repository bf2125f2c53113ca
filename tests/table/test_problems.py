"""What holds a call back until a person mends it."""

from dataclasses import replace

import pytest

from referee.table.update import Problem
from tests.support.table_top import BOTTOM, FIRST, FULL_DECK, SECOND, TOP


def test_a_hand_taken_back_is_no_problem(table):
    table.sweep()
    cards = table.lay("J Q", TOP)
    table.wait(2)
    table.remove(cards)
    table.wait(2)
    table.play("6 7", "8 9")
    assert (table.calls, table.problems) == ([FIRST, SECOND], [])


@pytest.mark.parametrize(
    "kind, rank, legible", [("stray", "K", True), ("copies", "Q", True), ("unreadable", "J", False)]
)
def test_a_bad_card_is_pointed_at_and_play_goes_on_when_it_is_changed(table, kind, rank, legible):
    table.expectation = replace(table.expectation, copies_left=FULL_DECK | {"Q": 0})
    table.sweep()
    table.lay("6 7 8", (*TOP, BOTTOM[0]))
    bad = table.lay(rank, BOTTOM[1:], legible=legible)
    table.wait(5)
    [problem] = table.problems
    assert (problem.kind, problem.seat, table.calls) == (kind, "bottom", [FIRST])
    assert table.updates[-1].standing == (problem,)
    table.remove(bad)
    table.lay("9", BOTTOM[1:])
    table.wait(1)
    assert table.calls == [FIRST, SECOND]


@pytest.mark.parametrize("legible", [True, False])
def test_a_third_card_stops_the_call(table, legible):
    table.sweep()
    third = table.lay("J", (1.2 + 0.9j,), legible=legible)
    table.play("6 7", "8 9")
    table.wait(4)
    assert Problem("extra", "bottom") in table.problems
    assert table.calls == [FIRST]
    table.remove(third)
    table.wait(1)
    assert table.calls == [FIRST, SECOND]


@pytest.mark.parametrize("more", [(1.2 - 0.9j,), (-0.4 - 2j, 0.4 - 2j)])
def test_one_childs_cards_are_never_lent_to_the_other(table, more):
    table.sweep()
    places = (*TOP, *more, BOTTOM[0])[:4]
    table.lay("6 7 8 9", places)
    table.wait(10)
    assert table.calls == [FIRST]


def test_a_missing_hand_is_asked_for(table):
    table.sweep()
    table.lay("6 7", TOP)
    table.wait(9)
    assert table.problems == [Problem("absent", "bottom")]


def test_a_persons_word_names_a_card_and_outlasts_the_reader(table):
    table.sweep()
    table.lay("6 7", TOP)
    table.lay("J", BOTTOM[:1], legible=False)
    table.wait(3)
    assert table.follower.name_card(table.problems[0].card, "8")
    table.cards[-1].legible = True
    table.wait(1)
    table.lay("9", BOTTOM[1:])
    table.wait(1)
    assert table.calls == [FIRST, SECOND]
    assert not table.follower.name_card(999, "8")


def test_an_ignored_card_is_left_out(table):
    table.sweep()
    table.lay("J", (1.2 + 0.9j,))
    table.play("6 7", "8 9")
    table.follower.ignore_card(next(card.id for card in table.updates[-1].cards if card.rank == "J"))
    table.wait(0.5)
    assert table.calls == [FIRST, SECOND]


def test_a_number_on_the_cloth_is_not_a_third_card(table):
    table.sweep()
    table.lay("A", (TOP[1] + 0.9,), on_the_cloth=True)
    table.play("6 7", "8 9")
    table.wait(2)
    assert (table.calls, table.problems) == ([FIRST, SECOND], [])


@pytest.mark.parametrize(
    "how, candidates",
    [
        ({"legible": False, "rival": "6"}, ("6", "9")),
        ({"legible": False}, ()),
        ({"legible": False, "rival": "6", "chance": 0.2}, ("6", "9")),
        ({"rival": "6"}, ()),
    ],
)
def test_an_unsure_card_offers_the_two_ranks_that_it_lies_between(table, how, candidates):
    table.sweep()
    table.lay("9", TOP[:1], **how)
    table.wait(2)
    assert [card.candidates for card in table.updates[-1].cards] == [candidates]
