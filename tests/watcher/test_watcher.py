"""The watcher on generated films. Where the reader's answers matter, it is the shipped one."""

import cv2
import numpy as np
import pytest

from datasets.films import Film, Mess, Script
from referee.messages.area import EVERYWHERE, Grid, share
from referee.messages.detection import Detection, Reading
from referee.messages.observation import GAP_S
from referee.reader.reader import CardReader
from referee.watcher.watcher import Watcher
from tests.support.tables import one_turn


class BlindReader:
    def read(self, image, region=None, mirrored=None):
        return Reading(())


def watch(watcher, pictures, start=0.0, again=0):
    watcher.again = again
    return [seen for n, picture in enumerate(pictures) for seen in watcher.look(start + n / 10, picture)]


def watching(reader=None, size=(1280, 720)):
    return Watcher(reader or BlindReader(), *size)


def test_a_still_table_is_read_once_whatever_the_noise_and_light():
    picture, _ = one_turn()
    rng = np.random.default_rng(0)
    grains = [rng.integers(0, 12, picture.shape, np.uint8) for _ in range(3)]
    pictures = (
        cv2.convertScaleAbs(cv2.subtract(picture, grains[n % 3]), alpha=1 - n / 60) for n in range(20)
    )
    seen = watch(watching(), pictures)
    assert [bool(look.read) for look in seen] == [True] + [False] * 19
    assert not any(look.moving for look in seen)


def test_a_change_is_read_where_it_is_once_it_has_settled():
    picture, outlines = one_turn()
    without = cv2.fillConvexPoly(picture.copy(), outlines[0].round().astype(np.int32), (40, 70, 110))
    _, moving, settled, after = watch(watching(CardReader()), [without, picture, picture, picture])
    place = Grid().inside(tuple(map(tuple, outlines[0].tolist())))
    assert share(place, moving.moving) > 0.8 and not moving.read
    assert share(place, settled.examined) > 0.9 and share(settled.read, place) > 0.08
    assert not after.read


def test_something_that_passes_and_changes_nothing_is_not_read():
    picture, _ = one_turn()
    passing = [cv2.circle(picture.copy(), (x, 360), 90, (0, 0, 200), -1) for x in range(0, 1280, 200)]
    seen = watch(watching(), [picture, *passing, picture, picture, picture])
    assert all(look.moving for look in seen[1:9])
    assert not any(look.read for look in seen[1:])


def test_a_plain_sleeve_is_not_read_as_it_passes():
    picture, _ = one_turn()
    arms = [
        cv2.rectangle(picture.copy(), (0, y), (600, y + 150), (250, 200, 40), -1) for y in range(0, 300, 25)
    ]
    seen = watch(watching(), [picture, *arms, picture, picture, picture])
    assert not any(look.read for look in seen[1:])


@pytest.mark.parametrize("slide, degrees", [(3 - 2j, 0), (40 + 25j, 2), (-150 + 60j, 0)])
def test_a_knock_is_measured(slide, degrees):
    picture, _ = one_turn()
    matrix = cv2.getRotationMatrix2D((640, 360), degrees, 1)
    matrix[:, 2] += slide.real, slide.imag
    knocked = cv2.warpAffine(picture, matrix, (1280, 720), borderMode=cv2.BORDER_REFLECT)
    _, seen = watch(watching(), [picture, knocked])
    assert abs(seen.shift(400 + 200j) - complex(*matrix @ (400, 200, 1))) < 2


def test_arms_and_sweeps_are_not_the_camera():
    film = Film(Script(seed=3, max_turns=1, fps=10, mess=frozenset({Mess.SHADOW})))
    watcher = watching()
    seen = watch(watcher, (frame.image for frame in film.frames()))
    assert not any(look.unsteady for look in seen)
    assert sum(abs(look.shift(640 + 360j) - (640 + 360j)) for look in seen if look.shift) < 3


def green(picture, part):
    broken = picture.copy()
    broken[part] = 0, 136, 0
    return broken


