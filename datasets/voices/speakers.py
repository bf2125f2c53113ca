"""The voices: Flite's, from Debian's package, and Piper's, from its model hub."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from referee.io.sound import RATE, sound_of

FLITE = ("slt", "rms", "awb", "kal16")
# Thresholds are set on the first, and figures come from the second.
TUNING = ("awb", "kal16", "john", "ljspeech")
HELD_OUT = ("slt", "rms", "bryce", "kristin", "norman")


def speak(text: str, voice: str, pace: float = 1.0, pitch: float = 1.0) -> np.ndarray:
    """Samples from -1 to 1. A `pitch` over 1 raises the formants too, as a smaller throat does."""
    slowness = pitch / pace
    if voice in FLITE:
        with tempfile.TemporaryDirectory() as folder:
            path, stretch = Path(folder, "said.wav"), f"duration_stretch={slowness}"
            subprocess.run(["flite", "-voice", voice, "--setf", stretch, "-t", text, "-o", path], check=True)
            sound, rate = read_sound(path), RATE
    else:
        from piper import SynthesisConfig

        chunks = list(_piper(voice).synthesize(text, SynthesisConfig(length_scale=slowness)))
        sound, rate = np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate
    length = round(len(sound) * RATE / rate / pitch)
    sound = np.fft.irfft(np.fft.rfft(sound), length)
    return sound * (0.5 / np.abs(sound).max())


def read_sound(path: Path) -> np.ndarray:
    return np.concatenate([samples for _, samples in sound_of(path)]) / 32768


@cache
def _piper(voice: str) -> Any:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice

    name = f"en/en_US/{voice}/medium/en_US-{voice}-medium.onnx"
    model, config = (hf_hub_download("rhasspy/piper-voices", name + end) for end in ("", ".json"))
    return PiperVoice.load(model, config)
