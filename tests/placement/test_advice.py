"""Each kind of advice is drawn by a picture with that fault, as the shipped reader sees it."""

import cv2
import numpy as np
import pytest

from referee.placement.advice import Advice, check_picture, explain_card
from referee.placement.checkup import lasting_advice
from referee.reader.reader import CardReader
from referee.text import ENGLISH
from tests.support.tables import one_turn

DECKS = ("standard", "printed")


def kinds(image, deck="standard"):
    return [advice.kind for advice in check_picture(image, CardReader(deck).read(image), deck)]


def far(image, _outlines):
    small = cv2.resize(image, None, fx=0.36, fy=0.36, interpolation=cv2.INTER_AREA)
    return cv2.copyMakeBorder(small, 230, 230, 410, 410, cv2.BORDER_CONSTANT, value=cv2.mean(image))


def dark(image, _outlines):
    return cv2.convertScaleAbs(image, alpha=0.2)


def glaring(image, outlines):
    x, y = outlines[0].mean(axis=0)
    down, across = np.mgrid[: image.shape[0], : image.shape[1]]
    return (
        (0.9 * image + 330 * np.exp(-((across - x) ** 2 + (down - y) ** 2) / 45**2)[..., None])
        .clip(0, 255)
        .astype(np.uint8)
    )


def soft(image, _outlines):
    return cv2.GaussianBlur(image, (0, 0), 4)


def cut_off(image, outlines):
    return np.ascontiguousarray(image[:, : round(max(outline[:, 0].max() for outline in outlines)) - 45])


def scribbled(image, outlines):
    """The first card's print gives way to strokes that are no rank."""
    image, middle = image.copy(), outlines[0].mean(axis=0)
    paper = np.percentile(image[tuple(slice(int(at) - 30, int(at) + 30) for at in middle[::-1])], 80, (0, 1))
    cv2.fillConvexPoly(image, (middle + 0.95 * (outlines[0] - middle)).astype(np.int32), paper.tolist())
    strokes = middle + np.random.default_rng(0).uniform(-25, 25, (7, 2))
    return cv2.polylines(image, [strokes.astype(np.int32)], False, (30, 30, 30), 5, cv2.LINE_AA)


def mirrored(image, _outlines):
    return cv2.flip(image, 1)


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize(("seed", "tilt"), [(0, 0), (1, 0), (2, 20), (3, 40)])
def test_a_good_picture_draws_no_advice(deck, seed, tilt):
    assert kinds(one_turn(deck, seed, tilt)[0], deck) == []


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize(
    ("spoil", "kind"),
    [
        (far, "too-far"),
        (dark, "too-dark"),
        (glaring, "glare"),
        (soft, "out-of-focus"),
        (cut_off, "cut-off"),
        (mirrored, "mirrored"),
        (scribbled, "unreadable"),
    ],
)
def test_a_fault_draws_its_advice_and_no_other(deck, spoil, kind):
    assert kinds(spoil(*one_turn(deck)), deck) == [kind]


@pytest.mark.parametrize("deck", DECKS)
def test_a_low_camera_is_too_steep(deck):
    assert kinds(one_turn(deck, tilt=66)[0], deck)[0] == "too-steep"


@pytest.mark.parametrize(("laid", "chosen"), [DECKS, DECKS[::-1]])
def test_the_other_deck_is_named(laid, chosen):
    image = one_turn(laid)[0]
    advice = check_picture(image, CardReader(chosen).read(image), chosen)
    assert [one.kind for one in advice] == ["other-deck"]
    assert f"--deck {laid}" in ENGLISH.say(advice[0].message)


def test_an_empty_table_asks_for_cards_and_a_black_picture_for_light():
    assert kinds(np.full((720, 1280, 3), (60, 110, 150), np.uint8)) == ["no-cards"]
    assert kinds(np.full((720, 1280, 3), 12, np.uint8)) == ["too-dark"]


def test_glare_is_pointed_at():
    image, outlines = one_turn()
    image, (x, y) = glaring(image, outlines), outlines[0].mean(axis=0)
    (advice,) = check_picture(image, CardReader().read(image))
    left, top, right, bottom = advice.where
    assert left < x < right and top < y < bottom and right - left < 300
    assert "left" in ENGLISH.say(advice.message)


@pytest.mark.parametrize(("spoil", "kind"), [(dark, "too-dark"), (glaring, "glare"), (soft, "out-of-focus")])
def test_one_unreadable_card_is_explained(spoil, kind):
    image, outlines = one_turn()
    assert explain_card(image, outlines[0]) is None
    assert explain_card(spoil(image, outlines), outlines[0]).kind == kind


def test_white_paper_under_a_bright_even_light_is_not_glare():
    image, outlines = one_turn()
    assert explain_card(cv2.convertScaleAbs(image, alpha=1.4), outlines[0]) is None


def test_any_outline_at_all_can_be_asked_about():
    rng, image = np.random.default_rng(0), one_turn()[0]
    for spread in (0, 1, 30, 400, 5000):
        for _ in range(20):
            outline = rng.uniform(-200, 1400, 2) + rng.normal(0, spread, (4, 2))
            assert explain_card(image, outline) is None or ENGLISH.say(explain_card(image, outline).message)


def test_only_advice_that_lasts_is_kept():
    glare, soft, none = Advice("glare", ""), Advice("out-of-focus", ""), Advice("no-cards", "")
    assert lasting_advice([[none]] * 9 + [[glare], [glare, soft], []]) == [glare]
    assert lasting_advice([[none], [none]]) == [none]
