"""Reads the cards in a picture: find marks, read a crop at each, group them into cards, and judge."""

import numpy as np

from referee.vision import finder, grouping, networks, verdict
from referee.vision.crop_reading import MOST_EVIDENCE_FROM_A_CROP, CropReadings, read_crops
from referee.vision.crops import Pyramid
from referee.vision.finder import Marks
from referee.vision.grouping import View
from referee.vision.labels import FOREIGN_LETTERS, INDEX_CLASSES
from referee.vision.sighting import Box, Outline, Reading, Sighting


class CardReader:
    def __init__(self, deck: str = "standard") -> None:
        networks.check_models()
        self.deck = deck
        self._letters_seen: set[str] = set()

    def read(self, image: np.ndarray, region: Box | None = None, mirrored: bool | None = None) -> Reading:
        """A region is taken to be part of the same table as earlier pictures, and so of the same deck."""
        picture, origin = _part(image, region)
        if picture is None:
            return Reading(())
        marks = finder.find(picture)
        crops = read_crops(picture, marks, self.deck, bool(mirrored))
        if mirrored is None and crops.mirror_evidence > MOST_EVIDENCE_FROM_A_CROP / 2:
            crops = read_crops(picture, marks, self.deck, mirrored=True)
        cards = grouping.group(*self._views(marks, crops, same_table=region is not None))
        verdicts = verdict.judge_all(cards, self.deck)
        return Reading(
            cards=tuple(_sighting(said, origin) for said in verdicts),
            other_deck=sum(said.other_deck for said in verdicts),
            mirror_evidence=crops.mirror_evidence,
            hands=tuple((x, y) for x, y in (marks.hands + origin).tolist()),
            hand_spacing=marks.hand_spacing,
        )

    def outlines(self, image: np.ndarray, region: Box | None = None) -> list[tuple[Outline, float]]:
        """Everything shaped like a card whose middle shows, whatever is on it, with how sure the finder is."""
        picture, origin = _part(image, region)
        middles = finder.find(picture).middles if picture else []
        return [(_outline(mark.corners + origin), mark.heat) for mark in middles]

    def _views(self, marks: Marks, crops: CropReadings, same_table: bool) -> tuple[list[View], list[View]]:
        """Faces and indices, less those whose crop shows nothing of a card."""
        letters = {INDEX_CLASSES[row.argmax()] for row in crops.indices if row.max() > 0.98} & set(
            FOREIGN_LETTERS
        )
        self._letters_seen |= letters
        to_ranks = verdict.letters_to_ranks(self._letters_seen if same_table else letters)
        faces = zip(marks.middles, crops.faces, strict=True)
        indices = zip(marks.indices, crops.indices, strict=False)
        return (
            [View(mark, row, verdict.face_to_ranks(row, self.deck)) for mark, row in faces if row[-1] < 0.5],
            [View(mark, row, row @ to_ranks) for mark, row in indices if row[-1] < 0.5],
        )


def _part(image: np.ndarray, region: Box | None) -> tuple[Pyramid | None, np.ndarray]:
    left, top, right, bottom = (max(0, int(edge)) for edge in region or (0, 0, *image.shape[1::-1]))
    part = image[top:bottom, left:right]
    return Pyramid(part) if min(part.shape[:2]) >= 8 else None, np.array([left, top])


def _outline(corners: np.ndarray) -> Outline:
    a, b, c, d = ((x, y) for x, y in corners.tolist())
    return a, b, c, d


def _sighting(said: verdict.Verdict, origin: np.ndarray) -> Sighting:
    points = [(view.mark.point + origin).tolist() for view in said.card.indices]
    return Sighting(
        outline=_outline(said.card.mark.corners + origin),
        rank=said.rank,
        scores=said.scores,
        face_down=said.face_down,
        face_shows=said.card.face is not None,
        corners=tuple((x, y) for x, y in points),
    )
