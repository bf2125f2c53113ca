"""Things on a table that are not cards, and cards that are in no deck we know."""

import cv2
import numpy as np

from datasets.art.backs import back_design
from datasets.art.card_art import CardArt, cut_out
from datasets.art.kit import Kit
from datasets.art.paint import (
    Rng,
    any_colour,
    blank,
    clouds,
    colour,
    lettering,
    paper_colour,
    pick,
    shaded,
    sized,
    stamp,
    write,
)
from datasets.art.suits import LAYOUTS, suit_sign
from datasets.art.table_top import table_top

Thing = tuple[np.ndarray, float]  # a BGRA picture, and its height in card lengths
_NO_RANKS = (
    "+2",
    "+4",
    "21",
    "24",
    "25",
    "30",
    "36",
    "40",
    "48",
    "50",
    "100",
    "?",
    "X",
    "M",
    "R",
    "=",
    "%",
    "&",
)


def any_thing(rng: Rng, kit: Kit) -> Thing:
    return pick(rng, [_writing, _writing, _keyboard, _box, _box, _die, tool, tool, _blob, small_thing])(
        rng, kit
    )


def small_thing(rng: Rng, kit: Kit) -> Thing:
    """A coin, a counter or a crumb: small enough to lie on a card."""
    if rng.random() < 0.35:
        return pick(rng, [_blob, tool])(rng, kit)[0], rng.uniform(0.2, 0.8)
    metal = pick(rng, [(70, 110, 175), (90, 165, 190), (170, 170, 170), any_colour(rng)])
    coin = shaded(blank(80, 80, metal), 1 + 0.2 * clouds(rng, 40, 40, int(rng.integers(3, 20))))
    cv2.circle(coin, (40, 40), int(rng.integers(24, 38)), any_colour(rng, (0, 80)), int(rng.integers(1, 7)))
    if rng.random() < 0.5:
        value = lettering(pick(rng, kit.fonts), pick(rng, ["1", "2", "5", "10", "50"]))
        stamp(coin, sized(value, 26, 32), 40, 40, any_colour(rng, (0, 100)))
    return cut_out(coin, 39), rng.uniform(0.2, 0.45)


def novelty_card(rng: Rng, kit: Kit) -> CardArt:
    """A card to be found but not named: a picture, a symbol, or a number that no game here has."""
    card = blank(230, 320, paper_colour(rng) if rng.random() < 0.7 else any_colour(rng))
    ink, style = any_colour(rng, (0, 255), (10, 170)), rng.random()
    if rng.random() < 0.3:
        card = blank(230, 320, any_colour(rng))
        cv2.rectangle(card, (0, 0), (229, 319), paper_colour(rng), int(rng.integers(10, 40)))
        ink = any_colour(rng)
    if style < 0.3:
        text = pick(rng, _NO_RANKS)
        mask, height = lettering(pick(rng, kit.fonts), text), rng.uniform(90, 170)
        stamp(card, sized(mask, min(180, height * mask.shape[1] / mask.shape[0]), height), 115, 160, ink)
    elif style < 0.55:
        for _ in range(rng.integers(1, 5)):
            scribble = rng.uniform((50, 60), (180, 260)) + rng.normal(0, 22, (rng.integers(2, 7), 2)).cumsum(
                0
            )
            cv2.polylines(
                card, [scribble.astype(np.int32)], False, ink, int(rng.integers(3, 12)), cv2.LINE_AA
            )
    else:
        for _ in range(rng.integers(1, 7)):
            sprite = pick(rng, [_blob, _blob, tool])(rng, kit)[0]
            sprite = sized(sprite, *rng.uniform(30, 150, 2))
            stamp(card, sprite[..., 3], rng.normal(115, 40), rng.normal(160, 65), sprite[..., :3])
    return CardArt(cut_out(card, pick(rng, [0, 14])), "novelty")


def _writing(rng: Rng, kit: Kit) -> Thing:
    page, font = blank(int(rng.integers(200, 330)), 320, paper_colour(rng)), pick(rng, kit.fonts)
    line, ink = rng.uniform(10, 42), any_colour(rng, (0, 255), (10, 130))
    for y in np.arange(rng.uniform(20, 60), rng.uniform(150, 310), line * 1.4):
        write(page, rng, font, rng.uniform(100, 160), float(y), line, ink)
    return cut_out(page, 0), rng.uniform(0.8, 3.2)


