"""A class, through its server."""

import json
from urllib.parse import urljoin

import numpy as np
import pytest

from referee.cli.main import main
from referee.report import load_records
from referee.store.classroom import class_path, read_class
from referee.watcher.watcher import Watcher
from tests.support.classes import column, running_class, seat
from tests.support.devices import Screen
from tests.support.matches import state_of
from tests.support.streams import wait_for

CLOTH = np.random.default_rng(0).integers(90, 120, (360, 640, 3), np.uint8)


@pytest.fixture
def school():
    with running_class() as school:
        yield school


def test_each_group_s_games_are_filed_under_its_own_names_through_a_rotation(school):
    seat(school, ["Ada", "Ben"], ["Cy", "Di"])
    school.pupils[0].enter("7 8", "2 3")
    school.order("rotate")
    school.pupils[0].enter("9 9", "2 4")  # nobody has moved yet
    assert column(school, "playing") == [["Ada", "Ben"], ["Cy", "Di"]]
    school.order("start")
    assert column(school, "playing") == [["Ada", "Di"], ["Ben", "Cy"]]
    school.pupils[0].enter("6 6", "5 5")
    for station in school.room.stations:
        station.keeper.flush()
    report = school.teacher.answer("reports/class")
    assert {child["name"]: child["games"] for child in report["children"]} == {"Ada": 2, "Ben": 1, "Di": 1}
    wait_for(lambda: school.board()["total"] == 6)


def test_absent_pupils_are_left_out_until_they_are_back(school):
    school.order("roster", text="Ada, Ben, Cy, Di, Ed")
    school.order("place", name="Cy", at="absent")
    for order in ("shuffle", "rotate", "start"):
        school.order(order)
    assert sorted(name for group in column(school, "playing") for name in group) == ["Ada", "Ben", "Di", "Ed"]
    school.order("place", name="Cy", at=2)
    assert "Cy" in column(school, "group")[1] and school.board()["absent"] == []


def test_no_table_starts_if_one_group_does_not_fit_its_game(school):
    school.order("roster", text="Ada, Ben, Cy")
    for name, table in (("Ada", 1), ("Ben", 1), ("Cy", 2)):
        school.order("place", name=name, at=table)
    assert b"Table 2 has 1, and its game needs 2" in school.teacher.post("class/order", do="start").body
    assert column(school, "playing") == [[], []]
    school.order("settings", settings={"game": "solo"}, table=2)
    school.order("start")
    assert column(school, "playing") == [["Ada", "Ben"], ["Cy"]]


def test_the_teacher_holds_and_ends_every_table_and_no_table_lets_itself_go(school):
    school.pupils[0].enter("7 8", "2 3")
    school.order("hold", held=True)
    school.pupils[0].answer("command", do="resume")
    assert [table.state.held for table in school.tables] == [True, True]
    assert (
        school.pupils[0].post("command", do="enter", hands={"left": ["2", "2"], "right": ["3", "3"]}).status
        == 403
    )
    school.order("end")
    assert school.pupils[0].post("command", do="play_on").status == 403
    assert column(school, "phase") == ["over", "ready"]
    school.order("start")
    assert [table.state.held for table in school.tables] == [False, False]


def test_time_runs_out_at_a_table_with_no_camera(school):
    school.order("settings", settings={"minutes": 0.01})
    school.pupils[1].enter("7 8", "2 3")
    wait_for(lambda: column(school, "phase") == ["ready", "over"])


def test_the_board_shows_who_needs_help_and_nobody_s_answers():
    with running_class(answers="type") as school:
        seat(school, ["Ada", "Ben"], ["Cy", "Di"])
        before = school.board()
        school.pupils[0].enter("7 8", "2 3")
        school.pupils[0].answer("command", do="unknown", seat="left")
        school.pupils[1].answer("command", do="call_teacher", wanted=True)
        after = school.board()["tables"]
        changed = [
            {key for key in old if old[key] != new[key]}
            for old, new in zip(before["tables"], after, strict=True)
        ]
        assert changed == [{"turn", "phase"}, {"help"}]
        school.pupils[0].upload(CLOTH)
        wait_for(lambda: column(school, "help") == ["camera", "called"])


@pytest.mark.parametrize(
    ("path", "data"),
    [
        ("/table/2/command", {"do": "hold"}),
        ("/class/board", {}),
        ("/class/order", {"do": "quit"}),
        ("/class/codes", {}),
        ("/reports/class", {}),
        ("reports/class", {}),
        ("reports/child", {"name": "Cy"}),
        ("games/unfinished", {}),
        ("camera/list", {}),
        ("lesson/progress", {}),
        ("command", {"do": "quit"}),
        ("command", {"do": "drill", "kind": "quiz", "seat": "left"}),
        ("levels", {}),
        ("command", {"do": "profile", "name": "overhead"}),
        ("command", {"do": "settings", "settings": {"game": "war"}}),
        ("command", {"do": "new_game", "settings": {"camera": "0"}}),
    ],
)
def test_a_table_s_device_commands_only_its_own_game(school, path, data):
    assert school.pupils[0].post(path, **data).status == 403
    same_path = urljoin(school.pupils[0].root, path)
    assert school.teacher.post(same_path, **data).status in (200, 400, 409)


