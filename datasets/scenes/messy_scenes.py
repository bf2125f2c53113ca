"""Scenes for training, with everything that makes reading hard."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from datasets.art.card_art import CardArt, Deck, cut_out
from datasets.art.kit import Kit
from datasets.art.paint import Rng, any_colour, blank, clouds, log_uniform, pick, shaded
from datasets.art.printed_deck import printed_deck
from datasets.art.shop_cards import FlashDesign
from datasets.art.styles import DECK_STYLES, UNUSUAL, USUAL
from datasets.art.table_top import wood
from datasets.scenes import clutter, layouts
from datasets.scenes.lookalikes import any_lookalike, keyboard, numberless_card, token
from datasets.scenes.posed_hands import skin_tone
from datasets.scenes.scene import LabelledScene, SceneMaker
from datasets.scenes.stage import UNIT_SQUARE, Spot, project
from referee.ranks import RANKS, STRAYS

# Kinds of scene that are drawn apart from the ordinary mix.
TOP_UPS = ("rare", "shop", "steep", "hands", "numbers", "twins", "things", "backs")
_CONFUSABLE = ("1", "1", "2", "2", "5", "5", "6", "6", "6", "7", "9", "9", "9", "11", "0", "13", *STRAYS)


def messy_scene(rng: Rng, kit: Kit, only: str | None = None, size: int = 512) -> LabelledScene:
    """`only` is one of `TOP_UPS`."""
    if only == "things":
        return _lone_thing(rng, kit, size)
    if only == "numbers":
        return _many_decks(rng, kit, size, _any_number_card)
    if only == "twins":
        return _many_decks(rng, kit, size, _twin_card)
    if only == "backs":
        return _backs(rng, kit, size)
    if only == "hands":
        return _busy_hands(rng, kit, size)
    if only == "steep":
        return _from_a_laptop(rng, kit, size)
    kind = "standard" if only == "rare" or (not only and rng.random() < 0.58) else "printed"
    unusual = only in ("rare", "shop")
    steepest = rng.uniform(45 if only else 0, 70)
    tilt = pick(rng, [rng.uniform(0, 20), rng.uniform(0, 35), rng.uniform(20, 55), steepest])
    card_length = log_uniform(rng, 80, 240) if rng.random() < 0.7 else log_uniform(rng, 56, 420)
    style = pick(rng, (UNUSUAL if unusual else USUAL)[kind])
    card_length *= 0.8 if style == "tiles" else 1
    maker = SceneMaker(rng, kit, (size, size), card_length * (1 + (tilt / 100) ** 2), tilt)
    for _ in range(pick(rng, [0, 0, 1, 1, 2, 4])):
        thing = any_lookalike if unusual and rng.random() < 0.5 else clutter.any_thing
        maker.lay_thing(thing(rng, kit), maker.anywhere(0))
    deck = DECK_STYLES[style](rng, kit)
    if rng.random() < (0.1 if kind == "printed" else 0.02):
        return _close_up(maker, deck, kind)
    if kind == "printed" and rng.random() < 0.05:
        return _uncut_sheet(maker, printed_deck(rng, kit))
    wanted = 0 if rng.random() < 0.04 else min(15, max(1, (size / card_length) ** 2 * rng.uniform(0.3, 0.8)))
    spots = _lay_groups(maker, deck, kind, wanted, style == "tiles")
    for _ in range(pick(rng, [0, 0, 0, 0, 1, 2]) if spots else 0):
        maker.lay_thing(clutter.small_thing(rng, kit), pick(rng, spots).moved(*rng.normal(0, 0.3, 2)))
    if not unusual and rng.random() < 0.2:
        maker.reach_for(pick(rng, spots) if spots else maker.anywhere())
    elif unusual and rng.random() < 0.2:
        maker.touch(maker.anywhere(0.2), pinched=deck.face(_any_rank(rng, kind), 0))
    elif unusual and rng.random() < 0.35:
        maker.touch(pick(rng, spots) if spots else maker.anywhere())
    return maker.photograph(_window(rng, size, inset=size // 3, chance=0.15))


def _lay_groups(maker: SceneMaker, deck: Deck, kind: str, wanted: float, tiles: bool) -> list[Spot]:
    rng, spots = maker.rng, list[Spot]()
    rows, columns = deck.face(_any_rank(rng, kind), 0).image.shape[:2]
    while len(spots) < wanted:
        starts = [maker.anywhere(0.15) for _ in range(4)]
        start = max(starts, key=lambda s: min((np.hypot(s.x - o.x, s.y - o.y) for o in spots), default=0))
        face_down = rng.random() < (0.09 if kind == "standard" else 0.14)
        rank, alike = None, rng.random() < 0.15
        group = (layouts.tiles if tiles else layouts.group)(rng, start, columns / rows)
        for spot in group:
            if tiles and any(np.hypot(spot.x - o.x, spot.y - o.y) < 1 for o in spots if o not in group):
                wanted -= 1
                continue
            rank = rank if rank and alike else _any_rank(rng, kind)
            if face_down or rng.random() < 0.02:
                art = deck.back(rank)
            elif rng.random() < (0.01 if kind == "standard" else 0.08):
                art = pick(rng, [clutter.novelty_card, numberless_card])(rng, maker.kit)
            else:
                art = deck.face(rank, int(rng.integers(4)))
            maker.lay_card(art, spot.moved(0, 0, 180 * int(rng.random() < (0.15 if tiles else 0.5))))
            spots.append(spot)
    return spots


def _any_rank(rng: Rng, kind: str) -> str:
    """Those that are hardest to tell apart come more often."""
    if kind == "printed" and rng.random() < 0.16:
        return pick(rng, ("0", "13", *STRAYS))
    return pick(rng, RANKS[kind] + (("J", "Q", "K") if kind == "standard" else ("6", "9")))


def _close_up(maker: SceneMaker, deck: Deck, kind: str) -> LabelledScene:
    """One card that fills its photograph."""
    rng = maker.rng
    turn = 90 * rng.integers(4) + rng.normal(0, 5)
    maker.lay_card(deck.face(_any_rank(rng, kind), int(rng.integers(4))), Spot(0, 0, turn))
    corners = project(maker.laid[0][1], UNIT_SQUARE)
    margins = rng.uniform(-0.09, 0.06, (2, 2)) * np.ptp(corners, axis=0)
    left, top, right, bottom = (
        np.r_[corners.min(0) - margins[0], corners.max(0) + margins[1]].astype(int).tolist()
    )
    return maker.photograph((left, top, right, bottom))


def _uncut_sheet(maker: SceneMaker, deck: Deck) -> LabelledScene:
    """Printed cards still on their page, with only cut lines between them."""
    rng, page = maker.rng, maker.anywhere(0.4)
    paper = deck.face("1", 0).image[12, 40, :3].tolist()
    maker.lay_thing((cut_out(blank(64, 64, paper), 0), 4.5), page)
    maker.stage.shadow_strength = 0
    line, thickness = (int(rng.integers(60, 200)),) * 3, int(rng.integers(1, 4))
    for x, y in np.ndindex(4, 3):
        art = deck.face(_any_rank(rng, "printed"), x)
        rows, columns = art.image.shape[:2]
        lined = cv2.rectangle(art.image[..., :3].copy(), (1, 1), (columns - 2, rows - 2), line, thickness)
        maker.lay_card(replace(art, image=cut_out(lined, 0)), page.moved((x - 1.5) * columns / rows, y - 1))
    return maker.photograph()


def _many_decks(rng: Rng, kit: Kit, size: int, any_card: Callable[[Rng, Kit], CardArt]) -> LabelledScene:
    """Number cards in rows, each from a deck of its own: many typefaces for the price of one photograph."""
    tilt, step = rng.uniform(0, pick(rng, [40, 55, 70])), rng.uniform(0.95, 1.35)
    maker = SceneMaker(rng, kit, (size, size), log_uniform(rng, 75, 130) * (1 + (tilt / 100) ** 2), tilt)
    for x, y in np.ndindex(7, 7):
        spot = Spot((x - 3) * step, (y - 3) * step, 90 * rng.integers(4) + rng.normal(0, pick(rng, [5, 40])))
        middle = project(maker.stage.camera, np.array([spot.x, spot.y]))
        if np.abs(middle - size / 2).max() < (size - 0.6 * maker.card_length) / 2 and rng.random() < 0.98:
            maker.lay_card(any_card(rng, kit), spot)
    return maker.photograph(_window(rng, size, inset=size // 5, chance=0.25))


def _any_number_card(rng: Rng, kit: Kit) -> CardArt:
    deck = DECK_STYLES[pick(rng, USUAL["printed"] + 2 * UNUSUAL["printed"])](rng, kit)
    rank, draw = pick(rng, 3 * RANKS["printed"] + _CONFUSABLE), rng.random()
    if draw < 0.86:
        return deck.face(rank, int(rng.integers(4)))
    return deck.back(rank) if draw < 0.91 else pick(rng, [clutter.novelty_card, numberless_card])(rng, kit)


def _twin_card(rng: Rng, kit: Kit) -> CardArt:
    """Mostly a number that is another when turned or mirrored, so that only small signs tell which."""
    draw = rng.random()
    if draw < 0.3:
        design = FlashDesign(rng, kit, extra="none")
        design.numerals.sign = pick(rng, ["dot", None, None])
        return design.face(pick(rng, ["6", "9"]), 0)
    if draw < 0.65:
        deck = DECK_STYLES[pick(rng, 2 * USUAL["printed"] + UNUSUAL["printed"])](rng, kit)
        return deck.face(pick(rng, ["2", "2", "5", "5", "6", "9"]), int(rng.integers(4)))
    return numberless_card(rng, kit) if draw < 0.8 else _any_number_card(rng, kit)


def _window(rng: Rng, size: int, inset: int, chance: float) -> tuple[int, int, int, int] | None:
    """The picture's edge, which may cut a number in two."""
    left, top, right, bottom = (rng.integers(inset, size=4) * (rng.random(4) < 0.5)).tolist()
    return (left, top, size - right, size - bottom) if rng.random() < chance else None


