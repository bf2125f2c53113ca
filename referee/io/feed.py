"""What a webcam and a network stream have in common."""

from typing import Protocol

import numpy as np

Picture = np.ndarray | bytes  # BGR pixels, or a JPEG that need not be decoded unless it is looked at


class Feed(Protocol):
    """One connection to a camera, used by one thread at a time. It is opened at its first picture."""

    def advance(self) -> bool:
        """Wait for the next picture. False when the connection is lost."""

    def picture(self) -> Picture | None:
        """The picture that `advance` reached, or None if it is damaged."""

    def close(self) -> None: ...
