"""Reads the cards in a picture: find marks, group them into cards, read each one's crops, and judge."""

import math

import numpy as np

from referee.vision import finder, grouping, networks, verdict
from referee.vision.crops import Pyramid, face_crop, index_crop
from referee.vision.grouping import Card, View
from referee.vision.labels import FOREIGN_LETTERS, INDEX_CLASSES
from referee.vision.sighting import Box, Outline, Reading, Sighting

_MIRROR_ORDER = [1, 0, 3, 2]
_MIRROR_PRIOR = math.log(0.15 / 0.85)  # the share of mirrored crops in training
_MOST_EVIDENCE_FROM_A_CROP = 4.0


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
        cards = grouping.by_outline(marks.middles, marks.indices if self.deck == "standard" else [])
        evidence = self._read_crops(picture, cards, bool(mirrored))
        if mirrored is None and evidence > _MOST_EVIDENCE_FROM_A_CROP / 2:
            self._read_crops(picture, cards, mirrored=True)
        judged = self._judge(cards, same_table=region is not None)
        return Reading(
            cards=tuple(_sighting(card, said, origin) for card, said in judged),
            other_deck=sum(said.other_deck for _, said in judged),
            mirror_evidence=evidence,
            hands=tuple((x, y) for x, y in (marks.hands + origin).tolist()),
            hand_spacing=marks.hand_spacing,
        )

    def outlines(self, image: np.ndarray, region: Box | None = None) -> list[tuple[Outline, float]]:
        """Everything shaped like a card whose middle shows, whatever is on it, with how sure the finder is."""
        picture, origin = _part(image, region)
        middles = finder.find(picture).middles if picture else []
        return [(_outline(mark.corners + origin), mark.heat) for mark in middles]

    def _read_crops(self, picture: Pyramid, cards: list[Card], mirrored: bool) -> float:
        """Fills in every view. Returns the log odds that the picture is mirrored."""
        order = _MIRROR_ORDER if mirrored else slice(None)
        faces = [card.face for card in cards if card.face]
        # A printed card has no corners to check it against, so its face is read twice.
        turns = (0, 1) if self.deck == "printed" else (0,)
        crops = [
            face_crop(picture, np.roll(view.mark.corners[order], turn, 0)) for view in faces for turn in turns
        ]
        _classify("face", faces, crops)
        indices = [(card, view) for card in cards for view in card.indices]
        crops = [
            index_crop(picture, card.upright_corners(view)[order], view.mark.point) for card, view in indices
        ]
        _classify("index", [view for _, view in indices], crops)
        legible = [view for view in faces if view.chances[:-3].max() > 0.9]
        legible += [view for _, view in indices if view.chances[:-1].max() > 0.9]
        limit = _MOST_EVIDENCE_FROM_A_CROP
        evidence = sum(max(-limit, min(limit, view.mirror_logit - _MIRROR_PRIOR)) for view in legible)
        return -evidence if mirrored else evidence

    def _judge(self, cards: list[Card], same_table: bool) -> list[tuple[Card, verdict.Verdict]]:
        views = (view for card in cards for view in card.indices if view.chances.max() > 0.98)
        letters = {INDEX_CLASSES[view.chances.argmax()] for view in views} & set(FOREIGN_LETTERS)
        self._letters_seen |= letters
        to_ranks = verdict.letters_to_ranks(self._letters_seen if same_table else letters)

        def judged(cards: list[Card]) -> list[tuple[Card, verdict.Verdict]]:
            return [(card, said) for card in cards if (said := verdict.judge(card, self.deck, to_ranks))]

        return judged(grouping.join_by_rank([(card, said.best_guess) for card, said in judged(cards)]))


def _part(image: np.ndarray, region: Box | None) -> tuple[Pyramid | None, np.ndarray]:
    left, top, right, bottom = (max(0, int(edge)) for edge in region or (0, 0, *image.shape[1::-1]))
    part = image[top:bottom, left:right]
    return Pyramid(part) if min(part.shape[:2]) >= 8 else None, np.array([left, top])


def _classify(network: str, views: list[View], crops: list[np.ndarray]) -> None:
    """Where a view has several crops, one after another, their answers are averaged."""
    if views:
        answers = networks.classify(network, crops)
        chances = answers.chances.reshape(len(views), len(crops) // len(views), -1).mean(1)
        mirror_logits = answers.mirror_logits.reshape(len(views), -1).mean(1)
        for view, row, logit in zip(views, chances, mirror_logits.tolist(), strict=True):
            view.chances, view.mirror_logit = row, logit


def _outline(corners: np.ndarray) -> Outline:
    a, b, c, d = ((x, y) for x, y in corners.tolist())
    return a, b, c, d


def _sighting(card: Card, said: verdict.Verdict, origin: np.ndarray) -> Sighting:
    points = [(view.mark.point + origin).tolist() for view in card.indices if view.chances[-1] < 0.5]
    return Sighting(
        outline=_outline(card.corners + origin),
        rank=said.rank,
        scores=said.scores,
        face_down=said.face_down,
        face_shows=card.face is not None,
        corners=tuple((x, y) for x, y in points),
    )