def _from_a_laptop(rng: Rng, kit: Kit, size: int) -> LabelledScene:
    """Cards as they lie in play, seen from the low camera of a laptop's lid."""
    kind = "standard" if rng.random() < 0.8 else "printed"
    maker = SceneMaker(rng, kit, (size, size), log_uniform(rng, 105, 250), rng.uniform(52, 70))
    deck, spots = DECK_STYLES[pick(rng, USUAL[kind])](rng, kit), list[Spot]()
    for spot in (maker.anywhere(0.1) for _ in range(40)):
        if len(spots) < 12 and all(np.hypot(spot.x - o.x, spot.y - o.y) > 0.95 for o in spots):
            rank = _any_rank(rng, kind)
            art = deck.back(rank) if rng.random() < 0.08 else deck.face(rank, int(rng.integers(4)))
            maker.lay_card(art, spot)
            spots.append(spot)
    if rng.random() < 0.25:
        maker.touch(pick(rng, spots))
    return maker.photograph()


def _backs(rng: Rng, kit: Kit, size: int) -> LabelledScene:
    """Piles, and cards with no number. They show no index, so only their shape tells them from clutter."""
    tilt = rng.uniform(0, pick(rng, [30, 55]))
    maker = SceneMaker(rng, kit, (size, size), log_uniform(rng, 85, 220) * (1 + (tilt / 100) ** 2), tilt)
    spots = list[Spot]()
    for spot in (maker.anywhere(0.12) for _ in range(30)):
        if len(spots) == 8 or any(np.hypot(spot.x - o.x, spot.y - o.y) < 1.1 for o in spots):
            continue
        kind, draw = pick(rng, ["standard", "standard", "printed"]), rng.random()
        deck, rank = DECK_STYLES[pick(rng, USUAL[kind])](rng, kit), _any_rank(rng, kind)
        if draw < 0.5:
            back = deck.back(rank)
            for place in pick(rng, [[spot], layouts.pile(rng, spot, 0)]):
                maker.lay_card(back, place)
        elif draw < 0.8:
            maker.lay_card(pick(rng, [clutter.novelty_card, numberless_card])(rng, kit), spot)
        else:
            maker.lay_card(deck.face(rank, int(rng.integers(4))), spot)
        spots.append(spot)
    return maker.photograph()


