"""Spoken words from Flite, and the real speech model where `.ci/check-hearing` has named its folder."""

import numpy as np
import pytest

from datasets.voices.room import as_samples
from datasets.voices.speakers import speak
from referee.hearing import model
from referee.io.sound import RATE
from tests.support.shared import program

needs_model = pytest.mark.skipif(
    not model.named_folder(), reason="the speech model is not at hand; .ci/check-hearing runs this"
)


def spoken(*script, voice="rms"):
    """16-bit samples. Each item is words to say, or seconds of a quiet room."""
    program("flite")

    def part(item):
        if not isinstance(item, str):
            return np.zeros(round(item * RATE))
        sound = speak(item, voice)
        first, last = np.flatnonzero(np.abs(sound) > 0.01)[[0, -1]]
        return sound[first:last]

    sound = np.concatenate([part(item) for item in script])
    return as_samples(sound + np.random.default_rng(0).normal(0, 0.0005, len(sound)))
