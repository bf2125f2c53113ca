import json
import shutil

import pytest

from referee.errors import RefereeError
from referee.report import child_report, class_report, game_report, load_records
from referee.report.text import child_lines
from referee.text import ENGLISH
from tests.support.journals import ScriptedGame, whole_game


def sums(facts):
    return [fact["sum"] for fact in facts]


def report_on(folder, name, *games):
    for day, game in enumerate(games):
        game.save(folder, day)
    return child_report(load_records(folder), name)


def level(report, a, b):
    assert report["grid"][a - 1][b - 1] == report["grid"][b - 1][a - 1]
    return report["grid"][a - 1][b - 1]


def answered(*answers):
    """A game in which Zoë gives each answer to 7 × 8."""
    game = ScriptedGame("Zoë", "Ben")
    for given in answers:
        game.turn((7, 8), (1, 1)).answer("left", given)
    return game


@pytest.fixture
def mixed_game():
    game = ScriptedGame("Zoë", "Ben")
    game.turn((8, 7), (9, 9)).answer("left", 54).answer("left", 56).answer("right", 81)
    game.turn((6, 7), (2, 2)).answer("left", 42, seconds=9)
    game.turn((4, 8), (1, 2)).mark("hint", seat="left").answer("left", 32)
    game.turn((2, 3), (5, 5)).answer("left", 6)
    game.turn((12, 12), (3, 3)).mark("caught", slipped="left", catcher="right")
    game.turn((11, 12), (3, 4)).mark("unknown", seat="left")
    return game.turn((1, 3), (4, 4)).turn((3, 4), (4, 4)).turn((1, 9), (4, 4)).turn((2, 4), (4, 4))


def test_after_a_game_mistakes_and_bad_luck_are_kept_apart(mixed_game):
    zoe, ben = game_report(mixed_game.history)["players"]
    assert [(fact["sum"], fact["why"]) for fact in zoe["practise"]] == [
        ("7 × 8", "wrong once"),
        ("11 × 12", "didn't know it once"),
        ("12 × 12", "wrong once"),
        ("4 × 8", "slow once, needed a hint once"),
        ("6 × 7", "slow once"),
    ]
    assert sums(zoe["unlucky"]) == ["3 × 4"]
    assert zoe["note"] == "Right first time: 3 of the 6 checked."
    assert ben["practise"] == []


def test_the_heat_map_shows_each_level(tmp_path, mixed_game):
    report = report_on(tmp_path, "Zoë", mixed_game)
    found = [level(report, *fact) for fact in [(2, 3), (6, 7), (7, 8), (1, 3), (5, 5)]]
    assert found == ["fluent", "slow", "wrong", "met", "not met"]
    assert report["counts"] == {"mastered": 0, "fluent": 1, "slow": 2, "wrong": 3, "met": 4, "not met": 68}
    assert json.loads(json.dumps(report)) == report


def test_without_answers_winning_and_losing_say_nothing_of_knowing(tmp_path):
    game = ScriptedGame("Zoë", "Ben").turn((4, 3), (7, 8)).turn((3, 4), (8, 7))
    loser, winner = report_on(tmp_path, "Zoë", game), report_on(tmp_path, "Ben")
    assert level(loser, 3, 4) == level(winner, 7, 8) == "met"
    assert loser["practise"] == [] and sums(loser["unlucky"]) == ["3 × 4"]
    assert "not which are known" in loser["note"]
    assert not game_report(game.history)["players"][0]["checked"]


def test_a_hint_alone_asks_for_practice_but_is_not_a_wrong_answer(tmp_path):
    report = report_on(
        tmp_path, "Zoë", ScriptedGame("Zoë", "Ben").turn((7, 8), (1, 1)).mark("hint", seat="left")
    )
    assert level(report, 7, 8) == "met" and sums(report["practise"]) == ["7 × 8"]


def test_undone_turns_and_answers_do_not_count(tmp_path):
    game = ScriptedGame("Zoë", "Ben").turn((6, 6), (1, 1)).do("undo")
    report = report_on(tmp_path, "Zoë", game.turn((7, 8), (1, 1)).answer("left", 65).do("undo"))
    assert (level(report, 6, 6), level(report, 7, 8)) == ("not met", "met")


def test_a_misread_card_is_not_held_against_the_child(tmp_path):
    game = ScriptedGame("Zoë", "Ben").turn((7, 6), (1, 1)).answer("left", 63)
    report = report_on(tmp_path, "Zoë", game.mark("change", hands={"left": ["7", "9"], "right": ["1", "1"]}))
    assert (level(report, 7, 6), level(report, 7, 9)) == ("not met", "fluent")


@pytest.mark.parametrize(
    ("answers", "expected", "listed"),
    [((56, 54), "wrong", True), ((54, 56), "fluent", True), ((54, 56, 56), "mastered", False)],
)
def test_a_fact_leaves_the_list_after_two_good_answers(tmp_path, answers, expected, listed):
    report = report_on(tmp_path, "Zoë", *map(answered, answers))
    assert (level(report, 7, 8), bool(report["practise"])) == (expected, listed)