@pytest.mark.parametrize("part", [np.s_[240:], np.s_[600:], np.s_[300:400], np.s_[:, :300]])
def test_black_and_broken_frames_tell_nothing_however_often_they_come(part):
    picture, _ = one_turn()
    broken = green(picture, part)
    seen = watch(watching(), [picture, picture * 0, *[broken] * 20, picture, broken, picture])
    assert [look.unsteady for look in seen[1:]] == [True] * 21 + [False, True, False]
    assert not any(look.read or look.moving or look.changed for look in seen[1:])


@pytest.mark.parametrize("first", ["green", "noise"])
def test_a_stream_is_not_held_to_its_first_frames(first):
    picture, _ = one_turn()
    noise = cv2.resize(np.random.default_rng(0).integers(0, 256, (45, 80, 3), np.uint8), (1280, 720))
    start = green(picture, np.s_[500:]) if first == "green" else noise
    seen = watch(watching(), [start] * 2 + [picture] * 4)
    assert any(look.examined == Grid().everything and not look.foreground for look in seen[2:])


@pytest.mark.parametrize("turned", [False, True])
def test_the_rolling_bands_of_a_lamp_are_neither_motion_nor_an_arm(turned):
    picture, _ = one_turn()
    lines = np.linspace(0, 4, 1280)[:, None] if turned else np.linspace(0, 4, 720)[:, None, None]
    lights = (0.8 + 0.2 * np.sin(2 * np.pi * (lines + 0.33 * n), dtype=np.float32) for n in range(12))
    seen = watch(watching(), ((picture * light).astype(np.uint8) for light in lights), again=EVERYWHERE)
    assert all(look.examined == Grid().everything and not look.shift for look in seen)


