import io
import json

import cv2
import pytest

from datasets.films import Film, Script
from referee.cli.main import main
from referee.learning import deck_names
from referee.ranks import PRINTED
from tests.support.odd_cards import flower_deck, one_set
from tests.support.streams import MjpegServer, as_jpeg

LEARN = ["learn", "flowers", "--deck", "printed", "--no-browser"]


@pytest.fixture
def photo(tmp_path):
    cv2.imwrite(str(tmp_path / "set.jpg"), one_set(flower_deck()))
    return str(tmp_path / "set.jpg")


@pytest.fixture
def typed(monkeypatch):
    return lambda *lines: monkeypatch.setattr(
        "sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines))
    )


def learn(*arguments):
    return main([*LEARN[:2], *arguments, *LEARN[2:]])


def test_a_deck_learned_from_a_photo_referees_a_war(photo, typed, tmp_path, capsys):
    typed("y")
    assert learn(photo) == 0
    assert "referee --deck flowers" in capsys.readouterr().out
    deck, hands = flower_deck(), [[("3", "8"), ("4", "6")], [("7", "8"), ("2", "12")]]
    faces = {rank: [deck.face(rank, 0).image] for rank in PRINTED}
    film = Film(Script(deck="printed", hands=hands, fps=10), faces=faces, back=deck.back("1").image)
    assert main(["replay", str(film.write(tmp_path / "game.avi")), "--deck", "flowers", "--json"]) == 0
    *turns, end = map(json.loads, capsys.readouterr().out.splitlines())
    assert [turn["products"] for turn in turns] == [turn["products"] for turn in film.truth["turns"]]
    assert end["scores"] == {"left": 8, "right": 0}


def test_a_set_is_learned_live_after_one_is_turned_down(typed, capsys):
    typed("", "n", "", "y", "done")
    with MjpegServer([as_jpeg(one_set(flower_deck()))]) as camera:
        assert learn("--camera", camera.url) == 0
    assert "Learned 12 cards" in capsys.readouterr().out


@pytest.mark.parametrize(("answers", "says"), [((), "--yes"), (("n",), "nothing was learned")])
def test_nothing_is_saved_without_a_yes(photo, typed, capsys, answers, says):
    typed(*answers)
    assert learn(photo) == 1
    assert says in capsys.readouterr().err and deck_names() == []


def test_a_deck_is_not_replaced_unasked(photo, typed, referee_home):
    assert learn(photo, "--yes") == 0
    before = (path := referee_home / "data" / "decks" / "flowers.json").read_bytes()
    typed("n")
    assert learn(photo, photo) == 0
    assert path.read_bytes() == before


def test_a_photo_with_too_many_cards_is_named(photo, capsys):
    assert learn(photo, "--up-to", "5", "--yes") == 1
    assert "set.jpg: 13 cards can be seen, and a set has 5" in capsys.readouterr().err
