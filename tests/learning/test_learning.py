"""Lessons on generated decks, through the shipped finder."""

import json
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest

from datasets.art.card_art import Deck
from datasets.art.kit import portable_kit
from datasets.art.odd_decks import ODD_DECKS
from datasets.art.paint import stamp
from datasets.scenes.hands import draw_hand
from datasets.trials.learning import in_play, tally, teach
from referee.errors import RefereeError, UsageError
from referee.learning import Lesson, deck_names, open_deck
from referee.ranks import PRINTED
from referee.text import ENGLISH
from tests.support.odd_cards import flower_deck, on_cloth, one_set
from tests.support.shared import FIXTURES

FIXTURE = FIXTURES / "deck-format-1.json"


def ranks_read(name, image, mirrored=None):
    cards = open_deck(name)[1].read(image, None, mirrored).cards
    return [card.rank for card in sorted(cards, key=lambda card: card.center) if not card.face_down]


def learned(name, image, ranks=PRINTED):
    lesson = Lesson(name, "printed", ranks)
    lesson.accept(lesson.look(image))
    return ENGLISH.say(lesson.finish())


def faces(*ranks):
    return [flower_deck().face(rank, 0).image for rank in ranks]


@pytest.mark.parametrize("name", ODD_DECKS)
def test_one_lay_out_teaches_a_deck_that_the_shipped_reader_fails_on(name):
    rng, kit, (kind, make) = np.random.default_rng(0), portable_kit(), ODD_DECKS[name]
    deck, lesson = make(rng, kit), Lesson(name, kind)
    deck = Deck(lambda rank, suit, whole=deck: whole.face(rank, suit % 2), deck.back)  # half, to be quick
    teach(lesson, rng, kit, deck, sets=2)
    lesson.finish()
    scenes = [in_play(rng, kit, deck, lesson.ranks) for _ in range(10)]
    after = tally(open_deck(name)[1], scenes)
    assert tally(open_deck(kind)[1], scenes).recall < 0.8
    assert after.recall >= 0.85 and after.wrong == 0, after


@pytest.mark.parametrize("view", [np.rot90, np.fliplr])
def test_the_camera_may_see_the_lesson_from_any_side_or_mirrored(view):
    result = learned("flowers", np.ascontiguousarray(view(one_set(flower_deck()))))
    assert "confused no ranks" in result and "1 of 4 sets" in result
    assert ranks_read("flowers", on_cloth(faces("2", "7", "8", "12")), mirrored=False) == [
        "2",
        "7",
        "8",
        "12",
    ]


def test_a_mirrored_camera_is_noticed_in_play(stored):
    image = cv2.flip(on_cloth(faces("3", "5", "4")), 1)
    assert ranks_read("flowers", image) == ["4", "5", "3"]
    assert open_deck("flowers")[1].read(image).mirror_evidence > 0


def test_two_ranks_with_one_face_are_owned_up_to_and_never_named():
    deck = flower_deck()
    twins = Deck(lambda rank, suit: deck.face("6" if rank == "9" else rank, suit), deck.back)
    result = learned("twins", one_set(twins))
    assert "confuses 6 with 9, and will ask" in result
    assert ranks_read("twins", on_cloth(faces("6", "5"))) == [None, "5"]


def test_a_card_that_was_never_shown_is_not_taken_for_its_lookalike(stored):
    assert ranks_read("flowers", on_cloth(faces("5", "6", "7"))) == ["5", None, None]


@pytest.mark.parametrize("seed", range(6))
def test_fingers_over_the_telling_flower_do_not_make_a_5_a_4(stored, seed):
    four, five = on_cloth(faces("4")), on_cloth(faces("5"))
    y, x = np.argwhere((four != five).any(axis=2)).mean(axis=0)
    hand = draw_hand(np.random.default_rng(seed))
    tips = np.argwhere(hand[..., 3])[0][0]
    stamp(five, hand[..., 3], x, y - 40 - tips + len(hand) / 2, np.ascontiguousarray(hand[..., :3]))
    assert set(ranks_read("flowers", five, mirrored=False)) <= {None, "5"}


@pytest.mark.parametrize(
    ("ranks", "says"), [(PRINTED[:9], "10 cards can be seen"), (PRINTED * 2, "Take the others")]
)
def test_a_wrong_count_is_explained_and_cannot_be_accepted(ranks, says):
    lesson = Lesson("flowers", "printed")
    laid = lesson.look(one_set(flower_deck(), ranks[:14]))
    assert says in ENGLISH.say(laid.problem)
    with pytest.raises(RefereeError):
        lesson.accept(laid)
    with pytest.raises(RefereeError, match="nothing was learned"):
        lesson.finish()
    assert deck_names() == []


def test_a_set_laid_in_another_order_than_before_draws_a_warning():
    lesson = Lesson("flowers", "printed")
    lesson.accept(lesson.look(one_set(flower_deck())))
    assert lesson.look(one_set(flower_deck())).warning is None
    assert "taken for 1 looks like the 2" in ENGLISH.say(
        lesson.look(one_set(flower_deck(), ("2", "1", *PRINTED[2:]))).warning
    )


def test_a_shadow_across_the_lay_out_draws_a_warning():
    image = one_set(flower_deck())
    image[:, :600] //= 2
    assert "shadow" in ENGLISH.say(Lesson("flowers", "printed").look(image).warning)


@pytest.fixture
def stored(referee_home):
    folder = referee_home / "data" / "decks"
    folder.mkdir(parents=True)
    return Path(shutil.copy(FIXTURE, folder / "flowers.json"))


def test_a_deck_of_format_1_opens_and_reads(stored):
    assert deck_names() == ["Flowers"]
    assert ranks_read("FLOWERS", on_cloth(faces("3", "4", "2"))) == ["3", "4", "2"]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"version": 2}, "version"),
        ({"kind": ["printed"]}, "kind"),
        ({"cards": []}, "cards"),
        ({"cards": [{"rank": "K"}]}, "cards[0].rank"),
        ({"cards": [{"rank": "1", "picture": "bm90IGEgcGljdHVyZQ=="}]}, "cards[0].picture"),
        ({"cards": [{"rank": "1", "picture": "é"}]}, "cards[0].picture"),
    ],
)
def test_a_bad_field_is_named_and_the_file_is_left_alone(stored, change, field):
    stored.write_text(text := json.dumps(json.loads(stored.read_text()) | change))
    for use in (open_deck, Lesson):
        with pytest.raises(RefereeError) as error:
            use("flowers")
        assert str(stored) in str(error.value) and f'"{field}"' in str(error.value)
    assert stored.read_text() == text


@pytest.mark.parametrize("name", ["", "  ", "Printed", "standard", "two\nlines"])
def test_a_name_that_will_not_do_is_refused_before_any_card_is_laid(name):
    with pytest.raises(UsageError):
        Lesson(name)


def test_a_name_cannot_lead_outside_the_folder(referee_home):
    learned("../../up", one_set(flower_deck(), PRINTED[:3]), PRINTED[:3])
    assert [path.parent for path in referee_home.rglob("*.json")] == [referee_home / "data" / "decks"]
    assert deck_names() == ["../../up"]
