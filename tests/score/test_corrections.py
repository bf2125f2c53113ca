import json
import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from referee.errors import UsageError
from referee.score.history import History
from referee.store.journal_format import HEADER, action_line, log_in
from tests.support.matches import COMMANDS, Played


def test_changing_a_past_card_makes_and_unmakes_a_war():
    game = Played()
    game.see("3 8", "4 5")
    game.see("2 2", "7 8")
    assert game.scores == [4, 4]
    game.do("change", turn=1, seat="right", index=1, rank="6")
    assert game.scores == [0, 8]
    game.do("undo")
    assert game.scores == [4, 4]
    game.do("redo")
    assert [event["scores"]["right"] for event in game.of_kind("correction")] == [8, 4, 8]


def test_two_screens_that_press_undo_together_take_back_one_turn():
    game = Played()
    game.see("3 8", "4 5")
    game.see("2 2", "7 8")
    seen_on_both = game.state["edits"]
    game.do("undo", edits=seen_on_both)
    with pytest.raises(UsageError, match="just changed"):
        game.do("undo", edits=seen_on_both)
    assert game.scores == [4, 0]


def test_a_correction_may_leave_a_war_turn_with_no_war_before_it():
    game = Played()
    game.see("2 5", "A 7", "5 2")
    game.see("3 7", "", "9 4")
    game.do("change", turn=1, seat="top", index=0, rank="9")
    assert game.scores == [0, 6, 4]


def test_a_missed_turn_keeps_the_count_and_can_be_filled_in_later():
    game = Played(up_to=3)
    game.see("3 3", "A A")
    game.trouble("missed")
    assert game.state["status"]["kind"] == "missed"
    game.see("2 2", "A A")
    assert (game.events[-1]["finished"], game.scores) == (True, [8, 0])
    game.do("enter", turn=2, hands={"left": ["2", "2"], "right": ["3", "3"]})
    assert [event["event"] for event in game.events[-2:]] == ["turn", "end"]
    assert game.scores == [8, 4]


def test_a_tie_and_its_war_that_were_missed_as_one_can_be_put_right():
    game = Played()
    game.see("7 8", "6 9")
    game.trouble("missed")
    game.see("2 2", "3 3")
    game.do("enter", turn=2, hands={"left": ["3", "8"], "right": ["4", "6"]})
    game.do("enter", before=3, hands={"left": ["9", "9"], "right": ["5", "5"]})
    assert (game.scores, game.history.position.piles) == ([12, 4], {"left": 16, "right": 16})


def test_turns_can_be_put_in_before_others_removed_and_given_away():
    game = Played()
    game.see("7 8", "6 9")
    game.do("enter", before=1, hands={"left": ["3", "8"], "right": ["4", "6"]})
    assert game.scores == [8, 0]
    game.do("give", turn=1, seat="right")
    game.do("remove", turn=2)
    assert game.scores == [0, 4]


def test_a_turn_entered_first_moves_to_the_seats_that_the_camera_finds():
    game = Played(names=["Ada", "Ben"])
    game.do("enter", hands={"left": ["7", "8"], "right": ["6", "9"]})
    game.see("2 2", "3 3", seats=("top", "bottom"))
    game.do("undo")
    assert [(p["seat"], p["name"], p["score"]) for p in game.state["players"]] == [
        ("top", "Ada", 4),
        ("bottom", "Ben", 0),
    ]


def test_swapping_names_covers_the_history():
    game = Played(names=["Ada", "Ben"])
    game.see("7 8", "6 9")
    game.do("swap", seats=["left", "right"])
    assert game.state["turns"][0]["call"] == "Ben takes 4 cards."
    assert History.of(*game.journals.values()).names == {"left": "Ben", "right": "Ada"}


