"""Reads the cards in a picture: find keypoints, read a crop at each, group them into cards, and judge."""

import math

import cv2
import numpy as np

from referee.messages.detection import Box, Detection, Outline, Reading, outline_of
from referee.reader import finder, networks, verdict
from referee.reader.crop_reading import MIRROR_PRIOR, MOST_EVIDENCE_FROM_A_CROP, read_crops
from referee.reader.crops import Pyramid, region_of
from referee.reader.labels import INDEX_CLASSES
from referee.reader.second_look import with_second_looks
from referee.reader.surroundings import doubted_in_place

_MIRROR_PRIOR_WHEN_SETTLED = -6.0  # log odds


class CardReader:
    def __init__(self, deck: str = "standard") -> None:
        networks.check_models()
        self.deck = deck
        self._letters_seen: set[str] = set()

    def read(self, image: np.ndarray, region: Box | None = None, mirrored: bool | None = None) -> Reading:
        """A region is taken to be part of the same table as earlier pictures, and so of the same deck."""
        part, origin = region_of(image, region)
        if _is_tiny(part):
            return Reading(())
        same_deck = region is not None
        if not mirrored and (reading := self._reading(Pyramid(part), same_deck, settled=mirrored is False)):
            return reading.moved(*origin)
        # Flipped whole, since the finder too is at its best on cards that are the right way round.
        reading = self._reading(Pyramid(cv2.flip(part, 1)), same_deck, settled=True) or Reading(())
        return reading.mirrored(part.shape[1]).moved(*origin)

    def outlines(self, image: np.ndarray, region: Box | None = None) -> list[tuple[Outline, float]]:
        """Every card whose middle shows, whatever is on it, with how sure the finder is."""
        part, origin = region_of(image, region)
        middles = [] if _is_tiny(part) else finder.find(Pyramid(part)).middles
        return [(outline_of((keypoint.corners + origin).tolist()), keypoint.heat) for keypoint in middles]

    def _reading(self, picture: Pyramid, same_deck: bool, settled: bool) -> Reading | None:
        """None for a picture that looks mirrored, unless it is `settled` that it is not."""
        keypoints = finder.find(picture)
        crops = read_crops(picture, keypoints, self.deck, settled)
        if not settled and crops.mirror_evidence > MOST_EVIDENCE_FROM_A_CROP:
            return None
        letters = {INDEX_CLASSES[row.argmax()] for _, row in crops.indices if row.max() > 0.98}
        self._letters_seen |= letters
        letters = self._letters_seen if same_deck else letters

        def read_patch(patch: Pyramid) -> list[Detection]:
            again = read_crops(patch, finder.look(patch, zoom=0.5), self.deck, settled=True)
            return [said.detection for said in verdict.judge(again, self.deck, letters)]

        verdicts = verdict.judge(crops, self.deck, letters)
        cards = with_second_looks(picture, verdicts, read_patch)
        if self.deck == "printed":  # last, since no second look can lessen these doubts
            cards = doubted_in_place(cards, picture.level(0).shape)
            log_odds = (_MIRROR_PRIOR_WHEN_SETTLED if settled else MIRROR_PRIOR) + crops.mirror_evidence
            cards = [verdict.doubted_as_a_mirror_twin(c, (1 + math.tanh(log_odds / 2)) / 2) for c in cards]
        other_deck = sum(said.other_deck and said.presence > 0.5 for said in verdicts)
        return Reading(
            tuple(cards), other_deck, crops.mirror_evidence, keypoints.skin, keypoints.skin_spacing
        )


def _is_tiny(part: np.ndarray) -> bool:
    return min(part.shape[:2]) < 8
