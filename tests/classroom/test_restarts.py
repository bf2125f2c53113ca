"""A class that is stopped, and started again."""

import shutil
import time

import pytest

from referee.cli.main import main
from referee.report import load_records
from referee.store.classroom import class_path, read_class
from tests.support.classes import column, running_class, seat
from tests.support.commands import Running
from tests.support.devices import Screen
from tests.support.shared import FIXTURES
from tests.support.streams import wait_for

FIXTURE = FIXTURES / "class-format-1.json"


def as_shown(board):
    """A resumed game knows how many play it, which nobody is shown."""
    tables = [table | {"settings": table["settings"] | {"players": None}} for table in board["tables"]]
    return board | {"tables": tables}


def test_every_table_comes_back_as_it_was_whatever_its_game_had_come_to():
    with running_class(4, game="solo") as school:
        school.order("settings", settings={"game": "multiplication"})
        seat(school, ["Ada", "Ben"], ["Cy", "Di"], ["Ed", "Flo"], ["Gus", "Hal"])
        for pupils in school.pupils[1:]:
            pupils.enter("7 8", "2 3")
        school.pupils[1].answer("command", do="undo")
        school.pupils[2].answer("command", do="finish")
        before = as_shown(school.board())["tables"]
    with running_class(2, game="solo"):
        pass
    with running_class(None, game="solo") as school:
        assert as_shown(school.board())["tables"] == before
        assert column(school, "phase") == ["ready", "ready", "over", "playing"]


def test_the_file_may_go_while_the_class_runs():
    with running_class() as school:
        seat(school, ["Ada", "Ben"])
        school.order("hold", held=False)  # it waits behind the save that the new games asked for
        class_path().unlink()
        class_path().mkdir()
        school.order("start")
        assert "class.json" in school.board()["unsaved"]
        class_path().rmdir()
        school.order("start")
        assert school.board()["unsaved"] is None and read_class().roster == ["Ada", "Ben"]


def test_after_a_kill_every_table_resumes_and_its_device_is_let_back_in():
    with Running("class", "--tables", 2) as first:
        ready = first.event("ready")
        teacher, pupils = Screen(ready["url"]), [Screen(table["url"]) for table in ready["tables"]]
        teacher.answer("class/order", do="roster", text="Ada, Ben, Cy, Di")
        teacher.answer("class/order", do="start")
        pupils[0].enter("7 8", "2 3")
        pupils[1].enter("2 2", "9 9")
        teacher.answer("class/order", do="hold", held=True)
        first.event("turn", 2)
        before = wait_for(lambda: (board := teacher.answer("class/board"))["total"] == 4 and board)
        assert first.events[0] == ready and [table["table"] for table in ready["tables"]] == [1, 2]
    with Running("class", "--tables", 2) as second:
        assert second.event("ready") == ready
        assert as_shown(teacher.answer("class/board")) == as_shown(before)
        teacher.answer("class/order", do="hold", held=False)
        pupils[1].enter("3 3", "9 8")
        turn = second.event("turn")
        assert (turn["table"], turn["turn"], turn["scores"]) == (2, 2, {"left": 0, "right": 8})
        assert second.interrupt() == 0
        assert sorted(event["table"] for event in second.of_kind("end")) == [1, 2]
    assert len(load_records().children) == 4
    with running_class() as next_lesson:
        assert column(next_lesson, "turn") == [0, 0] and column(next_lesson, "playing") == [[], []]
        assert column(next_lesson, "group") == [table["group"] for table in before["tables"]]


def test_a_lesson_from_long_ago_is_not_given_to_today_s_children(monkeypatch):
    with running_class() as school:
        seat(school, ["Ada", "Ben"])
        school.pupils[0].enter("7 8", "2 3")
    tomorrow = time.time() + 86400
    monkeypatch.setattr("referee.classroom.room.time.time", lambda: tomorrow)
    with running_class() as school:
        assert column(school, "turn") == [0, 0] and column(school, "playing") == [[], []]
        assert len(school.teacher.answer("/table/1/games/unfinished")["games"]) == 1


def test_a_second_class_is_refused_in_one_line(capsys):
    with Running("class", "--tables", 1) as first:
        first.event("ready")
        assert main(["class", "--no-browser"]) == 1
    assert "is running" in capsys.readouterr().err


@pytest.mark.parametrize("arguments", ["--tables 0", "--tables 13", "--tables x", "--players Ada,Ben"])
def test_bad_arguments(arguments, capsys):
    assert main(["class", *arguments.split()]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_format_1_opens_whole():
    class_path().parent.mkdir(parents=True)
    shutil.copy(FIXTURE, class_path())
    assert read_class().lesson.hands == {"5f0c2a9e7b1d4e38a6c4d2f19b7e0000": 6}
    assert read_class().absent == ["Cy"]
    with running_class() as school:
        board = school.board()
        assert board["roster"] == ["Ada", "Ben", "Cy", "Zoë"]
        assert column(school, "group") == [["Ada", "Ben"], ["Zoë"]]
        assert [settings["game"] for settings in column(school, "settings")] == ["multiplication", "solo"]
        assert school.teacher.answer("class/codes")["tables"][0]["code"] == "ACD347"
