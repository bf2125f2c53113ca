"""A lesson finds card-shaped things that the networks pass over, and a person can tap the rest."""

import cv2
import numpy as np
import pytest

from referee.learning import Lesson, open_deck
from referee.learning.outlines import card_shapes
from referee.ranks import PRINTED
from tests.support.odd_cards import GREEN, on_cloth, one_set, word_deck

NAVY, PALE_WOOD = (70, 35, 25), (150, 185, 210)
PLACES = [(640 + (n % 5 - 2) * 161.5, 360 + (n // 5 - 1) * 204) for n in range(13)]  # where `on_cloth` lays


def photographed(image):
    """With noise, and a lamp at one side."""
    lit = image * np.linspace(0.75, 1, image.shape[1])[:, None]
    return (lit + np.random.default_rng(0).normal(0, 3, image.shape)).clip(0, 255).astype(np.uint8)


def assert_all_named(laid):
    assert [rank for rank, _ in laid.cards] == [*PRINTED, "back"]
    assert np.abs([np.mean(outline, axis=0) for _, outline in laid.cards] - np.array(PLACES)).max() < 5


@pytest.mark.parametrize(("pictures", "cloth"), [(False, NAVY), (True, GREEN), (False, PALE_WOOD)])
def test_word_cards_are_found_learned_and_read(pictures, cloth):
    deck, lesson = word_deck(pictures), Lesson("words", "printed")
    image = photographed(one_set(deck, cloth=cloth))
    assert len(card_shapes(image)) == 13
    assert_all_named(laid := lesson.look(image))
    lesson.accept(laid)
    lesson.finish()
    ranks = ["7", "11", "12", "3"]
    in_play = photographed(on_cloth([deck.face(rank, 0).image for rank in ranks], cloth))
    cards = open_deck("words")[1].read(in_play, None, False).cards
    assert [card.rank for card in sorted(cards, key=lambda card: card.center)] == ranks


def test_a_coaster_is_no_card_and_two_cards_that_touch_are_not_one():
    image = np.full((720, 1280, 3), NAVY, np.uint8)
    cv2.circle(image, (200, 200), 70, (235, 235, 235), -1)
    for left in (600, 723):
        cv2.rectangle(image, (left, 300), (left + 119, 470), (235, 235, 235), -1)
    assert sorted(round(np.mean(shape, axis=0)[0], -1) for shape in card_shapes(image)) == [660, 780]


def test_a_tap_adds_a_missed_card_and_drops_a_wrong_outline():
    lesson = Lesson("words", "printed")
    whole = lesson.look(photographed(one_set(word_deck())))
    short = lesson.tap(lesson.tap(whole, PLACES[6]), PLACES[10])
    assert len(short.found) == 11 and short.problem
    for (x, y), (right, down) in ((PLACES[6], (25, -40)), (PLACES[10], (-30, 20))):
        short = lesson.tap(short, (x + right, y + down))
    assert_all_named(short)


def test_a_card_can_be_tapped_where_none_was_found():
    lesson = Lesson("words", "printed")
    nothing = lesson.look(photographed(one_set(word_deck())))._replace(found=[])
    (card,) = lesson.tap(nothing, (PLACES[7][0] + 15, PLACES[7][1] - 20)).found
    assert np.allclose(card.center, PLACES[7], atol=5) and abs(card.length - 170) < 10
