from dataclasses import replace

import cv2
import numpy as np
import pytest

from datasets.art.table_top import wood
from referee.messages.area import EVERYWHERE, Grid
from referee.messages.detection import Detection
from referee.messages.observation import Observation
from referee.watcher.templates import Templates

BLACK, RED = (20, 20, 20), (30, 30, 210)
TABLE = wood(np.random.default_rng(1), 1280, 720)


def lay(picture, x, y, ink=BLACK, indexed=False, upside_down=False):
    face = np.full((141, 101, 3), 235, np.uint8)
    cv2.putText(face, "7", (20, 100), cv2.FONT_HERSHEY_SIMPLEX, 3, ink, 8)
    if indexed:
        cv2.polylines(face, [np.array([(6, 8), (15, 8), (9, 22)])], False, ink, 2)
    picture = picture.copy()
    picture[y : y + 141, x : x + 101] = face[::-1, ::-1] if upside_down else face
    outline = (x, y), (x + 100, y), (x + 100, y + 140), (x, y + 140)
    return picture, Detection(outline, "7", corners=((x + 11, y + 14),) * indexed)


def compare(templates, t, picture, cards):
    return templates.compare(Observation(t, examined=EVERYWHERE, cards=tuple(cards)), picture)


def remembering(**how):
    picture, card = lay(TABLE, 500, 300, **how)
    templates = Templates(Grid())
    compare(templates, 0, picture, [card])
    return templates, picture


@pytest.mark.parametrize("on_top", [False, True])
def test_a_nudged_card_is_told_from_another_of_its_rank_laid_on_top(on_top):
    templates, before = remembering()
    picture, card = lay(before if on_top else TABLE, 512, 318)
    assert bool(compare(templates, 0, picture, [card]).laid_over) is on_top


def test_a_wandering_outline_beside_a_new_card_is_not_another_card():
    templates, picture = remembering()
    picture, neighbour = lay(picture, 440, 325)
    wandered = Detection(((488, 306), (588, 306), (588, 446), (488, 446)), "7")
    assert not compare(templates, 1, picture, [replace(neighbour, rank="3"), wandered]).laid_over


@pytest.mark.parametrize("x", [500, 504])
def test_a_card_that_shows_again_is_told_from_another_of_its_rank_in_nearly_the_same_place(x):
    templates, _ = remembering()
    compare(templates, 1, TABLE, [])
    picture, card = lay(TABLE, x, 300)
    assert bool(compare(templates, 2, picture, [card]).untouched) is (x == 500)


def test_a_card_out_of_focus_is_still_there_and_a_swept_one_is_not():
    templates, picture = remembering()
    assert compare(templates, 0, cv2.blur(picture, (15, 15)) // 2, []).examined != EVERYWHERE
    assert compare(templates, 0, TABLE, []).examined == EVERYWHERE


@pytest.mark.parametrize("ink, exchanged", [(BLACK, {0}), (RED, set())])
def test_a_black_seven_laid_squarely_on_a_red_one_is_another_card_even_in_a_dimmer_light(ink, exchanged):
    templates, before = remembering(ink=RED, indexed=True)
    picture, card = lay(before, 501, 301, ink, indexed=True)
    picture = (picture * (0.5, 0.6, 0.75)).astype(np.uint8)
    assert compare(templates, 1, picture, [card]).exchanged == exchanged
    assert not compare(templates, 2, picture, [card]).exchanged


@pytest.mark.parametrize("on_top", [False, True])
def test_a_numeral_that_is_now_upside_down_is_another_card_unless_table_shows_where_it_lay(on_top):
    templates, before = remembering()
    picture, card = lay(before if on_top else TABLE, 510, 312, upside_down=True)
    assert bool(compare(templates, 1, picture, [card]).exchanged) is on_top
