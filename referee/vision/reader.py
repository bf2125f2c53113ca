"""Reads the cards in a picture: find marks, read a crop at each, group them into cards, and judge."""

from dataclasses import replace

import numpy as np

from referee.vision import finder, grouping, networks, verdict
from referee.vision.crop_reading import MOST_EVIDENCE_FROM_A_CROP, CropReadings, read_crops
from referee.vision.crops import Pyramid
from referee.vision.finder import Marks
from referee.vision.grouping import View
from referee.vision.labels import FOREIGN_LETTERS, INDEX_CLASSES
from referee.vision.second_look import second_look
from referee.vision.sighting import Box, Outline, Reading, Sighting, outline_of

MOST_SECOND_LOOKS = 16  # a picture, so that a table of strange cards stays quick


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
        if mirrored is None and crops.mirror_evidence > MOST_EVIDENCE_FROM_A_CROP:
            crops = read_crops(picture, marks, self.deck, mirrored := True)
        # In a mirrored picture, a number that shows through reads the right way round.
        may_be_mirrored = mirrored is None and crops.mirror_evidence > -MOST_EVIDENCE_FROM_A_CROP
        crops.take_faint_cards_for_backs(unless_surer_than=1.0 if may_be_mirrored else 0.95)
        letters = {INDEX_CLASSES[row.argmax()] for row in crops.indices if row.max() > 0.98} & set(
            FOREIGN_LETTERS
        )
        self._letters_seen |= letters
        to_ranks = verdict.letters_to_ranks(letters if region is None else self._letters_seen)

        def read_patch(patch: Pyramid) -> list[Sighting]:
            found = finder.find_at_ideal_size(patch)
            again = self._judge(patch, found, read_crops(patch, found, self.deck, bool(mirrored)), to_ranks)
            return [said.sighting for said in again if not said.unsupported]

        verdicts = self._judge(picture, marks, crops, to_ranks)
        cards = [said.sighting for said in verdicts]
        doubtful = [i for i, said in enumerate(verdicts) if said.deserves_second_look]
        for i in sorted(doubtful, key=lambda i: -cards[i].confidence)[:MOST_SECOND_LOOKS]:
            second = second_look(picture, cards[i], read_patch)
            others = (other for other in cards if other is not cards[i])
            if not (second.rank and any(verdict.is_same_card(second, other) for other in others)):
                cards[i] = second
        if self.deck == "printed":  # last, since no second look can lessen this doubt
            wrong_way_round = crops.chance_of_wrong_way_round(mirrored)
            cards = [verdict.doubted_as_a_mirror_twin(card, wrong_way_round) for card in cards]
        kept = (card for card, said in zip(cards, verdicts, strict=True) if card.rank or said.is_a_card)
        return Reading(
            cards=tuple(_moved(card, origin) for card in kept),
            other_deck=sum(said.other_deck for said in verdicts),
            mirror_evidence=crops.mirror_evidence,
            hands=tuple((x, y) for x, y in (marks.hands + origin).tolist()),
            hand_spacing=marks.hand_spacing,
        )

    def outlines(self, image: np.ndarray, region: Box | None = None) -> list[tuple[Outline, float]]:
        """Every card whose middle shows, whatever is on it, with how sure the finder is."""
        picture, origin = _part(image, region)
        middles = finder.find(picture).middles if picture else []
        return [(outline_of((mark.corners + origin).tolist()), mark.heat) for mark in middles]

    def _judge(
        self, picture: Pyramid, marks: Marks, crops: CropReadings, to_ranks: np.ndarray
    ) -> list[verdict.Verdict]:
        """Marks whose crop shows nothing of a card are left out."""
        faces = (
            View(mark, row, verdict.face_to_ranks(row, self.deck), tones.paper if tones else None)
            for mark, row, tones in zip(marks.middles, crops.faces, crops.tones, strict=True)
        )
        indices = zip(marks.indices, crops.indices, strict=False)
        cards = grouping.group(
            [face for face in faces if verdict.may_be_a_card(face, self.deck)],
            [View(mark, row, row @ to_ranks) for mark, row in indices if row[-1] < 0.5],
        )
        return verdict.judge_all(cards, self.deck, picture.level(0).shape)


def _part(image: np.ndarray, region: Box | None) -> tuple[Pyramid | None, np.ndarray]:
    left, top, right, bottom = (max(0, int(edge)) for edge in region or (0, 0, *image.shape[1::-1]))
    part = image[top:bottom, left:right]
    return Pyramid(part) if min(part.shape[:2]) >= 8 else None, np.array([left, top])


def _moved(card: Sighting, origin: np.ndarray) -> Sighting:
    left, top = origin.tolist()
    outline = outline_of([(x + left, y + top) for x, y in card.outline])
    return replace(card, outline=outline, corners=tuple((x + left, y + top) for x, y in card.corners))
