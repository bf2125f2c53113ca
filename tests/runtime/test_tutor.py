"""Levels, drills and bests, from one evening to the next, through real files."""

import math
import random
import shutil
from contextlib import suppress

import pytest

from referee.cli.main import main
from referee.errors import UsageError
from referee.messages.pupils import Level
from referee.score.facts import facts_met, stars
from referee.score.history import History
from referee.store.journal_format import journal_folder, read_journal, saved_games
from referee.store.levels import levels_path, read_levels, save_level
from tests.support.journals import ScriptedGame
from tests.support.matches import Played
from tests.support.shared import FIXTURES

YOUNG = Level((2, 5, 10), seconds=12, answers="aloud")


class Evening(Played):
    def __init__(self, **options):
        super().__init__(**{"saving": True, "names": ["Ada", "Ben"], "answers": "type"} | options)
        self.table.keeper.tutor.flush()

    def do(self, command, **arguments):
        super().do(command, **arguments)
        self.table.keeper.tutor.flush()

    def answer(self, right=True):
        self.do("answer", value=math.prod(self.state["question"]["factors"]) + (not right))

    def notes(self):
        return [player["reward"]["note"] for player in self.state["players"]]

    def stop(self):
        self.table.close()
        self.table.keeper.close()


def evening_with_a_miss():
    evening = Evening()
    evening.see("7 8", "6 9")
    evening.do("unknown", seat="left")
    evening.answer()
    evening.do("finish")
    return evening


def drills():
    return sorted(
        (game.log.given_names[0], each.kind, each.factors, each.is_right(each.result))
        for game in saved_games()
        for each in game.log.practice
    )


def test_two_unequal_children_share_a_game():
    save_level("ben", YOUNG)
    evening = Evening()
    evening.see("7 8", "7 9")
    evening.answer()
    assert (evening.scores, evening.state["turns"][0]["excused"]) == ([0, 4], ["right"])
    evening.see("3 4", "5 9")
    assert evening.state["question"]["mode"] == "type"
    evening.answer()
    assert (evening.state["question"]["mode"], evening.state["question"]["hint_after"]) == ("aloud", 24)
    evening.do("judge", right=True)
    assert [(fact.right, fact.allowed) for fact in facts_met(evening.history)["right"]] == [
        (None, None),
        (True, 12),
    ]


def test_a_corrected_card_is_asked_about_only_while_the_call_waits():
    save_level("Ben", YOUNG)
    evening = Evening()
    evening.see("7 8", "7 9")
    evening.do("change", seat="right", index=0, rank="5")
    evening.answer()
    assert evening.state["question"]["factors"] == [5, 9]
    evening.see("7 8", "7 9")
    evening.answer()
    evening.do("change", seat="right", index=0, rank="5")
    assert evening.state["question"] is None


def test_the_coach_s_pick_is_saved_keeps_to_the_tables_and_never_decides_the_cards():
    save_level("Ben", YOUNG)
    ScriptedGame("Ada", "Ben").turn([3, 12], [2, 2]).answer("left", 1).save(journal_folder())
    evening = Evening(game="coach")
    evening.see("3", "5")
    evening.do("change", seat="right", index=0, rank="7")
    factors = evening.state["turns"][0]["factors"]
    assert factors["left"] == [3, 12] and factors["right"][1] in YOUNG.tables
    evening.do("skip")
    assert evening.scores == [0, 2]
    evening.stop()
    later = Evening(game="coach", names=[])
    later.table.keeper.offer_latest()
    later.do("resume_saved")
    assert later.state["turns"][0]["factors"] == factors


def test_a_miss_returns_in_the_rematch_and_in_the_next_warm_up_but_neither_nags():
    evening = evening_with_a_miss()
    evening.do("drill", kind="rematch")
    assert evening.state["question"]["message"] == "Ada, what is 7 times 8?"
    evening.answer()
    evening.do("move_on")
    assert (evening.state["phase"], evening.state["drill_on_offer"]) == ("over", None)
    evening.do("new_game")
    assert evening.state["drill_on_offer"] is None
    evening.stop()

    later = Evening()
    later.do("drill", kind="warm_up")
    later.answer(right=False)
    assert later.state["mend"]["equation"] == "7 × 8 = 56"
    later.see("2 3", "4 5")
    assert (later.state["drill"], later.state["question"]["factors"]) == (None, [2, 3])
    later.stop()
    assert drills() == [("Ada", "rematch", (7, 8), True), ("Ada", "warm_up", (7, 8), False)]