def test_cards_that_slide_slowly_into_view_in_the_dark_are_read():
    picture, outlines = one_turn()
    width = int(min(outline[:, 0].max() for outline in outlines)) + 60
    views = (picture[:, x : x + width] // 3 for x in range(0, 1280 - width, 6))
    seen = watch(watching(CardReader(), (width, 720)), views)
    first, ever = (
        {card.rank for look in looks for card in look.cards} - {None} for looks in (seen[:1], seen)
    )
    assert len(first) < len(ever) == 4


def test_a_frame_that_is_repeated_with_an_arm_in_full_swing_is_not_rest():
    picture, _ = one_turn()
    arms = [cv2.rectangle(picture.copy(), (0, 300), (x, 400), (150, 60, 40), -1) for x in (100, 400)]
    seen = watch(watching(), [picture, *arms, *[arms[1]] * 9], again=EVERYWHERE)
    assert [bool(look.moving) for look in seen[3:]] == [True] * 6 + [False] * 3


def test_fingers_are_found_as_far_on_to_a_large_card_as_a_small_one():
    table = np.full((720, 1280, 3), (60, 90, 40), np.uint8)
    held = cv2.rectangle(table.copy(), (500, 100), (860, 600), (240, 240, 240), -1)
    cv2.rectangle(held, (650, 360), (720, 720), (90, 120, 180), -1)

    class LargeCard:
        def read(self, image, region=None, mirrored=None):
            return Reading((Detection(((500, 100), (860, 100), (860, 600), (500, 600)), "7", {"7": 1.0}),))

    *_, seen = watch(watching(LargeCard()), [table, held, held])
    assert share(Grid().box(660, 380, 720, 600), seen.occluded) > 0.9


def test_a_camera_that_starts_black_is_read_as_soon_as_it_is_lit():
    picture, _ = one_turn()
    _, seen = watch(watching(), [np.zeros_like(picture), picture])
    assert seen.examined == Grid().box(0, 0, 1280, 720)


@pytest.mark.parametrize("onto_card", [False, True])
def test_an_arm_is_found_unaided_and_holds_only_the_card_that_it_lies_on(onto_card):
    picture, outlines = one_turn()
    outline = tuple(map(tuple, outlines[0].tolist()))
    (left, _), (x, y) = outlines[0].min(0), outlines[0].mean(0).astype(int).tolist()
    reaching = cv2.rectangle(
        picture.copy(), (0, y - 35), (x if onto_card else int(left) - 15, y + 35), (150, 60, 40), -1
    )

    class OneCard:
        def read(self, image, region=None, mirrored=None):
            return Reading((Detection(outline, "7", {"7": 1.0}),))

    *_, seen = watch(watching(OneCard()), [picture, reaching, reaching])
    assert share(Grid().box(0, y - 20, left - 60, y + 20), seen.occluded & ~seen.examined) > 0.9
    assert (share(Grid().inside(outline), seen.occluded) > 0.05) is onto_card


def test_a_place_that_never_stops_flickering_is_read_all_the_same():
    picture, _ = one_turn()
    flashes = [cv2.circle(picture.copy(), (200, 200), 60, (level,) * 3, -1) for level in (0, 255)]
    seen = watch(watching(), flashes * 15)
    assert 2 <= sum(bool(look.read & look.moving) for look in seen) <= 6


@pytest.mark.parametrize("size", [(1, 1), (7, 300), (300, 2)])
def test_a_picture_of_any_shape_is_taken(size):
    rng = np.random.default_rng(0)
    seen = watch(
        watching(CardReader(), size[::-1]),
        (rng.integers(0, 256, (*size, 3), np.uint8) for _ in range(25)),
        again=EVERYWHERE,
    )
    assert len(seen) == 25 and not any(look.cards for look in seen)


@pytest.mark.parametrize("mirrored", [False, True])
def test_the_mirror_is_decided_once_for_the_stream(mirrored):
    picture, _ = one_turn("printed")
    watcher = watching(CardReader("printed"))
    seen = watch(watcher, [cv2.flip(picture, 1) if mirrored else picture] * 4, again=EVERYWHERE)
    assert watcher.mirrored is mirrored
    assert sorted(card.best_guess for card in seen[-1].cards if not card.face_down) == ["10", "2", "4", "7"]


def test_a_shadow_that_crosses_the_cards_is_neither_motion_nor_an_arm():
    picture, _ = one_turn()
    across = np.linspace(0, 1, 1280)[None, :, None]
    lights = (
        1 - 0.45 * np.clip(3 * (1.15 - abs(across - at) / 0.22), 0, 1) for at in np.arange(-0.4, 1.5, 0.06)
    )
    watcher = watching(CardReader())
    seen = watch(watcher, ((picture * light).astype(np.uint8) for light in lights), again=EVERYWHERE)
    passed = cv2.circle(picture.copy(), (640, 720), 250, (0, 0, 200), -1)
    after = watch(watcher, [passed, picture, picture, picture], start=len(seen) / 10, again=EVERYWHERE)
    assert max(look.moving.bit_count() for look in seen) < 5
    assert after[-1].read and not after[-1].occluded


def test_the_table_is_not_an_arm_when_an_arm_that_rested_long_is_lifted():
    picture, _ = one_turn()
    resting = cv2.rectangle(picture.copy(), (60, 300), (220, 720), (170, 60, 30), -1)
    seen = watch(watching(), [picture] + [resting] * 100 + [picture] * 3, again=EVERYWHERE)
    assert seen[5].occluded and not seen[99].occluded
    assert seen[-1].read and not seen[-1].occluded


@pytest.mark.parametrize(
    "spell, jumps, gap",
    [
        ("missing", False, True),
        ("black", False, True),
        ("frozen", True, True),
        ("frozen", False, False),
        ("live", True, False),
    ],
)
def test_seconds_without_a_true_picture_are_reported_once(spell, jumps, gap):
    picture, outlines = one_turn()
    grainy = cv2.add(picture, np.full_like(picture, 4))
    during = {
        "missing": [],
        "black": [picture * 0] * 30,
        "frozen": [picture] * 30,
        "live": [grainy, picture] * 15,
    }
    after = cv2.circle(picture.copy(), (0, 360), 60, (0, 0, 200), -1)
    for outline in outlines if jumps else ():
        cv2.fillConvexPoly(after, outline.round().astype(np.int32), (40, 70, 110))
    watcher = watching()
    seen = watch(watcher, [picture, *during[spell]]) + watch(watcher, [after] * 3, start=3.1)
    assert [look.t for look in seen if look.unseen_s > GAP_S] == [3.1] * gap
