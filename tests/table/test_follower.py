from dataclasses import replace

import pytest

from referee.table.update import Problem
from tests.support.table_top import BOTTOM, FULL_DECK, TOP, TableTop

FIRST = {"top": ["2", "3"], "bottom": ["4", "5"]}
SECOND = {"top": ["6", "7"], "bottom": ["8", "9"]}
PILE = 2.4 + 1j


@pytest.fixture
def table() -> TableTop:
    """One turn has been called, and lies there still."""
    table = TableTop()
    table.play("2 3", "4 5")
    assert table.calls == [FIRST]
    return table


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


@pytest.mark.parametrize("top_by, bottom_by", [(1.7, 1.7), (1.7, -1.7), (-1.1j, 1.1j)])
def test_a_war_is_laid_anywhere_near_the_stakes(table, top_by, bottom_by):
    table.expectation = replace(table.expectation, war=True)
    table.lay("3 7", tuple(place + top_by for place in TOP))
    table.lay("4 5", tuple(place + bottom_by for place in BOTTOM))
    table.wait(1)
    assert table.calls == [FIRST, {"top": ["3", "7"], "bottom": ["4", "5"]}]


def test_a_card_in_the_hand_counts_once_it_is_laid(table):
    table.sweep()
    table.lay("6 7 8", (*TOP, BOTTOM[0]))
    held = table.lay("Q", BOTTOM[1:], held=True)
    table.wait(3)
    assert table.updates[-1].wait.reason == "hands"
    table.remove(held)
    table.lay("9", BOTTOM[1:])
    table.wait(1)
    assert table.calls == [FIRST, SECOND]


def test_a_finger_left_on_a_card_does_not_stop_the_game(table):
    table.sweep()
    table.lay("6 7 8 9", TOP + BOTTOM, held=True)
    table.wait(5)
    assert table.calls == [FIRST, SECOND]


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


def test_a_turn_swept_unread_is_missed_and_the_next_is_called(table):
    table.sweep()
    table.lay("J J Q", (*TOP, BOTTOM[0]))
    table.wait(0.5)
    table.sweep()
    table.play("6 7", "8 9")
    assert (table.calls, table.problems) == ([FIRST, SECOND], [Problem("missed")])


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


def test_what_lies_there_on_resuming_is_not_called():
    table = TableTop()
    table.follower.spend_table()
    table.play("2 3", "4 5")
    table.sweep()
    table.play("6 7", "8 9")
    assert (table.calls, table.problems) == ([SECOND], [])


@pytest.mark.parametrize("measured", [True, False])
def test_a_knocked_camera_neither_repeats_a_turn_nor_loses_the_seats(table, measured):
    table.knock(60 + 130j, measured)
    table.wait(5)
    table.sweep()
    table.play("6 7", "8 9")
    table.wait(3)
    assert (table.calls, table.problems) == ([FIRST, SECOND], [])


def test_only_the_tied_players_turn():
    table = TableTop(players=3)
    table.lay("6 7", (1.9 + 0j, 2.7 + 0j))
    table.play("2 3", "4 5")
    table.expectation = replace(table.expectation, war=True, turning=("top", "right"))
    table.lay("8 9 J Q", (-0.4 - 2j, 0.4 - 2j, 1.9 + 1.1j, 2.7 + 1.1j))
    table.wait(1)
    assert table.calls[1:] == [{"top": ["8", "9"], "right": ["J", "Q"]}]


def test_a_turn_laid_beside_cards_left_lying_is_called_at_once(table):
    table.play("6 7", "8 9", askew=2.6)
    assert table.calls == [FIRST, SECOND]


def test_cards_that_read_as_others_since_a_hand_passed_are_new(table):
    table.move(table.cards, 0)
    table.wait(0.1)
    for card, rank in zip(table.cards, "6789", strict=True):
        card.rank = rank
    table.wait(2)
    assert table.calls == [FIRST, SECOND]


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
    table.wait(1)
    assert (table.calls, table.problems) == ([FIRST, SECOND], [Problem("missed")])