def test_a_table_s_device_sees_only_its_own_game(school):
    seat(school, ["Ada", "Ben"], ["Cyrus", "Dina"])
    for path in (
        "/table/2/",
        "/table/2/state",
        "/table/2/picture",
        "/download/facts.csv",
        "download/report.pdf",
    ):
        assert school.pupils[0].ask(path).status == 403
    assert b"Join a table" in school.pupils[0].ask("/").body
    assert "Cyrus" not in json.dumps(state_of(school.tables[0]))
    assert Screen(school.urls[0].replace("/1/", "/2/")).ask("").status == 403


def test_a_short_code_joins_its_table_and_wrong_ones_are_slowed(school):
    code = school.teacher.answer("class/codes")["tables"][1]["code"]
    visitor = Screen(f"http://127.0.0.1:{school.server.port}/")
    for _ in range(8):
        assert school.urls[1].endswith(visitor.answer("join", code=f" {code[:3]}-{code[3:]}".lower())["url"])
    assert [visitor.post("join", code="000000").status for _ in range(6)] == [400] * 5 + [429]
    assert visitor.post("join", code=code).status == 429


def test_one_table_s_flood_is_turned_away_and_the_next_is_served(school):
    small = CLOTH[:80, :80]
    wait_for(lambda: school.pupils[0].post("command", do="hold").status == 429)
    wait_for(lambda: school.pupils[0].upload(small, after=1).status == 429)
    school.pupils[1].enter("7 8", "2 3")
    assert school.pupils[1].upload(small).status == 200
    assert school.teacher.post("/table/1/command", do="resume").status == 200


def test_a_fault_at_one_table_keeps_its_game_and_leaves_the_others_alone(school, monkeypatch, caplog):
    look, faults = Watcher.look, [ZeroDivisionError()]

    def fails_once(watcher, t, image):
        if faults and watcher.size == (320, 180):
            raise faults.pop()
        return look(watcher, t, image)

    monkeypatch.setattr(Watcher, "look", fails_once)
    school.pupils[0].enter("7 8", "2 3")
    wait_for(lambda: school.pupils[0].upload(CLOTH[:180, :320]) and school.tables[0].view)
    wait_for(lambda: school.pupils[1].upload(CLOTH) and school.tables[1].view)
    assert [[notice.topic for notice in table.state.notices] for table in school.tables] == [["fault"], []]
    assert column(school, "turn") == [1, 0] and "Table 1 failed" in caplog.text


def test_pupils_who_swapped_their_names_keep_them_at_the_next_start(school):
    seat(school, ["Ada", "Ben"])
    school.pupils[0].answer("command", do="swap", seats=["left", "right"])
    school.pupils[0].enter("7 8", "2 3")
    school.order("start")
    assert column(school, "playing")[0] == ["Ben", "Ada"]


def test_a_game_for_fewer_players_keeps_nobody_s_name_by_chance(school):
    seat(school, ["Ada", "Ben", "Cy"], ["Di", "Ed"])
    school.order("settings", settings={"game": "speed"})
    assert column(school, "playing") == [[], ["Di", "Ed"]]


def test_one_table_can_start_late_and_a_gap_is_filled_by_rotating(school):
    seat(school, ["Ada", "Ben"], ["Cy", "Di"])
    school.pupils[0].enter("7 8", "2 3")
    school.order("roster", text="Ada, Ben, Cy, Ed")
    school.order("rotate")
    assert [*map(len, column(school, "group"))] == [2, 2]
    school.order("start", table=2)
    assert column(school, "turn") == [1, 0] and column(school, "playing")[1] == column(school, "group")[1]


def test_another_class_s_list_inherits_no_seat_or_absence(school):
    seat(school, ["Ada", "Ben"], ["Cy", "Ed"])
    school.order("place", name="Ed", at="absent")
    school.order("roster", text="Ada, Ed, Flo, Gus, Hal")
    assert sum(map(len, column(school, "group"))) == 5


def test_a_rename_reaches_the_list_and_every_table_s_open_game(school):
    seat(school, ["Ada", "Ben"], ["Cy", "Di"])
    school.pupils[1].enter("7 8", "2 3")
    school.teacher.answer("reports/rename", name="Cy", to="Cyrus")
    school.teacher.answer("reports/rename", name="Ben", to="Benno")  # who has not played yet
    assert column(school, "playing") == column(school, "group") == [["Ada", "Benno"], ["Cyrus", "Di"]]
    assert sorted(child.name for child in load_records().children.values()) == ["Cyrus", "Di"]


def test_forget_and_rename_change_the_list_but_not_under_a_running_class(capsys):
    with running_class() as school:
        seat(school, ["Ada", "Ben"], ["Cy", "Di"])
        assert main(["forget", "ada", "--yes"]) == 1 and "A class is running" in capsys.readouterr().err
    assert main(["forget", "ada", "--yes"]) == main(["rename", "Ben", "Benno"]) == 0
    assert "Ada" not in class_path().read_text() and read_class().roster == ["Benno", "Cy", "Di"]
