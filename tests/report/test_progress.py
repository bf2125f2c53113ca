"""Mastery, and progress that only learning can make."""

import random
import time

import pytest

from referee.messages.pupils import Level
from referee.practice.tally import FACTS
from referee.report import child_report, class_report, game_report, load_records
from referee.store.journal_format import journal_folder
from referee.store.levels import levels_path, save_level
from tests.report.practising import drill, game, save, table_of
from tests.support.journals import ScriptedGame
from tests.support.matches import new_table

FLUENT, SLOW, WRONG = (7, 8, 2), (7, 8, 9), (7, 8, None)


def report_after(*journals):
    save(journal_folder(), *journals)
    return child_report(load_records(), "Zoë")


def figures(report):
    return tuple(report["progress"][key] for key in ("compared", "then", "now", "learnt"))


@pytest.mark.parametrize(
    ("answers", "standing"),
    [
        ([FLUENT], "fluent"),
        ([FLUENT, FLUENT], "mastered"),
        ([FLUENT, FLUENT, WRONG], "mastered"),
        ([FLUENT, FLUENT, WRONG, SLOW], "slow"),
        ([FLUENT, WRONG, WRONG, FLUENT], "fluent"),
    ],
)
def test_a_fact_is_mastered_when_two_of_its_last_three_answers_were_fluent(answers, standing):
    report = report_after(game("Zoë", answers))
    assert report["grid"][6][7] == standing and report["counts"][standing] == 1


def test_a_drill_counts_toward_knowing_but_is_no_game():
    report = report_after(game("Zoë", [WRONG]), *(drill("Zoë", k, [FLUENT]) for k in ("rematch", "warm_up")))
    assert (report["games"], report["grid"][6][7]) == (1, "mastered")
    whole = class_report(load_records())
    assert whole["games"] == 1 and len(whole["last_game"]["players"]) == 2


def test_a_child_who_has_only_taken_the_quiz_has_a_report():
    report = report_after(drill("Zoë", "quiz", [WRONG]))
    assert report["games"] == 0 and "too soon" in report["progress"]["text"]
    assert class_report(load_records())["next"]["settings"]["table"] == 8


def test_without_a_quiz_the_baseline_is_each_first_checked_answer():
    unchecked = ScriptedGame("Zoë", "Ben").turn((7, 8), (1, 1))
    report = report_after(unchecked, game("Zoë", [WRONG, (6, 6, 2)]), game("Zoë", [FLUENT, (6, 6, 2)] * 2))
    assert figures(report) == (2, 1, 2, 1) and "No quiz was taken" in report["progress"]["note"]
    assert report["sentence"] == (
        "Zoë has mastered 2 of the 78 multiplication facts. "
        "One fact has been learnt since it was first asked: 7 × 8."
    )


def test_the_first_quiz_is_the_baseline():
    before = game("Zoë", [(6, 9, None), (6, 9, 2), (6, 9, 2), FLUENT])
    after = game("Zoë", [FLUENT, FLUENT, (6, 9, 2), (4, 7, None), (4, 7, 2), (4, 7, 2)])
    report = report_after(before, drill("Zoë", "quiz", [WRONG]), after, drill("Zoë", "quiz", [FLUENT]))
    assert report["progress"]["title"] == "Progress since the quiz of 3 March 2026"
    assert figures(report) == (3, 1, 3, 2) and "including 7 × 8 and 4 × 7" in report["sentence"]


def test_a_quiz_comes_before_the_game_whose_first_cards_end_it():
    for name in "ABCDEF":
        table = new_table(saving=True, answers="type", names=[name, ""])
        table.command({"do": "drill", "kind": "quiz", "seat": "left"})
        table.command({"do": "answer", "value": 1})
        time.sleep(0.005)  # journals are stamped to the millisecond
        table.command({"do": "enter", "hands": {"left": ["7", "8"], "right": ["2", "3"]}})
        table.keeper.close()
        assert [seat.drill for seat in load_records().child(name).seats] == ["quiz", None]


@pytest.mark.parametrize("quiz", [[], [FLUENT]])
def test_a_child_who_knew_everything_learns_nothing_from_being_dealt_more(quiz):
    games = [game("Zoë", table_of(table)) for table in (3, 3, 7, 7, 9, 9)]
    report = report_after(drill("Zoë", "quiz", quiz), *games)
    assert report["counts"]["mastered"] == 24 and figures(report) == (24, 24, 24, 0)
    assert "learnt" not in report["sentence"] and "from the start" in report["progress"]["text"]


@pytest.mark.parametrize(("seconds", "learnt"), [(9, 1), (15, 0)])
def test_being_given_more_time_is_not_learning(seconds, learnt):
    quiz = drill("Zoë", "quiz", [(7, 8, 15)])
    report = report_after(quiz, game("Zoë", [(7, 8, seconds)] * 2, allowed=seconds + 1))
    assert report["counts"]["mastered"] == 1 and report["progress"]["learnt"] == learnt


def test_slips_at_random_are_not_taken_for_learning(tmp_path):
    """One answer in five is wrong, first and last. Some 14 facts each go from wrong to mastered by luck."""
    chance, names = random.Random(1), [f"Child {n}" for n in range(20)]
    for name in names:
        answers = [(*fact, 2 if chance.random() < 0.8 else None) for fact in FACTS * 4]
        drill(name, "warm_up", answers).save(tmp_path)
    records = load_records(tmp_path)
    assert sum(child_report(records, name)["progress"]["learnt"] for name in names) < 3 * len(names)


def test_addition_stays_apart_from_the_times_tables():
    adding = game("Zoë", [FLUENT, FLUENT, (5, 9, None)], game="addition")
    (missed,) = game_report(adding.history)["players"][0]["practise"]
    assert (missed["sum"], missed["product"]) == ("5 + 9", 14)
    report = report_after(game("Zoë", [WRONG]), adding, drill("Zoë", "rematch", [(5, 9, None)], "plus"))
    assert (report["games"], report["counts"]["not met"], figures(report)) == (1, 77, (0, 0, 0, 0))
    assert [fact["sum"] for fact in report["practise"]] == ["7 × 8"]
    assert report["addition"].endswith("1 game. 1 addition fact is mastered. To practise: 5 + 9.")


def test_a_child_who_only_adds_has_a_report_of_their_own():
    report = report_after(game("Zoë", [*table_of(7), (5, 9, None)], game="addition"))
    assert "5 + 9" in report["sentence"] and "×" not in str(report)
    assert report["next"]["settings"]["game"] == "addition"
    whole = class_report(load_records())
    assert whole["practise"] == [] and whole["children"][1]["counts"]["not met"] == 78


def test_the_coachs_pick_is_part_of_the_fact():
    coached, hands = ScriptedGame("Zoë", "Ben", game="coach"), {"left": ["7"], "right": ["9"]}
    coached.do("turn", turn=1, hands=hands, by="camera", asks=None, picks={"left": 8, "right": 2})
    assert report_after(coached.answer("left", 56))["grid"][6][7] == "fluent"


def test_tomorrows_table_is_one_of_the_childs_own():
    save_level("zoë", Level(tables=(1, 2, 3, 5, 10)))
    report = report_after(drill("Zoë", "quiz", [(8, 3, None), (8, 4, None)]))
    assert report["next"]["settings"]["table"] == 3
    levels_path().write_text("{")
    assert "levels.json" in class_report(load_records())["skipped"][0]
