"""The flat pictures of a film's cards."""

import zlib
from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from datasets.art.kit import Kit
from datasets.art.printed_deck import printed_deck
from datasets.art.standard_deck import standard_deck
from datasets.films.script import Script

Faces = Mapping[str, Sequence[np.ndarray]]


def rng_for(script: Script, purpose: str) -> np.random.Generator:
    """Pictures are drawn when first needed, so each has a generator of its own."""
    return np.random.default_rng([script.seed, zlib.crc32(purpose.encode())])


class Pack:
    def __init__(self, script: Script, kit: Kit, faces: Faces | None, back: np.ndarray | None) -> None:
        self._script, self._faces, self._back = script, faces, back
        self._paper = script.deck == "printed"
        self._deck = (printed_deck if self._paper else standard_deck)(rng_for(script, "deck"), kit)
        sample = next(iter(faces.values()))[0] if faces else self._deck.face("2", 0).image
        self.width = sample.shape[1] / sample.shape[0]  # in card lengths
        if faces and self._paper and back is None:
            self._back = np.full_like(sample, 255)

    def face(self, rank: str, copy: int, glared: bool = False) -> np.ndarray:
        """A card's face, either way up as the seed decides."""
        copy = (copy + int(rng_for(self._script, rank).integers(4))) % 4
        if self._faces:
            face = self._faces[rank][copy % len(self._faces[rank])]
        else:
            face = self._deck.face(rank, copy).image
        if glared:
            face = face.copy()
            face[..., :3] = 110 + cv2.blur(face[..., :3], (len(face) // 4,) * 2) * (145 / 255)
        return face[::-1, ::-1] if rng_for(self._script, f"{rank} {copy}").random() < 0.5 else face

    def back(self, rank: str) -> np.ndarray:
        return self._deck.back(rank).image if self._back is None else self._back

    def backs_differ(self) -> bool:
        """Whether backs differ by rank, as on thin paper, where the number shows through."""
        return self._paper and self._back is None