def test_weeks_show_the_change(tmp_path):
    for day, given in ((20, 56), (0, 54), (6, 54)):
        answered(given).save(tmp_path, day)
    weeks = report_on(tmp_path, "Zoë")["weeks"]
    assert [(week["week"], week["counts"]["wrong"], week["counts"]["fluent"]) for week in weeks] == [
        ("2026-03-02", 1, 0),
        ("2026-03-16", 0, 1),
    ]


def test_tomorrows_table_is_the_one_with_most_trouble(tmp_path):
    game = (
        answered(54)
        .turn((6, 7), (1, 1))
        .answer("left", 40)
        .turn((3, 4), (1, 1))
        .answer("left", 12, seconds=8)
    )
    settings = report_on(tmp_path, "Zoë", game)["next"]["settings"]
    assert settings == {"game": "table", "table": 7, "answers": "aloud", "up_to": None}


def test_a_childs_command_is_for_their_last_deck_and_lets_them_go_on_typing(tmp_path):
    others = ScriptedGame("Mo", "Li", deck="standard", answers="type").turn((7, 8), (2, 2))
    *_, zoes = child_lines(report_on(tmp_path, "Zoë", answered(54), others), ENGLISH)
    *_, mos = child_lines(report_on(tmp_path, "Mo"), ENGLISH)
    assert zoes == "  referee --game table --table 8 --answers aloud --deck printed"
    assert mos.endswith("--answers type")


def test_a_beginner_is_not_sent_to_the_big_tables(tmp_path):
    game = ScriptedGame("Zoë", "Ben", up_to=5).turn((5, 2), (1, 1)).turn((5, 4), (1, 1))
    advice = report_on(tmp_path, "Zoë", game)["next"]["settings"]
    assert (advice["table"], advice["up_to"]) == (3, 5)


def test_each_game_gives_the_facts_that_were_really_asked(tmp_path):
    report = report_on(
        tmp_path,
        "Zoë",
        ScriptedGame("Zoë", "Ben", game="table", table=9).turn([4], [2]),
        ScriptedGame("Zoë", "Ben", game="speed").turn([6], [7]).answer("right", 42),
        ScriptedGame("Zoë", "Ben", game="three-cards").turn((5, 3, 2), (1, 1, 1)).answer("left", 31),
        ScriptedGame("Zoë", "Ben", game="war").turn([12], [11]),
    )
    assert report["games"] == 3
    assert (level(report, 4, 9), level(report, 6, 7), report["counts"]["not met"]) == ("met", "met", 76)
    assert sums(report["practise"]) == ["2 × 3 × 5"]


def test_case_and_extra_spaces_do_not_make_another_child(tmp_path):
    for day, name in enumerate(["mary ann", "Mary  Ann", " MARY ANN", "Zoe\u0308", "ZOË", "Zoe"]):
        ScriptedGame(name, "").turn((2, 3), (4, 5)).save(tmp_path, day)
    children = class_report(load_records(tmp_path))["children"]
    assert [(child["name"], child["games"]) for child in children] == [
        ("Mary Ann", 3),
        ("Zoe", 1),
        ("Zoë", 2),
    ]


def test_unnamed_seats_are_not_pooled(tmp_path):
    ScriptedGame().turn((7, 8), (1, 1)).answer("left", 54).save(tmp_path, day=0)
    ScriptedGame().turn((6, 9), (1, 1)).answer("left", 56).save(tmp_path, day=1)
    records = load_records(tmp_path)
    report = class_report(records)
    assert report["children"] == []
    assert sums(report["last_game"]["players"][0]["practise"]) == ["6 × 9"]
    with pytest.raises(RefereeError, match="Name the players"):
        child_report(records, "Left")


def test_journals_copied_together_count_each_game_once(tmp_path):
    game = answered(54)
    game.save(tmp_path / "a copy from before the end")
    game.turn((6, 6), (1, 1)).save(tmp_path / "laptop 1")
    game.save(tmp_path / "laptop 1 again").rename(tmp_path / "renamed (1).jsonl")
    whole_game(1, "Mo", "zoë").save(tmp_path / "laptop 2" / "journals")
    (tmp_path / "._renamed (1).jsonl").write_bytes(b"\0\5\26\7")
    records = load_records(tmp_path)
    assert [(child.name, child.games) for child in records.children.values()] == [
        ("Ben", 1),
        ("Mo", 1),
        ("Zoë", 2),
    ]
    assert records.skipped == [] and records.child("Ben").tally(1, 1).met == 2

    once = class_report(records)
    shutil.copytree(tmp_path / "laptop 2", tmp_path / "backup")
    assert class_report(load_records(tmp_path)) == once
