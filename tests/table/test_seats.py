import pytest

from referee.table.seats import name_seats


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
