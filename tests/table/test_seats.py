import pytest

from referee.table.seats import name_seats
from tests.support.table_top import FIRST, TableTop


@pytest.mark.parametrize(
    "spreads, words",
    [
        ([5 + 5j], ["bottom"]),
        ([3 + 1j, 0j], ["right", "left"]),
        ([1 + 3j, 0j], ["bottom", "top"]),
        ([-2 + 0j, 2 + 0j, -1j], ["left", "right", "top"]),
        ([0j, 3 + 0.4j, 6 + 0j], ["left", "bottom", "right"]),
        ([2j, 3 + 0j, -2j, -3 + 0j], ["bottom", "right", "top", "left"]),
    ],
)
def test_seats_are_named_by_where_they_lie_among_the_others(spreads, words):
    assert name_seats(spreads) == words


@pytest.mark.parametrize("lost", [True, False])
def test_lost_seats_keep_their_names_and_move_at_once_to_the_next_turn(lost):
    table = TableTop()
    table.follower.new_game({"top": (200, 60), "bottom": (200, 240)}, lost=lost)
    table.play("2 3", "4 5")
    table.wait(3)
    assert table.calls == [FIRST]
    assert (table.follower.seats["top"] == pytest.approx((640, 270))) is lost
