"""The shipped models on seeded scenes, made of decks and typefaces that they never trained on."""

from collections import Counter

import cv2
import numpy as np
import pytest

from datasets.art import published_deck
from datasets.art.kit import MissingAssetsError, held_out_kit, portable_kit
from datasets.art.paint import blank
from datasets.art.printed_deck import HomeDesign, printed_deck
from datasets.art.standard_deck import Design, standard_deck
from datasets.scenes import clutter
from datasets.scenes.spread_scenes import spread_scene
from datasets.scenes.stage import THING, Spot, Stage
from models.training.tally import pairings
from referee.ranks import RANKS
from referee.reader.reader import CardReader
from tests.support.laid_cards import laid, named


@pytest.fixture(params=["portable", "held-out"])
def kit(request):
    try:
        return portable_kit() if request.param == "portable" else held_out_kit()
    except MissingAssetsError:
        pytest.skip("run `python -m datasets.assets --held-out` to test on published decks too")


def ordinary(jumbo=False, **choices):
    designs = (Design(np.random.default_rng(seed), portable_kit()) for seed in range(50))
    design = next(design for design in designs if design.jumbo == jumbo)
    vars(design).update({"letters": {}, "middle": "pips", "four_indices": False, **choices})
    return design


@pytest.mark.parametrize("deck", RANKS)
@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_every_rank_is_read_at_every_quarter_turn(kit, deck, turn):
    right = Counter()
    for seed in range(8):
        rng = np.random.default_rng([turn, seed])
        design = (standard_deck if deck == "standard" else printed_deck)(rng, kit)
        for ranks in (RANKS[deck][:7], RANKS[deck][7:]):
            scene = spread_scene(rng, kit, [design.face(rank, seed % 4) for rank in ranks], 140, 15, turn)
            found = pairings(scene, CardReader(deck).read(scene.image), deck)
            assert [pairing.seen.rank for pairing in found if pairing.wrong] == []
            right.update(pairing.card.rank for pairing in found if pairing.named)
    assert min(right[rank] for rank in RANKS[deck]) >= 5
    assert right.total() >= 0.9 * 8 * len(RANKS[deck])


@pytest.mark.parametrize("four_indices", [False, True])
def test_four_queens_side_by_side_are_four_cards(four_indices):
    design = ordinary(four_indices=four_indices)
    assert named(laid(*((design.face("Q", i), 0.74 * i - 1.1, 0, 0) for i in range(4)))) == ["Q"] * 4


def test_a_cascade_of_equal_ranks_is_counted_by_its_corners():
    design = ordinary()
    cascade = [(design.face(rank, i), 0.3 * i - 0.5, 0.12 * i - 0.2, 0) for i, rank in enumerate("9966")]
    assert named(laid(*cascade)) == ["6", "6", "9", "9"]


def test_a_card_crossed_by_another_is_one_card():
    design = ordinary()
    assert named(laid((design.face("8", 0), 0, 0, 0), (design.face("3", 1), 0, 0, 65))) == ["3", "8"]


@pytest.mark.parametrize("seed", [2, 3, 5, 10])
def test_a_corner_that_peeps_from_under_a_back_does_not_make_it_a_face(seed):
    design = Design(np.random.default_rng(seed), portable_kit())
    picture = laid((design.face("8", 0), 0, 0, 0), (design.back(), 0.13, 0.1, 0), length=150)
    cards = CardReader().read(picture).cards
    assert [(card.rank, card.face_shows) for card in cards if not card.face_down] == [("8", False)]


@pytest.mark.parametrize("length", [90, 300, 660])
@pytest.mark.parametrize("jumbo", [False, True])
def test_a_card_is_read_near_and_far_and_outlined(length, jumbo):
    (card,) = CardReader().read(laid((ordinary(jumbo).face("7", 2), 0, 0, 8), length=length)).cards
    assert card.rank == "7"
    assert card.center == pytest.approx((640, 360), abs=0.06 * length)
    assert card.length == pytest.approx(length, rel=0.12)


@pytest.mark.parametrize("letters", [published_deck.FRENCH, published_deck.GERMAN, published_deck.DUTCH])
def test_foreign_court_letters_are_read_as_ours(letters):
    design = ordinary(letters=letters)
    cards = [(design.face(rank, i), i - 1.5, 0, 0) for i, rank in enumerate("AJQK")]
    assert named(laid(*cards)) == ["A", "J", "K", "Q"]


@pytest.mark.parametrize("seed", range(6))
def test_a_lone_v_is_no_surer_for_standing_in_four_corners(seed):
    design = Design(np.random.default_rng(seed), portable_kit())
    vars(design).update(letters=published_deck.DUTCH, four_indices=True)
    (card,) = CardReader().read(laid((design.face("Q", 0), 0, 0, 0))).cards
    assert card.scores["J"] < 0.85


def test_a_corner_that_contradicts_the_face_is_unsure():
    design = ordinary()
    forged = design.face("4", 3)
    forged.image[:, 48:-48] = design.face("10", 3).image[:, 48:-48]
    forged.image[-130:, -48:, :3] = design.paper
    (card,) = CardReader().read(laid((forged, 0, 0, 0))).cards
    assert card.rank is None


