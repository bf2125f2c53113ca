import re
import statistics

import pytest

from datasets.trials.coach import trial
from referee.messages.pupils import Fact
from referee.practice.strategies import strategy
from referee.practice.tally import FACTS, Tally
from referee.text import ENGLISH


def answered(right, seconds=2, allowed=None):
    return Fact((7, 8), right, seconds, False, False, allowed)


def test_the_coach_brings_weak_facts_back_among_known_ones():
    found = trial(40, seed=5)
    assert statistics.median(found.games_needed) == 1
    assert statistics.mean(found.known_shares) >= 2 / 3
    assert found.outside == 0


def test_a_fact_rests_longer_each_day_that_it_is_known_and_a_miss_brings_it_back():
    tally, asked_on = Tally((7, 8)), []
    for day in range(1, 30):
        if tally.is_due(day):
            asked_on.append(day)
        tally.add(answered(True), day)
    assert asked_on == [1, 2, 5, 12, 26]
    tally.add(answered(False), 30)
    assert tally.is_due(30)


@pytest.mark.parametrize(("allowed", "mastered"), [(None, False), (12, True)])
def test_mastery_is_two_fluent_answers_in_the_last_three_within_the_child_s_own_time(allowed, mastered):
    tally = Tally((7, 8))
    for fact in (answered(True), answered(False), answered(True, 9, allowed)):
        tally.add(fact, 1)
    assert tally.mastered == mastered


def test_every_way_is_true_and_keeps_the_answer_back():
    for a, b in (fact for fact in FACTS if 1 not in fact):
        way = ENGLISH.say(strategy((a, b), "times"))
        assert str(a * b) not in re.findall(r"\d+", way), way
        assert all(int(x) * int(y) == int(z) for x, y, z in re.findall(r"(\d+) × (\d+) is (\d+)", way))
        assert all(2 * int(x) == int(z) for x, z in re.findall(r"Double (\d+) is (\d+)", way))


@pytest.mark.parametrize(
    ("factors", "operator", "way"),
    [
        ((7, 6), "times", "5 × 7 is 35. Add one more 7."),
        ((8, 9), "times", "10 × 8 is 80. Take away one 8."),
        ((4, 7), "times", "Double 7 is 14. Now double that."),
        ((9, 2, 3), "times", "2 × 3 is 6. Now work out 6 × 9."),
        ((5, 8), "plus", "8 and 2 make 10. Then add 3 more."),
        ((2, 11), "plus", "Start at 11, and count on 2."),
    ],
)
def test_the_way_uses_the_easier_trick(factors, operator, way):
    assert ENGLISH.say(strategy(factors, operator)) == way