def test_undo_in_a_drill_takes_back_its_answer_and_never_a_turn():
    evening = evening_with_a_miss()
    evening.do("drill", kind="rematch")
    with pytest.raises(UsageError, match="nothing to undo"):
        evening.do("undo")
    evening.answer(right=False)
    evening.do("undo")
    evening.do("skip")
    evening.stop()
    assert (evening.scores, evening.history.ending.reason, drills()) == ([4, 0], "stopped", [])


def test_an_undo_from_a_screen_that_is_behind_takes_back_nothing_in_a_drill_or_after_it():
    evening = Evening()
    evening.do("drill", kind="quiz", seat="left")
    evening.answer()
    evening.answer()
    seen_on_both = evening.state["edits"]
    evening.do("undo", edits=seen_on_both)
    with pytest.raises(UsageError, match="just changed"):
        evening.do("undo", edits=seen_on_both)
    seen_in_the_drill = evening.state["edits"]
    evening.see("7 8", "6 9")
    with pytest.raises(UsageError, match="just changed"):
        evening.do("undo", edits=seen_in_the_drill)
    assert (len(drills()), len(evening.history.turns)) == (1, 1)


def test_a_drill_that_is_cut_short_has_kept_each_answer_as_it_stood():
    evening = Evening()
    evening.do("drill", kind="quiz", seat="left")
    evening.answer()
    evening.answer(right=False)
    assert drills() == [("Ada", "quiz", (6, 2), True), ("Ada", "quiz", (7, 10), False)]
    evening.do("dispute", seat="left", right=True)
    assert [right for *_, right in drills()] == [True, True]
    evening.do("undo")
    assert drills() == [("Ada", "quiz", (6, 2), True)]


def test_a_level_is_kept_once_it_is_shown_and_undo_takes_it_back():
    save_level("Ben", YOUNG)
    evening = Evening()
    evening.do("drill", kind="quiz", seat="right")
    while evening.state["question"]:
        evening.answer(right=False)
    assert read_levels()["Ben"].tables == (1, 2)
    evening.do("undo")
    assert read_levels() == {"Ben": YOUNG}


def test_a_child_who_is_renamed_during_a_drill_keeps_its_answers():
    evening = evening_with_a_miss()
    evening.do("drill", kind="rematch")
    evening.answer()
    evening.table.keeper.rename("Ada", "Ada K")
    evening.stop()
    assert drills() == [("Ada K", "rematch", (7, 8), True)]


def test_time_on_hold_makes_no_drill_s_answer_slow():
    evening = evening_with_a_miss()
    evening.do("drill", kind="rematch")
    evening.do("hold")
    evening.wait(60)
    evening.do("resume")
    evening.wait(2)
    evening.answer()
    evening.stop()
    assert [each.seconds for game in saved_games() for each in game.log.practice] == [2]


def test_a_late_dispute_never_overrules_the_next_answer_of_a_drill():
    evening = Evening()
    evening.do("drill", kind="quiz", seat="left")
    first = evening.state["question"]["turn"]
    evening.answer()
    evening.answer()
    with pytest.raises(UsageError, match="gone by"):
        evening.do("dispute", turn=first, seat="left", right=False)
    assert [right for *_, right in drills()] == [True, True]


def test_the_quiz_finds_the_tables_and_the_time():
    evening = Evening()
    evening.do("drill", kind="quiz", seat="right")
    while question := evening.state["question"]:
        evening.wait(7)
        evening.answer(right=question["factors"][1] in (2, 5, 10))
        evening.do("move_on") if evening.state["mend"] else None
    assert evening.state["drill"]["result"] == "Thank you, Ben! Your tables are 2, 3, 5 and 10."
    evening.do("move_on")
    evening.table.keeper.tutor.flush()
    assert read_levels() == {"Ben": Level((1, 2, 3, 5, 10), seconds=12)}
    assert len(drills()) == 7


def test_the_welcome_and_the_ending_set_each_child_against_their_own_best():
    first = evening_with_a_miss()
    assert first.notes() == ["You kept going, Ada. That is how to learn them!", "Ben earned a star!"]
    first.stop()
    later = Evening(names=["BEN", "Ada"])
    assert later.notes() == ["Welcome back, BEN! Last time: 1 star.", "Welcome back, Ada!"]
    for _ in range(2):
        later.see("7 8", "2 9")
        later.answer()
        later.answer()
    later.do("finish")
    assert later.notes() == ["BEN earned 2 stars: a new best!", "Ada earned 2 stars!"]
    assert (later.state["series"], later.state["goal"]["stars"]) == ("Games won so far: BEN 1, Ada 1.", 4)
    later.do("new_game", settings={"game": "coach"})
    assert later.notes()[0] == "Welcome back, BEN! Last time: 2 stars."
    later.do("new_game", names=["Cy", "Di"])
    assert (later.notes(), later.state["series"]) == ([None, None], None)


