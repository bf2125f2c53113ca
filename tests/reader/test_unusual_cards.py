"""Cards that are not the usual ones, and the hands that hold them."""

import cv2
import numpy as np
import pytest

from datasets.art.kit import portable_kit
from datasets.art.shop_cards import FlashDesign, TileDesign
from datasets.art.styles import DECK_STYLES
from datasets.scenes.scene import OWNER_STEP, SceneMaker
from datasets.scenes.spread_scenes import spread_scene
from datasets.scenes.stage import HAND, Spot
from models.training.tally import pairings
from referee.ranks import RANKS, STRAYS
from referee.reader.reader import CardReader
from tests.support.laid_cards import laid, named


def read_in_play(style, deck, ranks, scenes=8):
    found = []
    for seed in range(scenes):
        rng = np.random.default_rng(seed)
        cards = DECK_STYLES[style](rng, portable_kit())
        arts = [cards.face(str(rank), seed % 4) for rank in rng.permutation(ranks)]
        scene = spread_scene(rng, portable_kit(), arts, 150, 20)
        found += pairings(scene, CardReader(deck).read(scene.image), deck)
    return found


@pytest.mark.parametrize(
    ("style", "deck", "recall"),
    [
        ("big-index", "standard", 0.8),
        ("black", "standard", 0.8),
        ("gold", "standard", 0.9),
        ("flash", "printed", 0.8),
        ("tiles", "printed", 0.85),
        ("hand-written", "printed", 0.6),
    ],
)
def test_unusual_decks_are_read_and_never_wrongly(style, deck, recall):
    found = read_in_play(style, deck, RANKS[deck][:13])
    assert [pairing.seen.rank for pairing in found if pairing.wrong] == []
    assert np.mean([pairing.named for pairing in found if pairing.due]) >= recall


def test_numbers_outside_the_game_are_named_as_what_they_are():
    found = read_in_play("home-printed", "printed", STRAYS)
    assert [pairing.seen.rank for pairing in found if pairing.wrong] == []
    assert {pairing.seen.rank for pairing in found if pairing.named} == set(STRAYS)


def flash_card(rank, sign=None, copies=""):
    designs = (FlashDesign(np.random.default_rng(seed), portable_kit()) for seed in range(50))
    design = next(design for design in designs if design.extra == "none")
    design.numerals.sign, design.copies, design.copies_turn = sign, copies, True
    return design.face(rank, 0)


def tile(rank):
    designs = (TileDesign(np.random.default_rng(seed), portable_kit()) for seed in range(50))
    design = next(design for design in designs if design.y < 100)
    design.numerals.sign = None
    return design.face(rank, 3)


@pytest.mark.parametrize("rank", ["6", "9"])
@pytest.mark.parametrize("turn", [0, 180])
def test_a_six_or_nine_with_no_underline_is_settled_by_another_sign(rank, turn):
    for art in (flash_card(rank, sign="dot"), flash_card(rank, copies="top"), tile(rank)):
        assert named(laid((art, 0, 0, turn)), "printed") == [rank]


@pytest.mark.parametrize("rank", ["6", "9"])
@pytest.mark.parametrize("copies", ["", "two"])
def test_a_six_or_nine_with_no_sign_is_even_between_the_two(rank, copies):
    (card,) = CardReader("printed").read(laid((flash_card(rank, copies=copies), 0, 0, 10))).cards
    assert card.rank is None
    assert card.scores["6"] == pytest.approx(card.scores["9"]) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("pinched", [False, True])
def test_fingers_on_a_card_are_skin_and_the_rest_of_it_is_not(pinched):
    fingers, paper = [], []
    for seed in range(12):
        rng = np.random.default_rng(seed)
        maker, spot = SceneMaker(rng, portable_kit(), (640, 480), 170, tilt=10), Spot(0, 0, 30 * seed)
        art = DECK_STYLES["ordinary"](rng, portable_kit()).face("7", seed % 4)
        if not pinched:
            maker.lay_card(art, spot)
        maker.touch(spot, art if pinched else None)
        scene = maker.photograph()
        skin = CardReader().read(scene.image).skin
        outline = scene.cards[0].corners.astype(np.float32)
        for row, column in np.ndindex(scene.owner.shape):
            point = (column + 0.5) * OWNER_STEP, (row + 0.5) * OWNER_STEP
            if cv2.pointPolygonTest(outline, point, False) > 0:
                marked = any(max(abs(x - point[0]), abs(y - point[1])) <= 8 for x, y in skin)
                (fingers if scene.owner[row, column] == HAND else paper).append(marked)
    assert np.mean(fingers) > 0.6
    assert np.mean(paper) < 0.08
