"""Reads the cards in a picture: find keypoints, read a crop at each, group them into cards, and judge."""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from referee.messages.detection import Box, Detection, Outline, Point, Reading, outline_of
from referee.reader import finder, grouping, networks, verdict
from referee.reader.crop_reading import MOST_EVIDENCE_FROM_A_CROP, CropReadings, read_crops
from referee.reader.crops import Pyramid
from referee.reader.finder import Keypoints
from referee.reader.grouping import Crop
from referee.reader.labels import FOREIGN_LETTERS, INDEX_CLASSES
from referee.reader.second_look import second_look

MOST_SECOND_LOOKS = 16  # a picture, so that a table of strange cards stays quick


class _Pass(NamedTuple):
    picture: Pyramid
    keypoints: Keypoints
    crops: CropReadings


class CardReader:
    def __init__(self, deck: str = "standard") -> None:
        networks.check_models()
        self.deck = deck
        self._letters_seen: set[str] = set()

    def read(self, image: np.ndarray, region: Box | None = None, mirrored: bool | None = None) -> Reading:
        """A region is taken to be part of the same table as earlier pictures, and so of the same deck."""
        part, origin = _part(image, region)
        if part is None:
            return Reading(())
        same_deck = region is not None
        if not mirrored:
            found = self._run(Pyramid(part))
            if mirrored is False or found.crops.mirror_evidence <= MOST_EVIDENCE_FROM_A_CROP:
                return self._reading(found, same_deck, settled=mirrored is False).moved(*origin)
        # Flipped whole, since the finder too is at its best on cards that are the right way round.
        reading = self._reading(self._run(Pyramid(cv2.flip(part, 1))), same_deck, settled=True)
        return reading.mirrored(part.shape[1]).moved(*origin)

    def outlines(self, image: np.ndarray, region: Box | None = None) -> list[tuple[Outline, float]]:
        """Every card whose middle shows, whatever is on it, with how sure the finder is."""
        part, origin = _part(image, region)
        middles = [] if part is None else finder.find(Pyramid(part)).middles
        return [(outline_of((keypoint.corners + origin).tolist()), keypoint.heat) for keypoint in middles]

    def _run(self, picture: Pyramid, find: Callable[[Pyramid], Keypoints] = finder.find) -> _Pass:
        keypoints = find(picture)
        return _Pass(picture, keypoints, read_crops(picture, keypoints, self.deck))

    def _reading(self, found: _Pass, same_deck: bool, settled: bool) -> Reading:
        """`settled` says that the picture is known to be the right way round."""
        picture, keypoints, crops = found
        # In a mirrored picture, a number that shows through reads the right way round.
        may_be_mirrored = not settled and crops.mirror_evidence > -MOST_EVIDENCE_FROM_A_CROP
        crops.take_faint_cards_for_backs(unless_surer_than=1.0 if may_be_mirrored else 0.95)
        glyphs = {INDEX_CLASSES[row.argmax()] for row in crops.indices if row.max() > 0.98}
        letters = glyphs & set(FOREIGN_LETTERS)
        self._letters_seen |= letters
        to_ranks = verdict.letters_to_ranks(self._letters_seen if same_deck else letters)

        def read_patch(patch: Pyramid) -> list[Detection]:
            again = self._judge(self._run(patch, finder.find_at_ideal_size), to_ranks)
            return [said.detection for said in again if not said.unsupported]

        verdicts = self._judge(found, to_ranks)
        cards = [said.detection for said in verdicts]
        doubtful = [i for i, said in enumerate(verdicts) if said.deserves_second_look]
        for i in sorted(doubtful, key=lambda i: -cards[i].confidence)[:MOST_SECOND_LOOKS]:
            second = second_look(picture, cards[i], read_patch)
            others = (other for other in cards if other is not cards[i])
            if not (second.rank and any(verdict.is_same_card(second, other) for other in others)):
                cards[i] = second
        if self.deck == "printed":  # last, since no second look can lessen this doubt
            wrong_way_round = crops.chance_of_wrong_way_round(settled)
            cards = [verdict.doubted_as_a_mirror_twin(card, wrong_way_round) for card in cards]
        kept = (card for card, said in zip(cards, verdicts, strict=True) if card.rank or said.is_a_card)
        return Reading(
            cards=tuple(kept),
            other_deck=sum(said.other_deck for said in verdicts),
            mirror_evidence=crops.mirror_evidence,
            skin=tuple((x, y) for x, y in keypoints.skin.tolist()),
            skin_spacing=keypoints.skin_spacing,
        )

    def _judge(self, found: _Pass, to_ranks: np.ndarray) -> list[verdict.Verdict]:
        """Keypoints whose crop shows nothing of a card are left out."""
        picture, keypoints, crops = found
        faces = (
            Crop(keypoint, row, verdict.face_to_ranks(row, self.deck), tones.paper if tones else None)
            for keypoint, row, tones in zip(keypoints.middles, crops.faces, crops.tones, strict=True)
        )
        indices = zip(keypoints.indices, crops.indices, strict=False)
        cards = grouping.group(
            [face for face in faces if verdict.may_be_a_card(face, self.deck)],
            [Crop(keypoint, row, row @ to_ranks) for keypoint, row in indices if row[-1] < 0.5],
        )
        return verdict.judge_all(cards, self.deck, picture.level(0).shape)


def _part(image: np.ndarray, region: Box | None) -> tuple[np.ndarray | None, Point]:
    left, top, right, bottom = (max(0, int(edge)) for edge in region or (0, 0, *image.shape[1::-1]))
    part = image[top:bottom, left:right]
    return part if min(part.shape[:2]) >= 8 else None, (left, top)
