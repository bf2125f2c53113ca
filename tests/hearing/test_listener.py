"""Synthetic speech through the detector, the real model and the listener's patience."""

import numpy as np
import pytest

from datasets.voices.manners import trimmed
from datasets.voices.room import as_samples
from datasets.voices.speakers import speak
from referee.hearing.grammar import answers_to
from referee.hearing.listener import Listener, Prompt
from referee.hearing.recogniser import Recogniser
from referee.io.sound import RATE
from tests.support.shared import program
from tests.support.speech import needs_model, spoken

pytestmark = needs_model


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


@pytest.fixture
def hear(recogniser):
    def hear(samples, operands=(7, 8), piece=1234):
        listener = Listener(recogniser.weigh)
        listener.expect(Prompt(answers_to(operands), [operands[0] * operands[1]], operands))
        pieces = ((at / RATE, samples[at : at + piece]) for at in range(0, len(samples), piece))
        return [hearing for each in pieces for hearing in listener.feed(*each)]

    return hear


@pytest.mark.parametrize(
    ("script", "numbers"),
    [
        (["fifty six"], [56]),
        (["seven eights are fifty six"], [56]),
        (["seven times eight is forty eight"], [48]),
        (["a hundred and fifty six"], [156]),
        (["fifty", 0.6, "six"], [56]),
        (["fifty four", 0.7, "no, fifty six"], [56]),
        (["fifty four", 2, "fifty six"], [54, 56]),
        (["seven", 1.5, "times eight is", 3, "fifty six"], [56]),
        (["seven times", 1, "seven times eight is fifty six"], [56]),
        (["it is your turn", 1, "fifty six"], [56]),
        (["seven times eight is"], []),
        (["I heard fifty six. Try again?"], []),
        (["I have fifty six stickers at home"], []),
        ([3], []),
    ],
    ids=str,
)
def test_what_is_heard(hear, script, numbers):
    assert [hearing.number for hearing in hear(spoken(1, *script, 2))] == numbers


@pytest.mark.parametrize(
    ("said", "numbers"), [("plenty", []), ("twenty", [20]), ("four times five is twenty", [20])]
)
def test_talk_that_sounds_like_the_answer_is_not_taken_for_it(hear, said, numbers):
    assert [each.number for each in hear(spoken(1, said, 2, voice="awb"), (4, 5)) if each.number] == numbers


def test_a_sum_that_ends_in_its_own_product_is_not_yet_answered(hear):
    for script in (["one times ten"], ["one times", 2, "ten"], ["Ada, what is one times ten?"]):
        assert hear(spoken(1, *script, 2), (1, 10)) == []
    assert [each.number for each in hear(spoken(1, "one times ten", 1, "is ten", 2), (1, 10))] == [10]


def test_twenty_is_not_accepted_from_a_child_who_goes_on(hear):
    assert [each.number for each in hear(spoken(1, "twenty", 0.55, "four", 2), (4, 5))] == [24]


def test_words_whose_beginning_was_missed_are_no_answer(hear):
    samples = spoken("thirty six", 2)
    for cut in (0.1, 0.2, 0.3, 0.4):
        assert hear(samples[round(cut * RATE) :], (2, 3)) == []


def test_the_answer_is_timed_from_the_start_of_speech_and_a_right_one_is_not_kept_waiting(hear):
    samples = spoken(2, "seven times eight is fifty six", 2)
    (hearing,) = hear(samples)
    assert hearing.began == pytest.approx(2, abs=0.1)
    assert hearing.t - (len(samples) / RATE - 2) < 0.6
    assert hear(samples, piece=len(samples)) == [pytest.approx(hearing)]


def test_knocks_and_a_steady_noise_are_no_answer(hear):
    sound = np.random.default_rng(1).normal(0, 600, 12 * RATE)
    for at in range(RATE, len(sound), RATE):
        sound[at : at + 3000] *= 1 + 12 * np.exp(-np.arange(3000) / 500)
    assert hear(sound.astype(np.int16)) == []


def drawn_out(*parts, voice, pitch=1.0):
    """Each part is words and their pace. No pause comes between them."""
    program("flite")
    sounds = [trimmed(speak(words, voice, pace, pitch)) for words, pace in parts]
    sound = np.concatenate([np.zeros(RATE), *sounds, np.zeros(2 * RATE)])
    return as_samples(sound + np.random.default_rng(0).normal(0, 0.0005, len(sound)))


@pytest.mark.parametrize(("cry", "pace"), [("when", 0.1), ("when", 0.13), ("why", 0.1)])
def test_a_long_cry_is_not_taken_for_the_short_number_that_it_is_like(hear, cry, pace):
    assert hear(drawn_out((cry, pace), voice="kal16", pitch=1.15), (1, 1)) == []


def test_a_chant_on_one_syllable_is_no_answer(hear):
    assert hear(drawn_out(*[("ten", 0.6)] * 6, voice="awb"), (2, 5)) == []


@pytest.mark.parametrize("voice", ["rms", "awb"])
def test_a_long_um_and_an_answer_at_half_speed_are_heard(hear, voice):
    assert [each.number for each in hear(drawn_out(("um", 0.25), ("fifty six", 0.5), voice=voice))] == [56]
