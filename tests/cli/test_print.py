import json
from collections import Counter

import cv2
import pytest

from datasets.films import Mess, Script
from referee.cli.main import main
from tests.support.films import calls
from tests.support.pdfs import page_pictures, page_texts
from tests.support.printed_deck import film_with_our_cards

NUMBERS = [str(number) for number in range(1, 13)]


def printed(folder, *arguments: str) -> bytes:
    assert main(["print", *arguments, "--out", str(folder / "sheet.pdf")]) == 0
    return (folder / "sheet.pdf").read_bytes()


def json_lines(capsys, *arguments: str) -> list[dict]:
    assert main([*arguments, "--deck", "printed", "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def read_pages(folder, capsys, pages) -> list[dict]:
    paths = [str(folder / f"page-{number}.png") for number in range(len(pages))]
    for path, page in zip(paths, pages, strict=True):
        cv2.imwrite(path, page)
    return json_lines(capsys, "read", *paths)


@pytest.mark.parametrize("dpi", [72, 150])
@pytest.mark.parametrize("upside_down", [False, True])
def test_the_printed_pages_are_read_as_48_cards(tmp_path, capsys, dpi, upside_down):
    pages = page_pictures(printed(tmp_path, "cards"), dpi)
    results = read_pages(tmp_path, capsys, [page[::-1, ::-1] if upside_down else page for page in pages])
    assert Counter(card["rank"] for result in results for card in result["cards"]) == dict.fromkeys(
        NUMBERS, 4
    )
    for result in results:  # counting alone would not notice every 6 changing places with a 9
        in_rows = sorted(result["cards"], key=lambda card: 10 * card["center"][1] + 4 * card["center"][0])
        assert [card["rank"] for card in in_rows] == NUMBERS[:: -1 if upside_down else 1]


def test_the_backs_are_not_read_as_cards(tmp_path, capsys):
    back = page_pictures(printed(tmp_path, "cards", "--backs"), 100)[1]
    assert read_pages(tmp_path, capsys, [back])[0]["cards"] == []


def test_the_cut_out_cards_play_a_whole_filmed_game(tmp_path, capsys):
    script = Script(seed=7, deck="printed", mess={Mess.WAR}, pace=2, linger=1.2, size=(960, 540), fps=10)
    film = film_with_our_cards(script)
    film.write(tmp_path / "game.avi")

    *turns, end = json_lines(capsys, "replay", str(tmp_path / "game.avi"))

    assert [turn["event"] for turn in turns] == ["turn"] * 12
    assert calls(turns) == calls(film.truth["turns"])
    assert (end["scores"], end["finished"]) == (film.truth["scores"], True)


def test_options_reach_the_sheets(tmp_path):
    assert len(page_texts(printed(tmp_path, "cards", "--up-to", "5", "--backs", "--paper", "A4"))) == 4
    (rules,) = page_texts(printed(tmp_path, "rules", "--game", "table", "--table", "7", "--players", "4"))
    assert "multiplies it by 7" in rules and "12 cards each" in rules
    assert "144" in page_texts(printed(tmp_path, "chart", "--paper", "letter"))[0]


def test_the_file_has_a_name_of_its_own_by_default(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["print", "cards"]) == 0
    assert (tmp_path / "referee-cards.pdf").read_bytes().startswith(b"%PDF")
    assert "referee --deck printed" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("cards --up-to 13", 2),
        ("chart --backs", 2),
        ("chart --paper a3", 2),
        ("rules --game table", 2),
        ("chart --out file/chart.pdf", 1),
        ("chart --out .", 1),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(tmp_path, monkeypatch, capsys, arguments, status):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    assert main(["print", *arguments.split()]) == status
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
