import pytest

from referee.errors import UsageError
from referee.messages.inputs import LastGame, Look, NewPicture
from referee.messages.observation import Observation
from referee.score.history import History
from tests.support.matches import Played


def whole_short_game(**settings):
    game = Played(up_to=2, **settings)
    game.see("2 2", "A A")
    game.see("A A", "2 2")
    return game


def kinds(game):
    return [(event["game"], event["event"]) for event in game.events]


def test_a_draw_has_an_ending_and_end_comes_once_and_last():
    game = whole_short_game(names=["Ada", "Ben"])
    game.trouble("extra")  # the winnings are being counted
    game.table.close()
    assert kinds(game) == [(1, "turn"), (1, "turn"), (1, "end")]
    assert game.events[-1]["winners"] == ["left", "right"]
    assert game.events[-1]["message"] == "It's a draw! Ada and Ben share the win, with 4 cards each."


def test_the_next_deal_begins_a_new_game_and_its_own_problems_are_told():
    game = whole_short_game()
    game.trouble("missed")
    game.wait(60)
    game.trouble("stray")
    game.see("2 2", "A A", seats=("top", "bottom"))
    game.table.close()
    assert kinds(game)[3:] == [(2, "problem"), (2, "turn"), (2, "end")]
    assert (game.events[-1]["scores"], game.events[-1]["finished"]) == ({"top": 4, "bottom": 0}, False)
    assert len(game.journals) == 2


def test_a_deck_that_is_too_long_can_be_played_on_even_after_a_new_game_began():
    game = whole_short_game()
    game.see("2 2", "A A")
    game.do("play_on")
    game.see("2 2", "A A")
    assert (game.scores, game.state["phase"]) == ([12, 4], "playing")
    assert [len(History.of(actions).turns) for actions in game.journals.values()] == [4, 0]


def test_playing_on_turns_a_last_tie_into_a_war():
    game = Played(up_to=2)
    game.see("2 2", "A A")
    game.see("A 2", "A 2")
    assert game.scores == [6, 2]
    game.do("play_on")
    assert game.state["war"]["stake"] == 4


def test_finishing_in_a_war_gives_the_stakes_back():
    game = Played()
    game.see("3 8", "4 6")
    game.do("finish")
    assert (game.scores, game.state["war"], game.events[-1]["finished"]) == ([2, 2], None, True)
    game.do("play_on")
    assert game.state["war"]["stake"] == 4


def test_time_is_up_once_the_turn_in_play_is_settled():
    game = Played(minutes=1)
    game.wait(500)  # setting up is not play
    game.see("7 8", "6 9")
    game.see("3 8", "4 6", after=61)
    game.wait(5)
    assert game.state["ending"] is None
    game.see("2 2", "3 3")
    game.wait(0.1)
    assert game.state["ending"]["message"] == "Time is up. Right wins, 8 to 4!"


def test_turns_after_the_bell_count_only_if_play_goes_on():
    game = Played(game="war", max_wars=1)
    game.see("K", "K")
    game.see("9", "6")
    game.see("2", "3")
    game.see("2", "3")
    assert (game.events[-1]["event"], game.scores) == ("end", [29, 23])
    game.do("play_on")
    assert (game.state["phase"], game.scores) == ("playing", [27, 25])


def test_after_the_bell_a_pause_for_shuffling_begins_a_new_game():
    game = Played()
    game.see("7 8", "6 9")
    game.do("finish")
    game.see("2 2", "3 3", after=45)
    assert game.scores == [0, 4]


@pytest.mark.parametrize("over", [True, False])
def test_the_next_group_is_never_written_over_the_last(over):
    game = Played(names=["Ada", "Ben"])
    game.see("7 8", "6 9")
    if over:
        game.do("finish")
    game.do("settings", settings={"names": ["Cy", "Di"]})
    assert game.state["phase"] == "ready"
    assert History.of(*game.journals.values()).names == {"left": "Ada", "right": "Ben"}


def test_other_rules_start_a_new_game_and_other_answers_do_not():
    game = Played(up_to=5)
    game.see("2 2", "3 3")
    game.do("settings", settings={"answers": "type", "names": ["Ada", "Ben"]})
    assert game.scores == [0, 4]
    with pytest.raises(UsageError):
        game.do("settings", settings={"game": "table"})
    game.do("settings", settings={"game": "war"})
    assert (game.scores, game.state["settings"]["up_to"], game.events[-1]["event"]) == ([26, 26], None, "end")


def test_a_saved_game_resumes_in_the_middle_of_a_war_with_its_clock():
    first = Played(names=["Ada", "Ben"], minutes=2, up_to=10)
    first.see("7 8", "6 9")
    first.see("3 8", "4 6", after=30)
    ((game_id, actions),) = first.journals.items()
    game = Played()
    game.table.send(LastGame(actions))
    assert "after turn 2 (Ada 4, Ben 0)" in game.state["resume"]
    game.do("resume_saved")
    game.see("2 2", "3 3", after=10)
    assert (game.scores, game.state["game"]["seconds_left"]) == ([4, 8], 80)
    assert kinds(game) == [(1, "turn")]
    assert History.of(actions + game.journals[game_id]).scores == {"left": 4, "right": 8}


def test_a_profiles_seats_outlast_a_change_of_camera_between_games():
    game = whole_short_game()
    look = Look(Observation(game.now), (1280, 720), {"top": (0.5, 0.25), "bottom": (0.5, 0.75)})
    for message in (look, NewPicture(other_camera=True), look):
        game.table.send(message)
    assert list(game.table.ask(lambda match: match.calling.following.follower.seats)) == ["top", "bottom"]
