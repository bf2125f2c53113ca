"""Number cards that are in no game, or cannot be named, through the commands."""

import json

import numpy as np
import pytest

from datasets.art.card_art import CardArt
from datasets.art.kit import portable_kit
from datasets.art.printed_deck import printed_deck
from datasets.films import Film, Mess, Script
from datasets.scenes.lookalikes import numberless_card
from referee.cli.main import main
from referee.io.photos import save_photo
from referee.ranks import PRINTED
from tests.support.films import calls
from tests.support.laid_cards import laid

DECK = printed_deck(np.random.default_rng(3), portable_kit())


def read(capsys, tmp_path, cards: list[CardArt], *options):
    save_photo(tmp_path / "a.png", laid(*((art, 1.5 * i - 2.2, 0, 0) for i, art in enumerate(cards))))
    assert main(["read", str(tmp_path / "a.png"), "--deck", "printed", *options]) == 0
    return capsys.readouterr()


def test_read_lists_numbers_outside_the_game_apart(capsys, tmp_path):
    cards = [DECK.face(rank, 0) for rank in ("0", "3", "13", "10")]
    record = json.loads(read(capsys, tmp_path, cards, "--json").out)
    assert [card["rank"] for card in record["cards"]] == ["3", "10"]
    assert [card["rank"] for card in record["strays"]] == ["0", "13"]
    assert read(capsys, tmp_path, cards).out.endswith("a.png: 3 10 (not in the game: 0, 13)\n")


def test_read_says_that_cards_are_unreadable_and_offers_to_learn_them(capsys, tmp_path):
    cards = [numberless_card(np.random.default_rng(seed), portable_kit()) for seed in range(4)]
    printed = read(capsys, tmp_path, cards, "--json")
    record = json.loads(printed.out)
    found = len(record["unreadable"])
    assert (record["cards"], record["unsure"]) == ([], [])
    assert found in (3, 4)  # the finder overlooks about one numberless card in seven
    assert "referee learn" in printed.err
    assert read(capsys, tmp_path, cards).out.endswith(f"a.png: ({found} unreadable)\n")
    assert read(capsys, tmp_path, [cards[0], DECK.face("3", 0), DECK.face("8", 0)]).err == ""


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="the finder overlooks the fourth card")
def test_every_unreadable_card_in_plain_view_is_listed(capsys, tmp_path):
    cards = [numberless_card(np.random.default_rng(seed), portable_kit()) for seed in range(4)]
    assert read(capsys, tmp_path, cards).out.endswith("a.png: (4 unreadable)\n")


def test_a_thirteen_in_play_is_a_stray_and_is_never_scored(capsys, tmp_path):
    script = Script(seed=1, deck="printed", up_to=11, max_turns=2, mess={Mess.STRAY}, fps=10)
    faces = {rank: [DECK.face("13" if rank == "12" else rank, 0).image] for rank in PRINTED}
    film = Film(script, faces=faces)  # its stray, the 12, bears a 13
    film.write(tmp_path / "stray.avi")
    assert main(["replay", str(tmp_path / "stray.avi"), "--deck", "printed", "--json"]) == 0
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    (problem,) = (event for event in events if event["event"] == "problem")
    assert problem["kind"] == "stray" and "13 is not in this game" in problem["message"]
    assert calls(events) == calls(film.truth["turns"])
