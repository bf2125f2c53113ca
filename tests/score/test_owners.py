"""A record belongs to the child who played it."""

import pytest

from referee.errors import RefereeError, UsageError
from referee.messages.inputs import DialogHold
from referee.report import class_report, game_report, load_records
from referee.score.names import name_key, split_names
from referee.score.seating import matched
from referee.store.children import forget, games_naming
from referee.store.journal_format import journal_folder
from referee.store.remembered import Remembered
from referee.ui.terminal_input import obey_line
from tests.support.journals import ScriptedGame
from tests.support.matches import Played


def children():
    return {child["name"]: child["games"] for child in class_report(load_records())["children"]}


def typed(game, line):
    obey_line(game.table, game.table.keeper, line)
    game.table.keeper.flush()


@pytest.fixture
def game():
    game = Played(names=["Ada", "Ben"], saving=True, remembered=Remembered(pytest.fail))
    game.see("7 8", "6 9")
    game.do("finish")
    return game


@pytest.mark.parametrize("names", [["Cy", "Di"], ["Ada", "Di"], ["Ben", "Ada"], []])
def test_other_names_in_the_settings_are_other_players(game, names):
    game.do("settings", settings={"names": names})
    assert (game.state["phase"], children()) == ("ready", {"Ada": 1, "Ben": 1})


def test_the_terminal_asks_which_and_a_rename_can_be_taken_back(game):
    with pytest.raises(UsageError, match="`mend Cy,Di` or `new Cy,Di`"):
        typed(game, "names Cy,Di")
    typed(game, "mend Cy,Di")
    assert (children(), game.state["former_names"]) == ({"Cy": 1, "Di": 1}, ["Ada", "Ben"])
    typed(game, "names Ada,Ben")
    typed(game, "new Cy,Di")
    assert (game.state["phase"], children()) == ("ready", {"Ada": 1, "Ben": 1})


def test_a_command_for_the_last_game_leaves_the_next_alone(game):
    opened_in = game.state["game"]["id"]
    game.see("2 2", "3 3", after=60)
    with pytest.raises(UsageError, match="Another game"):
        game.do("change", game=opened_in, turn=1, seat="left", index=0, rank="9")
    assert game.scores == [0, 4]


def test_an_answer_to_the_last_question_is_not_taken_for_this_one():
    game = Played(answers="type")
    game.see("7 8", "6 9")
    game.see("2 2", "3 3")
    with pytest.raises(UsageError, match="gone by"):
        game.do("answer", turn=1, seat="left", value=56)


def test_saved_games_are_given_back_renamed_and_merged_while_the_referee_runs(game):
    keeper, in_play = game.table.keeper, game.state["game"]["id"]
    older = ScriptedGame("Addy", "Cy").turn((2, 3), (4, 5))
    older.save(journal_folder())
    keeper.rename("addy", "Ada")
    assert children() == {"Ada": 2, "Ben": 1, "Cy": 1}
    with pytest.raises(UsageError, match="two children"):
        keeper.rename("Ben", "Ada")
    keeper.rename("Ada", "Ada L")
    assert game.state["players"][0]["name"] == "Ada L"
    keeper.reassign(older.history.id, ["Di", "Cy"])
    keeper.reassign(in_play, ["Ada L", "Cy"])
    assert children() == {"Ada L": 1, "Cy": 2, "Di": 1}


def test_a_game_that_the_referee_has_left_can_be_forgotten_while_it_runs(game):
    with pytest.raises(RefereeError, match="running referee"):
        forget("Ada", games_naming("Ada", pytest.fail))
    game.do("new_game", names=["Cy", "Di"])
    forget("Ada", games_naming("Ada", pytest.fail))
    assert children() == {"Ben": 1}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("O'Brien", "O’Brien"),
        ("İpek", "ipek"),
        ("I\u015f\u0131k", "IŞIK"),
        ("Ada", "A\u200bda"),
        ("Mary-Jo", "mary–jo"),
    ],
)
def test_two_spellings_are_one_child_and_are_forgotten_together(one, other):
    for name in (one, other):
        ScriptedGame(name, "Ben").turn((2, 3), (4, 5)).save(journal_folder())
    assert sorted(children().values()) == [2, 2]
    forget(other, games_naming(other, pytest.fail))
    assert children() == {"Ben": 2}


@pytest.mark.parametrize(("one", "other"), [("Al I", "Ali"), ("José", "Jose"), ("Ann A", "Anna")])
def test_names_that_may_be_two_children_stay_apart(one, other):
    assert name_key(one) != name_key(other)


def test_a_journal_whose_two_names_now_match_still_opens():
    ScriptedGame("Ada", "Ben").turn((2, 3), (4, 5)).do("names", names=["O'Brien", "O’Brien"]).save(
        journal_folder()
    )
    records = load_records()
    assert (records.skipped, len(records.games)) == ([], 1)


@pytest.mark.parametrize(
    ("typed", "players"), [("Ada,Ben,", 2), ("Ada,Ben, ,", 2), ("Ada,", 2), ("Ada,,Cy", 3)]
)
def test_a_comma_at_the_end_adds_no_player(typed, players):
    assert len(split_names(typed)) == players


def test_a_dialogs_hold_outlasts_a_new_game_and_a_persons_release():
    game = Played(camera="0")
    game.table.send(DialogHold(True))
    opened_in = game.state["game"]["id"]
    game.do("settings", settings={"camera": "1", "deck": "printed"})
    game.do("resume", game=opened_in)
    game.see("7 8", "6 9")
    assert (game.state["held"], game.events) == (True, [])


def test_reports_leave_out_a_turn_that_is_being_worked_out():
    game = Played(names=["Ada", "Ben"], answers="type", saving=True)
    game.see("7 8", "6 9")
    game.do("answer", value=54)
    shown = game.table.shown_log()
    assert "56" not in str([game_report(shown), class_report(load_records(in_play=shown))])
    assert "56" in str(class_report(load_records()))


def test_entering_a_turn_does_not_give_away_a_hidden_tie():
    game = Played(names=["Ada", "Ben", "Cy"], answers="think")
    game.see("3 8", "4 6", "2 2")
    with pytest.raises(UsageError, match=r"^Finish the turn in play first\.$"):
        game.do("enter", hands={seat: ["2", "3"] for seat in ("left", "top", "right")})


def test_seats_are_matched_by_true_directions_in_a_wide_picture():
    first_turn = {"left": (0.335, 0.32), "right": (0.667, 0.68)}
    war = {"left": (0.325, 0.71), "right": (0.675, 0.29)}
    assert matched(war, first_turn, (1280, 720)) == {"left": "left", "right": "right"}
