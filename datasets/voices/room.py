"""What a room and a microphone do to a voice."""

import wave
from pathlib import Path

import numpy as np

from referee.io.sound import RATE

_REVERBERATION = 0.4  # seconds for the echo to fall by 60 dB: a kitchen
_ECHO_DOWN = 6  # dB below the direct sound, at arm's length


def in_a_room(sound: np.ndarray, noise_down: float, chance: np.random.Generator) -> np.ndarray:
    """With an echo, and pink noise `noise_down` dB below the speech."""
    t = np.arange(round(_REVERBERATION * RATE)) / RATE
    echo = chance.standard_normal(len(t)) * 10 ** (-3 * t / _REVERBERATION) * (t > 0.005)
    echo *= 10 ** (-_ECHO_DOWN / 20) / np.linalg.norm(echo)
    echo[0], size = 1, len(sound) + len(t)
    heard = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(echo, size), size)[: len(sound)]
    powers = np.square(heard[: len(heard) // 320 * 320]).reshape(-1, 320).mean(1)
    speech = np.sqrt(powers[powers > powers.max() / 100].mean())
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE)
    white = np.fft.rfft(chance.standard_normal(len(sound)))
    noise = np.fft.irfft(white * (hertz > 60) / np.sqrt(np.maximum(hertz, 60)), len(sound))
    return heard + noise * speech * 10 ** (-noise_down / 20) / noise.std()


def as_samples(sound: np.ndarray) -> np.ndarray:
    return (sound.clip(-1, 1) * 32767).astype(np.int16)


def write_wave(path: Path, samples: np.ndarray) -> Path:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return path
