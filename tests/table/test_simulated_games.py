import pytest

from datasets.marks import Marks
from datasets.sightings.trial import Trial
from referee.table.update import Turn


def marks_of(seeds: range, **how) -> Marks:
    marks = Marks()
    for seed in seeds:
        marks.add(Trial(seed, **how).run())
    return marks


def test_messy_games_are_called_right():
    marks = marks_of(range(100, 140))
    assert marks.counts["wrong"] == 0, marks.faults
    assert marks.counts["perfect"] >= 38, marks.faults


@pytest.mark.parametrize(
    "seed",
    [10132, 10533, 10698, 10781, 10904, 11062, 20001, 20597],
    ids=[
        "pile overlooked",
        "pile seen once",
        "seats drifted",
        "stake under an arm",
        "card between seats",
        "played over",
        "winnings beside the play",
        "winnings far from the seat",
    ],
)
def test_a_game_that_once_drew_a_wrong_call_does_not(seed):
    marks = Trial(seed).run()
    assert marks.counts["wrong"] == 0, marks.faults


def test_hasty_children_cause_no_wrong_call():
    marks = marks_of(range(140, 155), hasty=0.3)
    assert marks.counts["wrong"] == 0, marks.faults
    assert marks.counts["reported missed"] > 0


def test_the_marking_catches_a_wrong_call(monkeypatch):
    monkeypatch.setattr("referee.table.follower.Turn", lambda hands: Turn(dict.fromkeys(hands, ("JOKER",))))
    assert marks_of(range(1)).counts["wrong"] > 0
