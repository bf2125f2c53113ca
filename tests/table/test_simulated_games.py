import pytest

from datasets.simulator.levels import Level
from datasets.trials.marks import Marks
from datasets.trials.simulated import Trial
from referee.table.update import Call


def marks_of(seeds: range, **how) -> Marks:
    marks = Marks()
    for seed in seeds:
        marks.add(Trial(seed, **how).run())
    return marks


@pytest.mark.parametrize("first", [100, 115])
def test_messy_games_are_called_right(first):
    marks = marks_of(range(first, first + 15))
    assert marks.counts["wrong"] == 0, marks.faults
    assert marks.counts["perfect"] >= 14, marks.faults


HARD_GAMES = {
    "pile overlooked": 10132,
    "pile seen once": 10533,
    "seats drifted": 10698,
    "stake under an arm": 10781,
    "card between seats": 10904,
    "winnings beside the play": 20001,
    "third card beside a neighbour": 20597,
    "pile lost from view": 21040,
    "one card read as two": 30865,
    "turn hidden after a knock": 30061,
    "old card under a hand held above": 34007,
    "buried card carried to a pile": 33629,
    "last card overlooked twice": 62452,
    "card lost beside an extra one": 62431,
    "top of a pile beside a full hand": 62337,
    "top of a pile taken for a newcomer": 64081,
    "third pile out of view": 62803,
    "war laid while its tie is in doubt": 110379,
    "fourth child's first card overlooked": 121511,
    "card overlooked beside the top of a pile": 133151,
    "card laid near a buried one of its rank": 121952,
    "stakes beside a waiting first turn": 176542,
    "card that may have been carried, but came after the sweep": 151448,
    "extra card, while the top of a pile makes the turn whole": 166745,
    "one card with two tracks": 161441,
}


@pytest.mark.parametrize("seed", HARD_GAMES.values(), ids=HARD_GAMES)
def test_every_turn_of_a_hard_game_is_called_in_order(seed):
    trial, updates = Trial(seed), []
    marks = trial.run(updates.append)
    called = [sorted(map(sorted, update.call.hands.values())) for update in updates if update.call]
    assert called == [sorted(map(sorted, turn.hands.values())) for turn in trial.play.turns]
    assert marks.faults == []  # the marking also checks whose hand is whose


@pytest.mark.parametrize("seed", [110360, 163723], ids=["nudged before its war", "beside a misreading"])
def test_an_old_card_that_seems_new_is_not_called_again(seed):
    assert Trial(seed).run().counts["perfect"]


def test_the_same_cards_that_come_back_in_one_instant_are_not_lost_without_a_word():
    counts = Trial(102280).run().counts
    assert counts["right"] + counts["reported missed"] == counts["turns"]


def test_hasty_children_cause_no_wrong_call():
    marks = marks_of(range(140, 155), level=Level(hasty=0.3))
    assert marks.counts["wrong"] == 0, marks.faults
    assert 0 < marks.counts["reported missed"] < marks.counts["right"] / 2


def test_the_marking_catches_a_wrong_call(monkeypatch):
    monkeypatch.setattr("referee.table.follower.Call", lambda hands: Call(dict.fromkeys(hands, ("JOKER",))))
    assert marks_of(range(1)).counts["wrong"] > 0
