"""What happens to the picture as a whole: knocks, shakes, light, focus, noise, dropped frames, a mirror."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from datasets.films.script import Mess, Script


class _State(NamedTuple):
    shift: complex  # in picture heights
    turn: float  # degrees
    gain: float
    shadow: complex | None  # in fractions of the picture
    blur: float
    grain: int | None


class Camera:
    def __init__(self, script: Script, seconds: float, moments: Sequence[float], rng: random.Random) -> None:
        """Mishaps fall near `moments`, the times at which they matter most."""
        self.script, self.seconds, self.mess = script, seconds, script.mess

        def awkward() -> float:
            return rng.choice(moments) + rng.uniform(-1.0, 1.0)

        self._knocked_at, self._lamp_at = awkward(), awkward()
        self._knock = complex(rng.choice((-1, 1)) * rng.uniform(0.03, 0.06), rng.uniform(-0.03, 0.03))
        self._knock_turn = rng.uniform(-2.5, 2.5)
        self._shadows_at = [awkward() - 1 for _ in range(1 + len(moments) // 4)]
        self._hunts_at = [awkward() for _ in range(1 + len(moments) // 3)]
        self._gaps_at = [awkward() for _ in range(1 + len(moments) // 3)]
        self._tremors = [(rng.uniform(0.2, 0.6) * 2.3**n, rng.uniform(0, math.tau)) for n in range(4)]
        self._grain: list[np.ndarray] = []
        self._last: tuple[np.ndarray, _State, np.ndarray] | None = None

    def frame_times(self) -> list[float]:
        times = [n / self.script.fps for n in range(int(self.seconds * self.script.fps) + 1)]
        if Mess.DROPPED_FRAMES not in self.mess:
            return times
        rng = random.Random(self.script.seed)
        kept = [t for t in times[1:] if not any(0 <= t - gap < 0.4 for gap in self._gaps_at)]
        return [0.0, *(t for t in kept if rng.random() > 0.15)]

    def locate(self, points: np.ndarray, t: float) -> np.ndarray:
        """Where points of the painted table end up in the picture."""
        moved = np.c_[points, np.ones(len(points))] @ self._movement(self._state(t)).T
        if Mess.MIRRORED in self.mess:
            moved[:, 0] = self.script.size[0] - 1 - moved[:, 0]
        return moved

    def shoot(self, table: np.ndarray, t: float) -> np.ndarray:
        state = self._state(t)
        if self._last is None or self._last[0] is not table or self._last[1] != state:
            self._last = table, state, self._develop(table, state)
        return self._last[2]

    def _state(self, t: float) -> _State:
        shift, turn, gain, shadow, blur = 0j, 0.0, 1.0, None, 0.0
        if Mess.KNOCK in self.mess and t > self._knocked_at:
            since = t - self._knocked_at
            part = 1 - math.exp(-9 * since) * math.cos(22 * since) if since < 0.6 else 1.0
            shift, turn = self._knock * part, self._knock_turn * part
        if Mess.SHAKE in self.mess:
            for hertz, phase in self._tremors:
                angle = math.tau * hertz * t + phase
                shift += complex(math.sin(angle), math.cos(1.3 * angle)) * 0.004 / (0.3 + hertz)
                turn += math.sin(0.7 * angle) * 0.15 / (0.3 + hertz)
        if Mess.LAMP in self.mess:  # dim, then too bright until the exposure catches up
            gain = 0.55 if t < self._lamp_at else 1 + 0.25 * max(0.0, 1 - (t - self._lamp_at))
        if Mess.SHADOW in self.mess:
            for start in self._shadows_at:
                if 0 <= (part := (t - start) / 4) < 1:
                    shadow = complex(1.8 * part - 0.4, 0.5 + 0.3 * math.sin(start + 3 * part))
        if Mess.FOCUS in self.mess:
            blur = max(max(0.0, 1 - abs(t - start - 0.35) / 0.35) for start in self._hunts_at)
        grain = round(t * self.script.fps) % 5 if Mess.NOISE in self.mess else None
        return _State(shift, turn, gain, shadow, blur, grain)

    def _movement(self, state: _State) -> np.ndarray:
        width, height = self.script.size
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), state.turn, 1.0)
        matrix[:, 2] += np.array([state.shift.real, state.shift.imag]) * height
        return matrix

    def _develop(self, picture: np.ndarray, state: _State) -> np.ndarray:
        size = self.script.size
        if state.shift:
            picture = cv2.warpAffine(picture, self._movement(state), size, borderMode=cv2.BORDER_REPLICATE)
        if state.shadow is not None:
            y, x = np.mgrid[0:1:18j, 0:1:32j]
            distance = np.hypot((x - state.shadow.real) / 0.22, (y - state.shadow.imag) / 0.6)
            light = (255 - 115 * np.clip(3 * (1.15 - distance), 0, 1)).astype(np.uint8)
            picture = cv2.multiply(picture, cv2.resize(cv2.merge([light] * 3), size), scale=1 / 255)
        if state.gain != 1:
            picture = cv2.convertScaleAbs(picture, alpha=state.gain)
        if state.blur:
            across = 1 + 2 * round(state.blur * size[1] / 140)
            picture = cv2.blur(picture, (across, across))
        if state.grain is not None:
            if not self._grain:
                noise = np.random.default_rng(self.script.seed)
                self._grain = [noise.integers(0, 11, picture.shape, np.uint8) for _ in range(5)]
            picture = cv2.subtract(picture, self._grain[state.grain])
        if Mess.MIRRORED in self.mess:
            picture = cv2.flip(picture, 1)
        picture.flags.writeable = False
        return picture