def random_command(state, rng):
    seats, ranks = [player["seat"] for player in state["players"]], state["game"]["ranks"][:3]
    turning = [player["seat"] for player in state["players"] if player["turning"]]
    verbs = (
        ["enter"] * 5 + ["answer"] * 3 + ["change", "give", "caught", "remove", "unknown", "judge", "finish"]
    )
    return {
        "do": rng.choice([*verbs, "play_on", "reveal", "undo", "redo"]),
        "turn": rng.choice([None, None, *[turn["id"] for turn in state["turns"][-3:]]]),
        "hands": {seat: rng.choices(ranks, k=state["game"]["hand_size"]) for seat in turning},
        "rank": rng.choice(ranks),
        "index": 0,
        "value": rng.choice([1, 2, 4, 6]),
        "right": rng.random() < 0.5,
    } | {key: rng.choice(seats) for key in ("seat", "slipped", "catcher")}


def play_state(game):
    return {
        key: game.state[key] for key in ("phase", "players", "war", "turns", "ending", "feedback", "undo")
    }


@pytest.mark.parametrize(
    "settings",
    [
        {"players": 2, "up_to": 5},
        {"players": 3, "up_to": 5, "answers": "think"},
        {"players": 4, "pictures": 10, "answers": "type"},
        {"players": 3, "game": "table", "table": 2, "up_to": 3, "answers": "type"},
        {"players": 2, "game": "three-cards", "deck": "printed"},
        {"game": "speed", "up_to": 2},
        {"game": "solo", "up_to": 2, "answers": "think"},
        {"players": 4, "game": "war", "down": 3, "numbers_only": True, "max_wars": 3},
        {"players": 4, "game": "war", "down": 3, "numbers_only": True, "short_wars": True},
    ],
    ids=str,
)
def test_whatever_people_do_undo_is_exact_and_the_journal_rebuilds_the_game(settings):
    rng = random.Random(4)
    for _ in range(40):
        game = Played(**settings)
        history = game.history
        for _ in range(30):
            before, steps, command = play_state(game), len(history.undoable), random_command(game.state, rng)
            try:
                game.table.command(command)
            except UsageError:
                game.wait(0)
                assert play_state(game) == before
            at = history.position
            held = sum(
                [*at.piles.values(), *at.winnings.values(), *at.stakes.values(), at.unclaimed, at.to_repeat]
            )
            assert held - at.uncounted == history.rules.size // len(history.seats) * len(history.seats)
            # A turn or a finish first makes any call that was held back, and undo does not hide that again.
            if len(history.undoable) > steps and not (
                before["phase"] == "asking" and command["do"] in ("enter", "finish")
            ):
                after = play_state(game)
                game.do("undo")
                assert play_state(game) == before
                game.do("redo")
                assert play_state(game) == after
        for actions in game.journals.values():
            written = HEADER + b"".join(map(action_line, actions))
            rebuilt = History.of([replace(each, at=None) for each in log_in(Path(), written).actions])
            assert (rebuilt.sheet, rebuilt.scores, rebuilt.ending) == (
                history.sheet,
                history.scores,
                history.ending,
            )


def test_a_malformed_command_is_refused_in_words():
    rng = random.Random(5)
    junk = [
        None,
        True,
        -1,
        1,
        2.5,
        10**30,
        "",
        "left",
        "K",
        "\x1b[2J",
        [],
        ["left", []],
        [[]],
        {},
        {"left": 1},
    ]
    junk += [{"left": ["7", []], "right": "78"}, float("inf"), ["A", "B", "C", "D", "E"], "war"]
    keys = [
        "turn",
        "before",
        "seat",
        "seats",
        "index",
        "rank",
        "hands",
        "value",
        "right",
        "names",
        "card",
        "slipped",
    ]
    for _ in range(150):
        game = Played(**rng.choice([{"answers": "type"}, {"names": ["Ada", "Ben"]}]))
        if rng.random() < 0.7:
            game.see("7 8", "6 9")
        for verb in sorted(set(COMMANDS) - {"profile"}):
            changes = {rng.choice(sorted(set(game.state["settings"]) - {"deck"})): rng.choice(junk)}
            try:
                game.table.command(
                    {key: rng.choice(junk) for key in keys} | {"do": verb, "settings": changes}
                )
            except UsageError as error:
                assert str(error).isprintable()
            json.dumps(game.state, allow_nan=False)
    for command in (None, [], {}, {"do": []}, {"do": "dance"}):
        with pytest.raises(UsageError):
            game.table.command(command)
