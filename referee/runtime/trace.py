"""The notes beside a clip: enough to play it through the core again, with no picture and no name."""

from typing import Any

import msgspec

from referee.messages.actions import Action, Hands
from referee.messages.inputs import Look
from referee.placement import Profile


class RightCall(msgspec.Struct, frozen=True, kw_only=True):
    right: Hands = {}  # what should have been called
    wrong: Hands = {}  # what should not


class Trace(RightCall, frozen=True):
    starts_at: float  # the camera's time at the video's first frame
    profile: Profile
    game: list[Action]  # as it stood at the first look
    looks: list[Look]
    format: int = 2

    def encoded(self) -> bytes:
        return msgspec.json.encode(self, enc_hook=_plain)


def _plain(value: Any) -> Any:
    """For complex numbers, and NumPy's."""
    return [float(value.real), float(value.imag)] if isinstance(value, complex) else value.item()
