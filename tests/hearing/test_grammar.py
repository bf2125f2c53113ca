"""Which transcripts are answers."""

import pytest

from referee.hearing.grammar import answers_to, number_after
from referee.hearing.numbers import LARGEST, in_words, spellings


def meanings(text, grammar):
    return grammar.meanings(grammar.read(grammar.start, text))


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("56", 56),
        ("Fifty-six!", 56),
        ("Seven times eight is fifty-six.", 56),
        ("8 times 7 equals 54", 54),
        ("7x8=56", 56),
        ("Seven eights are 56", 56),
        ("7, 8 are fifty six", 56),
        ("Um, fifty-four, no, fifty-six.", 56),
        ("56, uh, wait, I mean 54", 54),
        ("56, 56!", 56),
        ("I think it's a hundred and eight", 108),
        ("one oh eight", 108),
        ("156", 156),
        ("1,728", 1728),
    ],
)
def test_an_answer_is_its_last_number(text, number):
    assert meanings(text, answers_to((7, 8))) == {number}


@pytest.mark.parametrize(
    "text", ["Ten times", "One times ten.", "1 times 10 is, um", "One tens are", "10, um"]
)
def test_half_a_sum_is_no_answer_though_it_ends_in_the_product(text):
    assert meanings(text, answers_to((1, 10))) == {"unfinished"}


@pytest.mark.parametrize(
    "text",
    [
        "I heard 56. Try again?",
        "Ada, what is 7 times 8?",
        "I have six cards",
        "54, 56",
        "5, 6",
        "5.6",
        "6 times 9 is 56",
        "7 plus 8 is 15",
        "56, no",
        "Not 56",
    ],
)
def test_other_talk_names_no_number(text):
    assert meanings(text, answers_to((7, 8))) <= {"nothing"}


def test_other_games_have_other_sums():
    assert meanings("7 and 8 makes 15", answers_to((7, 8), operator="plus")) == {15}
    assert meanings("4 times 2 times 3 is 24", answers_to((2, 3, 4))) == {24}
    assert meanings("4 times 2", answers_to((2, 3, 4))) == {"unfinished"}


@pytest.mark.parametrize("text", ["6160", "six, one, six, zero", "6-1-6-0"])
def test_the_last_digit_of_a_string_stands_for_an_answer(text):
    assert meanings(text, number_after([6, 1, 6])) == {0}


def test_no_spelling_means_two_numbers():
    every = [text for number in range(LARGEST + 1) for text in spellings(number)]
    assert len(every) == len(set(every))
    assert [*map(in_words, (40, 108, 1728))] == [
        "forty",
        "one hundred and eight",
        "one thousand seven hundred and twenty eight",
    ]
