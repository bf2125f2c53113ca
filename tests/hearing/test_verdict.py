"""Which odds are acted on, for how long a sound."""

import pytest

from referee.hearing.length import syllables
from referee.hearing.recogniser import Odds
from referee.hearing.verdict import judge


def finding(transcript, number, voiced, score=-1.0, behind=-1.0, lead=9.0):
    odds = Odds({number: score, 999: score - lead}, score + behind, {number: transcript, 999: "999"})
    return judge(odds, voiced + 0.6, voiced, [number])


@pytest.mark.parametrize(
    ("transcript", "count"),
    [
        ("▁Twelve.", 1),
        ("▁11", 3),
        ("▁Nineteen", 2),
        ("▁It's▁ninety-three!", 4),
        ("▁7x8=56", 8),
        ("▁Six▁fives▁are▁thirty", 5),
        ("▁6160", 5),
        ("▁10,▁10,▁ten", 1),
    ],
)
def test_digits_and_words_are_as_long_as_they_sound(transcript, count):
    assert syllables(transcript) == count


@pytest.mark.parametrize(
    ("transcript", "number", "slow", "too_long"),
    [
        ("One.", 1, 1.5, 2.5),
        ("11", 11, 2.5, 3.5),
        ("Um, six", 6, 3.0, 4.0),
        ("10, 10, 10, 10, 10.", 10, 1.5, 2.5),
        ("7 times 8 is 56", 56, 5.0, 7.0),
    ],
)
def test_the_words_must_account_for_the_sound(transcript, number, slow, too_long):
    assert finding(transcript, number, slow) == number
    assert finding(transcript, number, too_long) == "nothing"


@pytest.mark.parametrize(("transcript", "number", "score"), [("Four.", 4, -2.5), ("Fifty-six", 56, -4.5)])
def test_a_doubtful_number_needs_other_words_to_bear_it_out(transcript, number, score):
    assert finding(transcript, number, 1.2, score) == "unclear"
    assert finding(f"It's {transcript}", number, 1.2, score) == number


def test_a_phrase_may_trail_the_free_transcript_if_its_number_is_in_no_doubt():
    assert finding("7 times 8 is 56", 56, 2, score=-3, behind=2) == 56
    assert finding("7 times 8 is 56", 56, 2, score=-3, behind=2, lead=3) == "unclear"
    assert finding("56", 56, 1, score=-3, behind=2) == "unclear"