def _busy_hands(rng: Rng, kit: Kit, size: int) -> LabelledScene:
    """Hands that hold and touch cards, mostly on a table that is the colour of some skin."""
    kind = "standard" if rng.random() < 0.75 else "printed"
    maker = SceneMaker(rng, kit, (size, size), log_uniform(rng, 80, 220), rng.uniform(0, 45))
    ground = pick(rng, [skin_tone(rng), skin_tone(rng), any_colour(rng, (120, 255), (70, 220))])
    cloth = shaded(blank(size, size, ground), 1 + rng.uniform(0, 0.1) * clouds(rng, 64, 64, 3))
    maker.stage.picture[:] = pick(rng, [cloth, cloth, cloth, wood(rng, size, size), maker.stage.picture])
    for _ in range(pick(rng, [0, 0, 1, 2, 3])):
        maker.lay_thing(any_lookalike(rng, kit), maker.anywhere(0))
    deck = DECK_STYLES[pick(rng, pick(rng, [USUAL, UNUSUAL])[kind])](rng, kit)
    spots = _lay_groups(maker, deck, kind, rng.uniform(1, 4), tiles=False)
    for _ in range(pick(rng, [0, 1, 1, 2, 2])):
        if rng.random() < 0.5:
            maker.touch(maker.anywhere(0.2), pinched=deck.face(_any_rank(rng, kind), int(rng.integers(4))))
        else:
            maker.touch(pick(rng, [*spots[-2:], maker.anywhere()]))
    return maker.photograph(_window(rng, size, inset=size // 4, chance=0.25))


def _lone_thing(rng: Rng, kit: Kit, size: int) -> LabelledScene:
    """A photo of a fork on a pale table is very like a close-up of a printed 1."""
    maker = SceneMaker(rng, kit, (size, size), 100, rng.uniform(0, 20))
    if rng.random() < 0.85:
        maker.stage.picture[:] = any_colour(rng, (0, 50), (170, 255))
    half = rng.uniform(70, 250) * np.array(pick(rng, [(1, 0.75), (0.75, 1), (1, 0.56), (1, 1)]))
    picture, _ = pick(rng, [clutter.tool] * 4 + [clutter.any_thing, keyboard, token])(rng, kit)
    spot = Spot(rng.normal(0, 0.12), rng.normal(0, 0.12), rng.uniform(0, 360))
    maker.lay_thing((picture, half.min() / 50 * rng.uniform(0.45, 1.05)), spot)
    left, top, right, bottom = (size / 2 + np.r_[-half, half]).astype(int).tolist()
    return maker.photograph((left, top, right, bottom) if rng.random() < 0.8 else None)
