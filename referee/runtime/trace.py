"""The notes beside a clip: enough to play it through the core again, with no picture and no name."""

from typing import Any

import msgspec

from referee.messages.actions import Action, Hands
from referee.messages.inputs import Look
from referee.placement import Profile

FORMAT = 2


class Trace(msgspec.Struct, frozen=True):
    format: int
    starts_at: float  # the camera's time at the video's first frame
    called: list[Hands]
    right: Hands | None  # what the last call should have been: empty for none, and None if nobody said
    profile: Profile
    game: list[Action]  # as it stood at the first look
    looks: list[Look]

    def encoded(self) -> bytes:
        return msgspec.json.encode(self, enc_hook=_plain)

    @classmethod
    def decoded(cls, content: bytes) -> "Trace":
        return msgspec.json.decode(content, type=cls, dec_hook=lambda kind, pair: kind(*pair))


def _plain(value: Any) -> Any:
    """For complex numbers, and NumPy's."""
    return [float(value.real), float(value.imag)] if isinstance(value, complex) else value.item()