def test_a_war_beside_staggered_hands_goes_along_each_childs_own_row():
    table = TableTop()
    top, bottom = (-1.5 - 0.7j, -0.6 - 0.7j), (0.6 + 0.7j, 1.5 + 0.7j)
    table.lay("2 3 3 2", top + bottom)
    table.wait(1)
    table.expectation = replace(table.expectation, war=True)
    table.lay("6 7 8 9", (*(place + 2.1 for place in top), *(place - 2.1 for place in bottom)))
    table.wait(1)
    assert table.calls[1] == {"left": ["6", "7"], "right": ["8", "9"]}


@pytest.mark.parametrize("chance, calls", [(0.95, [FIRST, SECOND]), (0.88, [FIRST])])
def test_a_card_is_settled_by_a_run_of_nearly_sure_readings(table, chance, calls):
    table.sweep()
    table.lay("6 7 8", (*TOP, BOTTOM[0]))
    table.lay("9", BOTTOM[1:], legible=False, chance=chance)
    table.wait(1)
    assert table.calls == calls


def test_a_card_that_reads_surely_as_one_rank_and_unsurely_as_another_is_not_called(table):
    table.sweep()
    table.lay("6 7 8", (*TOP, BOTTOM[0]))
    (card,) = table.lay("7", BOTTOM[1:], chance=0.9)
    for look in range(30):
        card.rank, card.legible = ("A", False) if look % 2 else ("7", True)
        table.wait(0.1)
    assert table.calls == [FIRST]


def test_a_war_on_two_unread_cards_is_not_mixed_with_a_third_childs_card():
    table = TableTop(players=3, hand_size=1)
    tied = table.lay("Q Q", (-3, 3), legible=False)
    table.lay("8", (2j,))
    table.wait(3)
    table.remove(tied)
    table.lay("4 9", (-3.1, 3.1))
    table.wait(5)
    assert table.calls == []


def test_a_place_mat_that_passes_for_a_back_does_not_hide_the_sweep(table):
    table.lay("-", (0j,), scale=4)
    table.remove(table.cards[:4])
    table.wait(1)
    assert sum(update.swept for update in table.updates) == 1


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


def test_the_glimpsed_corner_of_an_old_card_is_not_taken_for_a_slow_childs_card(table):
    table.remove(table.cards[1:])
    table.wait(1)
    table.lay("6 8 9", (TOP[0] + 0.8, *BOTTOM))
    (corner,) = table.lay("Q", (TOP[0] + 0.2j,), face_shows=False)
    for look in range(30):
        corner.legible = look % 6 == 0
        table.wait(0.1)
    assert (table.updates[-1].wait.lacking, table.problems) == ((("top", 1),), [])


def test_a_card_laid_just_where_its_like_lies_buried_is_new(table):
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


def test_a_card_is_new_when_it_covers_its_likes_neighbour_and_another_covers_its_like():
    table, close = TableTop(), (-0.25 - 0.9j, 0.25 - 0.9j, *BOTTOM)
    for ranks in "2 3 4 5", "3 7 8 9":
        table.cards.clear()
        table.lay(ranks, close)
        table.wait(2)
    assert table.calls == [FIRST, SECOND | {"top": ["3", "7"]}]


def test_a_number_on_the_cloth_is_not_a_third_card(table):
    table.sweep()
    table.lay("A", (TOP[1] + 0.9,), on_the_cloth=True)
    table.play("6 7", "8 9")
    table.wait(2)
    assert (table.calls, table.problems) == ([FIRST, SECOND], [])


def test_a_number_on_the_cloth_that_is_noticed_late_is_no_part_of_the_first_turn():
    table = TableTop()
    table.wait(1)
    table.lay("A", (PILE,), on_the_cloth=True)
    table.play("2 3", "4 5")
    table.wait(2)
    assert table.calls == [FIRST]