@pytest.mark.parametrize("rank", ["6", "9"])
@pytest.mark.parametrize("turn", [0, 180])
def test_a_printed_six_or_nine_needs_its_underline(rank, turn):
    def face(underlined):
        return printed_deck(np.random.default_rng(3), portable_kit(), underlined=underlined).face(rank, 0)

    assert named(laid((face(True), 0, 0, turn)), "printed") == [rank]
    assert named(laid((face(False), 0, 0, turn)), "printed") == []
    underline = Spot(0, 0, turn).moved(0, face(True).essentials[1][1] - 0.5 + 0.08)
    assert named(laid((face(True), 0, 0, turn), cover=(underline.x, underline.y, 0)), "printed") == []


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("strength", [0.22, 0.3])
def test_a_number_that_shows_through_is_face_down(strength, mirrored):
    design = HomeDesign(np.random.default_rng(2), portable_kit(), underlined=True)
    design.show_through = strength
    backs = [(design.back(rank), 1.4 * i - 2.1, 0, 0) for i, rank in enumerate(["2", "5", "8", "11"])]
    picture = cv2.flip(laid(*backs), 1) if mirrored else laid(*backs)
    assert [card.face_down for card in CardReader("printed").read(picture).cards] == [True] * 4


@pytest.mark.parametrize("deck", RANKS)
def test_a_mirrored_picture_is_noticed_and_read(deck):
    face = (
        ordinary().face if deck == "standard" else printed_deck(np.random.default_rng(3), portable_kit()).face
    )
    picture = laid(*((face(rank, 0), 1.4 * i - 2.1, 0, 0) for i, rank in enumerate("2569")))
    reader = CardReader(deck)
    assert reader.read(picture).mirror_evidence < -4 < 4 < reader.read(cv2.flip(picture, 1)).mirror_evidence
    assert named(cv2.flip(picture, 1), deck) == ["2", "5", "6", "9"]


def test_a_mirrored_part_of_a_picture_reads_as_well_as_the_original():
    picture = laid(*((ordinary().face(rank, 1), 0.45 * i - 1, 0, 8 * i) for i, rank in enumerate("6397")))
    plain = CardReader().read(picture, (200, 100, 1000, 600), mirrored=False)
    mirror = CardReader().read(cv2.flip(picture, 1), (280, 100, 1080, 600), mirrored=True)
    assert len(plain.cards) == 4
    for card, twin in zip(plain.cards, mirror.cards, strict=True):
        assert twin.scores == card.scores
        assert twin.center == pytest.approx((1279 - card.center[0], card.center[1]))
        assert cv2.contourArea(np.float32(twin.outline), oriented=True) > 0


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_lone_two_or_five_is_never_named_as_its_mirror_twin(kit, mirrored):
    right = 0
    for seed in range(24):
        rng, rank = np.random.default_rng(seed), "25"[seed % 2]
        picture = laid((printed_deck(rng, kit).face(rank, 0), 0, 0, rng.uniform(0, 360)))
        ranks = named(cv2.flip(picture, 1) if mirrored else picture, "printed")
        assert ranks in ([], [rank]), seed
        right += len(ranks)
    assert mirrored or right >= 20


@pytest.mark.parametrize("deck", RANKS)
def test_cards_of_the_other_deck_are_counted_and_never_named(deck):
    face = (
        ordinary().face if deck == "printed" else printed_deck(np.random.default_rng(3), portable_kit()).face
    )
    reading = CardReader(deck).read(laid((face("7", 0), -1, 0, 0), (face("10", 1), 1, 0, 0)))
    assert (reading.other_deck, [card.rank for card in reading.cards]) == (2, [None, None])


@pytest.mark.parametrize("deck", RANKS)
def test_backs_boxes_writing_and_clutter_are_never_ranks(kit, deck):
    for seed in range(12):
        rng = np.random.default_rng(seed)
        stage = Stage(rng, blank(1280, 720, (150, 170, 190)), 150, tilt=20)
        for x in (-2.8, 0, 2.8):
            picture, length = clutter.any_thing(rng, kit)
            stage.lay(picture, Spot(x, -0.8, rng.uniform(0, 360)), THING, length)
            stage.lay(standard_deck(rng, kit).back("2").image, Spot(x, 1.4, rng.uniform(0, 360)), 1)
        assert named(stage.picture, deck) == [], seed


def test_a_region_is_read_in_the_whole_pictures_coordinates():
    design = ordinary()
    picture = laid((design.face("2", 0), -1.5, 0, 0), (design.face("5", 1), 1.5, 0, 0))
    (whole,) = (card for card in CardReader().read(picture).cards if card.rank == "5")
    (part,) = CardReader().read(picture, region=(700, 60, 1400, 660)).cards
    assert (part.rank, part.center) == ("5", pytest.approx(whole.center, abs=10))


@pytest.mark.parametrize("shape", [(1, 1), (9, 4000), (4000, 9), (31, 33), (720, 1280)])
def test_pictures_of_any_shape_hold_no_cards_when_blank(shape):
    assert CardReader().read(np.zeros((*shape, 3), np.uint8)).cards == ()


@pytest.mark.parametrize("rank", ["10", "11", "12"])
@pytest.mark.parametrize("turn", [0, 180])
def test_half_a_number_at_the_pictures_edge_is_not_named(rank, turn):
    for seed in range(4):
        art = printed_deck(np.random.default_rng(seed), portable_kit()).face(rank, 0)
        picture = laid((art, 0, 0, turn))
        for edge in (630, 640, 650):
            assert named(picture[:, :edge], "printed") in ([], [rank]), (seed, edge)


@pytest.mark.parametrize("odd", [0.65, 1.35])
def test_a_number_of_quite_another_size_than_the_cards_around_it_is_not_named(odd):
    deck = printed_deck(np.random.default_rng(3), portable_kit())
    stage = Stage(np.random.default_rng(1), blank(1280, 720, (60, 90, 40)), 190, tilt=0)
    for number, (rank, x, length) in enumerate([("8", -1.2, 1), ("2", 0, odd), ("4", 1.2, 1)], 1):
        stage.lay(deck.face(rank, 0).image, Spot(x, 0, 0), number, length)
    assert named(stage.picture, "printed") == ["4", "8"]
