import argparse
import io
import json
import shlex
from contextlib import closing

import pytest

from referee.cli import play
from referee.cli.main import main
from referee.cli.settings import settings_from
from referee.messages.settings import Settings
from referee.report import child_report, load_records
from referee.score.history import History
from referee.store.journal import Journal
from referee.store.journal_format import journal_folder, read_journal
from referee.store.remembered import Remembered
from tests.support.journals import ScriptedGame, whole_game
from tests.support.pdfs import page_texts


@pytest.fixture
def run(capsys, monkeypatch):
    def run(command: str, typed: str = "") -> tuple[int, str, str]:
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main(shlex.split(command)), *capsys.readouterr()

    return run


@pytest.fixture
def shared_game():
    """The journal of a game that Mary Ann played with Ben."""
    game = ScriptedGame("Mary Ann", "Ben").turn((7, 8), (6, 9)).answer("left", 54).answer("right", 56)
    return game.save(journal_folder())


def test_with_no_games_the_report_says_so(run):
    status, out, _ = run("report")
    assert status == 0 and "Play one" in out


def test_the_report_shows_the_last_game_everybody_and_what_to_do(run, shared_game):
    status, out, err = run("report")
    assert (status, err) == (0, "")
    assert out.index("The last game") < out.index("7 × 8 = 56") < out.index("Everybody, over 1 game")
    assert out.splitlines()[-1].startswith("  referee --game table --table")


def test_a_childs_report_has_the_map_and_a_command_that_works(run, shared_game):
    _, out, _ = run("report mary ann")
    assert "   7  .  .  .  .  .  .  .  X  .  .  .  ." in out
    play.add_arguments(parser := argparse.ArgumentParser())
    settings = settings_from(parser.parse_args(out.splitlines()[-1].split()[1:]))
    assert (settings.game, settings.table, settings.deck) == ("table", 8, "printed")
    assert json.loads(run("report MARY ANN --json")[1]) == child_report(load_records(), "Mary Ann")


def test_out_writes_a_spreadsheet_or_a_pdf(run, shared_game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in ("report --out class.CSV", "report --out class.pdf", "report Ben --out ben.pdf"):
        assert run(command)[:2] == (0, "")
    assert "Mary Ann,7 × 8,56,wrong" in (tmp_path / "class.CSV").read_text("utf-8-sig")
    assert "Mary Ann" in page_texts((tmp_path / "class.pdf").read_bytes())[0]
    assert "Mary Ann" not in " ".join(page_texts((tmp_path / "ben.pdf").read_bytes()))


def test_the_pages_to_send_home_and_every_answer_are_written(run, shared_game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in ("report --send-home --out home.pdf", "report Ben --each-answer --out answers.csv"):
        assert run(command)[:2] == (0, "")
    assert [page[:3] for page in page_texts((tmp_path / "home.pdf").read_bytes())] == ["Ben", "Mar"]
    _, row = (tmp_path / "answers.csv").read_text("utf-8-sig").splitlines()
    assert row.startswith("Ben,") and "6 × 9,54,1,56,no" in row


def test_data_reads_another_folder_and_names_what_it_skips(run, shared_game, tmp_path):
    whole_game(1, "Mo", "Li").save(tmp_path / "laptop")
    (tmp_path / "notes.jsonl").write_text("shopping\n")
    status, out, err = run(f"report --data {shlex.quote(str(tmp_path))}")
    assert status == 0 and "Mo" in out and "Mary" not in out
    assert "notes.jsonl" in err and len(err.splitlines()) == 1


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("report Bea", 1, "Try Ben or Mary Ann"),
        ("report --out facts.xlsx", 2, ".csv or .pdf"),
        ("report --send-home", 2, "ends in .pdf"),
        ("report --each-answer --out a.pdf", 2, "ends in .csv"),
        ("report --out file/facts.csv", 1, "Cannot write"),
        ("report --data nowhere", 1, "no folder"),
        ("forget Bea --yes", 1, "Nothing is saved"),
        ("forget ' ' --yes", 2, "NAME"),
    ],
)
def test_bad_input_gets_one_line(run, shared_game, tmp_path, monkeypatch, command, status, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    result, out, err = run(command)
    assert (result, out, len(err.splitlines())) == (status, "", 1)
    assert words in err


@pytest.mark.parametrize(("typed", "status"), [("n\n", 0), ("\n", 0), ("", 2)])
def test_forget_does_nothing_without_a_yes(run, shared_game, typed, status):
    before = shared_game.read_bytes()
    assert run("forget Mary Ann", typed)[0] == status
    assert shared_game.read_bytes() == before


def test_forget_leaves_no_trace_of_the_name_and_spares_everybody_else(run, shared_game, referee_home):
    alone = ScriptedGame("MARY ANN", game="solo").turn((2, 2)).save(journal_folder())
    ScriptedGame("mary  ann", "Ben").turn((3, 3), (4, 4)).do("names", names=["Mo", "Ben"]).save(
        journal_folder()
    )
    Remembered(pytest.fail).keep({"names": ["Mary Ann", "Ben"]}, Settings(names=("Mary Ann", "Ben")))
    others = [child_report(load_records(), name) for name in ("Ben", "Mo")]

    status, _, err = run("forget mary ann", "y\n")

    assert status == 0 and "3 saved games and the list of names" in err
    assert not any(b"mary" in path.read_bytes().lower() for path in referee_home.rglob("*.*"))
    assert not alone.exists() and History.of(read_journal(shared_game).log.actions).names == {"right": "Ben"}
    assert [child_report(load_records(), name) for name in ("Ben", "Mo")] == others
    assert Remembered(pytest.fail).choices.names == ["Ben"]


def test_rename_asks_before_it_merges_two_children(run, shared_game):
    ScriptedGame("Maryann", "Ben").turn((3, 3), (4, 4)).save(journal_folder())
    assert run("rename Maryann Benjamin")[0] == run("rename benjamin Mary", "n\n")[0] == 0
    assert run("rename Ben Mary")[0] == 2  # they played each other
    ScriptedGame("Mo", "Ben").turn((3, 3), (4, 4)).save(journal_folder())
    assert "one child?" in run("rename Mo Mary", "n\n")[2]
    assert child_report(load_records(), "Mary")["games"] == 1
    assert "Mo is now Mary in 1 saved game." in run("rename Mo Mary", "y\n")[2]
    assert child_report(load_records(), "Mary")["games"] == 2


def test_forget_names_a_damaged_journal_and_leaves_it(run, shared_game):
    damaged = shared_game.with_name("damaged.jsonl")
    damaged.write_bytes(content := shared_game.read_bytes()[1:])
    status, _, err = run("forget Ben --yes")
    assert status == 0 and "damaged.jsonl" in err and "may hold the name" in err
    assert damaged.read_bytes() == content


def test_forget_waits_for_a_game_in_play(run, shared_game):
    before = shared_game.read_bytes()
    with closing(Journal(pytest.fail)) as journal:
        assert journal.latest()
        status, _, err = run("forget Ben --yes")
    assert status == 1 and "running referee" in err
    assert shared_game.read_bytes() == before