def test_the_game_that_completes_a_table_says_so():
    earlier = ScriptedGame("Ada", "Ben", game="table", table=5)
    for card in [*range(2, 11), *range(2, 10)]:
        earlier.turn([card], [1]).answer("left", 5 * card)
    earlier.save(journal_folder())
    evening = Evening()
    evening.see("5 10", "2 2")
    evening.answer()
    evening.do("finish")
    assert evening.notes()[0] == "Ada earned a star! You have mastered the 5 times table!"


def test_a_level_follows_a_rename_and_is_forgotten_with_the_child():
    save_level("Ada", YOUNG)
    assert main(["rename", "ada", "Ada K"]) == 0
    assert read_levels() == {"Ada K": YOUNG}
    assert main(["forget", "Ada K", "--yes"]) == 0
    assert "Ada" not in levels_path().read_text()


def test_a_damaged_levels_file_is_named_and_left_and_play_goes_on():
    levels_path().parent.mkdir(parents=True)
    levels_path().write_text(damaged := '{"version": 1, "children": {"Ada": {"tables": [13]}}}')
    evening = evening_with_a_miss()
    assert "levels.json" in evening.state["notices"][0]["message"]
    assert (evening.scores, levels_path().read_text()) == ([4, 0], damaged)


def test_stored_levels_and_format_2_journals_open_whole():
    """The fixtures must never be changed: a new format gets new ones."""
    levels_path().parent.mkdir(parents=True)
    shutil.copy(FIXTURES / "levels-format-1.json", levels_path())
    assert read_levels() == {"Ada": Level(), "Ben": Level((2, 5, 10), 12, "aloud", "es")}
    game = History.of(read_journal(FIXTURES / "journal-format-2.jsonl").log.actions)
    met = [[(fact.factors, fact.right) for fact in facts] for facts in facts_met(game).values()]
    assert met == [[((7, 8), True), ((3, 9), None)], [((2, 6), None), ((5, 12), None)]]
    assert (game.scores, stars(game)) == ({"left": 2, "right": 2}, {"left": 1, "right": 0})
    drill = read_journal(FIXTURES / "journal-format-2-drill.jsonl").log.practice
    assert [each.is_right(each.result) for each in drill] == [True, False, False]


def test_a_format_1_journal_is_left_as_it_is_until_its_game_goes_on():
    path = ScriptedGame("Ada", "Ben").turn([7, 8], [6, 9]).save(journal_folder())
    path.write_bytes(old := path.read_bytes().replace(b'"format":2', b'"format": 1'))
    evening = Evening()
    evening.table.keeper.offer_latest()
    evening.do("resume_saved")
    assert path.read_bytes() == old
    evening.see("2 3", "4 5")
    evening.stop()
    assert path.read_bytes().startswith(old.replace(b'"format": 1', b'"format": 2'))
    assert History.of(read_journal(path).log.actions).scores == {"left": 4, "right": 4}


@pytest.mark.parametrize("name", ["multiplication", "coach", "addition", "speed"])
def test_whatever_is_pressed_the_journal_holds_the_game_that_is_shown(name):
    chance = random.Random(name)
    save_level("Ben", YOUNG)
    evening = Evening(game=name, answers="aloud")
    for _ in range(300):
        seat, state = chance.choice(["left", "right"]), evening.state
        hands = {p["seat"]: chance.choices("2579", k=state["game"]["hand_size"]) for p in state["players"]}
        command, fields = chance.choice(
            [
                *[("enter", {"hands": hands}), ("judge", {"right": chance.random() < 0.5, "seat": seat})] * 3,
                *[(each, {}) for each in ("reveal", "skip", "move_on", "undo", "redo", "finish", "play_on")],
                *[(each, {"seat": seat}) for each in ("unknown", "hint", "buzz")],
                ("answer", {"value": 10}),
                ("dispute", {"seat": seat, "right": chance.choice([True, False, None])}),
                ("drill", {"kind": chance.choice(["rematch", "quiz"]), "seat": seat}),
                ("change", {"seat": seat, "index": 0, "rank": chance.choice("2579")}),
                ("swap", {"seats": ["left", "right"]}),
            ]
        )
        with suppress(UsageError):
            evening.do(command, **fields)
    evening.stop()
    (saved,) = (game.log for game in saved_games() if game.log.sheet.entries)
    assert facts_met(saved) == facts_met(evening.history)
    assert (History.of(saved.actions).scores, stars(saved)) == (
        evening.history.scores,
        stars(evening.history),
    )
