"""Sounds at the edges of speech: a voice that says no words, and an answer that is slow to come."""

import random

import numpy as np

from datasets.voices.speakers import speak
from referee.io.sound import RATE

WORDLESS = ("babble", "backwards", "singing", "drawl", "humming")

_ONSETS = "b|d|f|g|l|m|n|r|s|sh|t|th|v|w|y".split("|")  # noqa: SIM905
_RHYMES = "ah|ee|oo|ay|oh|en|in|un|er|ev".split("|")  # noqa: SIM905
_DRAWLS = "ooh|ah|ee|ay|or|no|yay|whee|whoa|moo|boo|mum|why|oi|fine|when".split("|")  # noqa: SIM905


def wordless(manner: str, voice: str, pitch: float, chance: random.Random) -> np.ndarray:
    """From about one second to six."""
    if manner == "humming":
        return hum([chance.randrange(8) for _ in range(chance.randint(2, 10))], 200 * pitch)
    if manner == "drawl":
        return speak(chance.choice(_DRAWLS), voice, chance.uniform(0.1, 0.3), pitch)
    syllables = [chance.choice(_ONSETS) + chance.choice(_RHYMES) for _ in range(chance.randint(4, 18))]
    if manner == "singing":
        note = trimmed(speak(syllables[0], voice, 0.6, pitch))
        steps = [2 ** (chance.randrange(-3, 5) / 12) for _ in syllables[::2]]
        return np.concatenate([np.interp(np.arange(0, len(note), s), range(len(note)), note) for s in steps])
    words = " ".join(map("".join, zip(syllables[::2], syllables[1::2], strict=False)))
    sound = speak(words, voice, chance.uniform(0.7, 1.1), pitch)
    return sound[::-1] if manner == "backwards" else sound


def slowly(text: str, voice: str, pitch: float, chance: random.Random) -> np.ndarray:
    """At down to half speed. Half the time a long "um" runs into it."""
    sound = speak(text, voice, chance.uniform(0.5, 0.75), pitch)
    if chance.random() < 0.5:
        return sound
    um = trimmed(speak(chance.choice(["um", "uh"]), voice, chance.uniform(0.2, 0.5), pitch))
    return np.concatenate([um, sound])


def hum(semitones: list[int], hertz: float, beat: float = 0.5) -> np.ndarray:
    """A tune with closed lips: the harmonics fall away fast, and the pitch glides and wavers."""
    notes = np.repeat(np.array(semitones, float), round(beat * RATE))
    t, glide = np.arange(len(notes)) / RATE, RATE // 20
    notes = np.convolve(notes, np.ones(glide) / glide, "same") + 0.3 * np.sin(2 * np.pi * 5.5 * t)
    phase = 2 * np.pi * np.cumsum(hertz * 2 ** (notes / 12)) / RATE
    sound = np.sum([np.sin(k * phase) / k**2 for k in range(1, 12)], axis=0)
    return 0.3 * sound * (0.3 + 0.7 * np.abs(np.sin(np.pi * t / beat)) ** 0.5)


def trimmed(sound: np.ndarray) -> np.ndarray:
    first, last = np.flatnonzero(np.abs(sound) > 0.01)[[0, -1]]
    return sound[first:last]
