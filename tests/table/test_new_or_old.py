"""Telling a new card from a scored one, and from the top of a pile."""

import pytest

from tests.support.table_top import BOTTOM, FIRST, PILE, SECOND, TOP, TableTop


def test_the_same_hands_twice_running_are_two_turns(table):
    table.sweep()
    table.play("2 3", "4 5", askew=0.05)
    assert table.calls == [FIRST, FIRST]


def test_cards_that_were_only_hidden_are_not_a_turn(table):
    table.hidden = True
    table.wait(3)
    table.hidden = False
    table.wait(6)
    assert table.calls == [FIRST]


@pytest.mark.parametrize("by", [0.2, 0.6j, 1.0, 0.7 + 0.7j])
def test_scored_cards_that_are_pushed_about_stay_scored(table, by):
    table.move(table.cards, by)
    table.wait(10)
    assert table.calls == [FIRST]


def test_a_face_up_pile_is_not_a_slow_childs_card(table):
    table.sweep()
    table.lay("5", (1.7 + 0.9j,))
    table.lay("6 7 8", (*TOP, BOTTOM[1]))
    table.wait(6)
    assert table.calls == [FIRST]
    table.lay("9", BOTTOM[:1])
    table.wait(1)
    assert table.calls == [FIRST, SECOND]


@pytest.mark.parametrize("put_down", [PILE, 1.6 + 1.5j])
def test_a_pile_whose_top_changes_is_not_played(put_down):
    table = TableTop(hand_size=1)
    for ranks in ("2 3", "4 5"):
        table.lay(ranks, (-0.9j, 0.9j))
        table.wait(1)
        table.sweep()
        table.remove(table.cards)
        top = table.lay(ranks[0], (PILE,))
        table.wait(0.5)
    table.wait(3)
    table.remove(top)
    table.wait(0.5)
    table.lay("3 9", (put_down, -0.9j))
    table.wait(12)
    assert len(table.calls) == 2


def test_a_turn_laid_beside_cards_left_lying_is_called_at_once(table):
    table.play("6 7", "8 9", askew=2.6)
    assert table.calls == [FIRST, SECOND]


def test_cards_that_read_as_others_since_an_arm_passed_are_new(table):
    table.move(table.cards, 0)
    table.wait(0.1)
    for card, rank in zip(table.cards, "6789", strict=True):
        card.rank = rank
    table.wait(2)
    assert table.calls == [FIRST, SECOND]


def test_the_glimpsed_corner_of_an_old_card_is_not_taken_for_a_slow_childs_card(table):
    table.remove(table.cards[1:])
    table.wait(1)
    table.lay("6 8 9", (TOP[0] + 0.8, *BOTTOM))
    (corner,) = table.lay("Q", (TOP[0] + 0.2j,), face_shows=False)
    for look in range(30):
        corner.legible = look % 6 == 0
        table.wait(0.1)
    assert (table.updates[-1].wait.lacking, table.problems) == ((("top", 1),), [])


def test_a_card_laid_just_where_one_of_its_rank_lies_buried_is_new(table):
    for top, bottom in ("6 7", "8 9"), ("10 J", "Q 5"):
        table.cards.clear()
        table.play(top, bottom)
    table.wait(2)
    assert table.calls == [FIRST, SECOND, {"top": ["10", "J"], "bottom": ["5", "Q"]}]


def test_a_buried_card_is_not_new_when_the_turn_on_it_is_swept(table):
    old, table.cards = table.cards, []
    new = table.play("6 7", "8 9")
    table.cards += old[3:]
    table.remove(new)
    table.wait(1)
    table.lay("10 J Q", (*TOP, BOTTOM[0]))
    table.wait(8)
    assert table.calls == [FIRST, SECOND]


def test_a_card_is_new_when_a_nudge_of_the_old_one_cannot_explain_the_layers():
    table, close = TableTop(), (-0.25 - 0.9j, 0.25 - 0.9j, *BOTTOM)
    for ranks in "2 3 4 5", "3 7 8 9":
        table.cards.clear()
        table.lay(ranks, close)
        table.wait(2)
    assert table.calls == [FIRST, SECOND | {"top": ["3", "7"]}]


def test_a_misreading_does_not_claim_a_card_of_a_later_turn(table):
    table.sweep()
    (card,) = table.lay("J", BOTTOM[1:])
    table.wait(0.2)
    table.move([card], 0)
    card.rank = "9"
    table.lay("6 7 8", (*TOP, BOTTOM[0]))
    table.wait(1)
    table.cards.clear()
    table.play("10 Q", "A 2", askew=0.03)
    table.wait(2)
    assert table.calls[1:] == [SECOND, {"top": ["10", "Q"], "bottom": ["2", "A"]}]


def test_a_card_that_shows_only_a_corner_waits_for_the_one_that_may_be_laid_over_it(table):
    table.sweep()
    table.lay("6 7 8", (*TOP, BOTTOM[0]))
    table.lay("Q", BOTTOM[1:], face_shows=False)
    table.wait(1.5)
    table.lay("9", (BOTTOM[1] + 0.1j,))
    table.wait(3)
    assert table.calls == [FIRST, SECOND]


def test_a_card_that_went_with_the_heap_on_it_is_not_taken_to_have_been_carried(table):
    under = table.cards[0]
    table.remove(table.cards)
    heap = table.lay("5", (under.place,))
    table.wait(1)
    table.remove(heap)
    table.wait(0.3)
    table.lay("2", BOTTOM[:1])
    table.wait(0.3)
    table.lay("6 7 9", (*TOP, BOTTOM[1]))
    table.wait(1)
    assert table.calls[1:] == [{"top": ["6", "7"], "bottom": ["2", "9"]}]