def _keyboard(rng: Rng, kit: Kit) -> Thing:
    light = rng.random() < 0.4
    key, ink = (
        colour(*[rng.uniform(200, 245) if light else rng.uniform(15, 60)] * 3),
        colour(*[30 if light else 230] * 3),
    )
    columns, font = pick(rng, [3, 4, 10]), pick(rng, kit.fonts)
    board, size = blank(columns * 44 + 8, 184, any_colour(rng, (0, 30))), rng.uniform(11, 24)
    for x in range(8, columns * 44, 44):
        for y in range(8, 176, 44):
            cv2.rectangle(board, (x, y), (x + 36, y + 36), key, -1)
            legend = lettering(font, pick(rng, "123456789AJQKDRV0WE"))
            stamp(board, sized(legend, size * 0.7, size), x + 17, y + 17, ink)
    return cut_out(board, 8), rng.uniform(0.8, 2.2)


def _box(rng: Rng, kit: Kit) -> Thing:
    """A book, a phone, a packet or the box that the cards came in."""
    width, card_box = int(rng.integers(130, 260)), rng.random() < 0.35
    cover = (
        back_design(rng, kit, width, 260, paper_colour(rng)) if card_box else table_top(rng, kit, width, 260)
    )
    if card_box:
        cv2.rectangle(cover, (14, 14), (width - 14, 246), paper_colour(rng), -1)
        stamp(
            cover, sized(suit_sign(3, 2), width * 0.45, 100), width / 2, 135, any_colour(rng, value=(10, 160))
        )
    for y in (35, 62, 205, 230) if card_box else rng.uniform(20, 240, rng.integers(4)):
        write(
            cover,
            rng,
            pick(rng, kit.fonts),
            width / 2,
            y,
            rng.uniform(16, 34),
            any_colour(rng, value=(10, 200)),
        )
    return cut_out(cover, pick(rng, [0, 3, 16])), rng.uniform(1.0, 1.2) if card_box else rng.uniform(1.2, 2.8)


def _die(rng: Rng, _kit: Kit) -> Thing:
    face = blank(90, 90, pick(rng, [paper_colour(rng), any_colour(rng, value=(150, 255))]))
    for x, y in LAYOUTS[pick(rng, "456")]:
        cv2.circle(face, (int(45 + 22 * x), int(45 + 24 * y)), 8, (20, 20, 20), -1, cv2.LINE_AA)
    return cut_out(face, 14), rng.uniform(0.2, 0.7)


def tool(rng: Rng, _kit: Kit) -> Thing:
    """Long thin things with loops and prongs: pens, cutlery, scissors, cables."""
    shape, thickness = np.zeros((300, 160), np.uint8), int(rng.integers(5, 20))
    for _ in range(rng.integers(1, 3)):
        top, foot = (int(rng.integers(45, 115)), 55), (int(rng.integers(30, 130)), 285)
        cv2.line(shape, top, foot, 255, thickness, cv2.LINE_AA)
        end = rng.integers(4)
        if end < 2:
            cv2.ellipse(shape, top, (24, 40), 0, 0, 360, 255, (-1, 9)[end], cv2.LINE_AA)
            cv2.ellipse(shape, top, (19, 35), 0, 0, 360, 255 * int(end == 0), -1, cv2.LINE_AA)
        for prong in range(-18, 19, 12) if end == 2 else ():
            cv2.line(shape, (top[0] + prong // 2, 70), (top[0] + prong, 8), 255, 6, cv2.LINE_AA)
    body = blank(160, 300, pick(rng, [any_colour(rng), any_colour(rng, (0, 25)), (25, 25, 25)]))
    return np.dstack([shaded(body, 1 + 0.2 * clouds(rng, 20, 20, 5)), shape]), rng.uniform(1.2, 3)


def _blob(rng: Rng, kit: Kit) -> Thing:
    rim = np.hypot(*np.mgrid[-1:1:128j, -1:1:128j]) + clouds(rng, 128, 128, 4) * rng.uniform(0, 0.15)
    shape = np.clip((0.8 - rim) * 6000, 0, 255).astype(np.uint8)
    return np.dstack([table_top(rng, kit, 128, 128), shape]), rng.uniform(0.4, 2)
