"""Synthetic films streamed to the real command, with answers and corrections typed at it."""

import time

from datasets.films import Film, Script
from tests.support.commands import Running
from tests.support.films import RATE, StreamedTable


def table_of(**script):
    return StreamedTable(Film(Script(seed=2, pace=2, linger=0.5, fps=RATE, size=(960, 540), **script)))


def watching(table, *flags):
    return Running("--camera", table.url, *flags)


def test_speed_is_played_to_the_end_with_typed_answers():
    hands = [[("2",), ("2",)], [("A",), ("2",)], [("A",), ("A",)], [("2",), ("A",)]]
    typing = [["a 4"], ["a 3", "2"], ["l", "1"], ["l 5", "7"]]
    flags = "--game", "speed", "--up-to", "2", "--players", "Ada,Ben"
    with table_of(game="speed", up_to=2, hands=hands) as table, watching(table, *flags) as referee:
        referee.hear("Ctrl-C stops")
        for number, lines in enumerate(typing, 1):
            table.lay_next_turn()
            assert list(referee.event("question", number)["hands"].values()) == [
                list(hand) for hand in hands[number - 1]
            ]
            referee.type(*lines)
            referee.event("turn", number)
        assert referee.interrupt() == 0
    assert [turn["winner"] for turn in referee.of_kind("turn")] == ["left", "right", "right", None]
    assert [answer["right"] for answer in referee.of_kind("answer")] == [
        True,
        False,
        True,
        True,
        False,
        False,
    ]
    assert (referee.events[-1]["message"], referee.events[-1]["finished"]) == ("Ben wins, 4 to 2!", True)


def test_solo_is_played_to_the_end_with_its_wrong_pile(referee_home):
    hands = [[("2", "2")], [("A", "2")], [("A", "A")], [("2", "A")], [("A", "2")]]
    flags = "--game", "solo", "--up-to", "2", "--no-save"
    with table_of(game="solo", players=1, hands=hands) as table, watching(table, *flags) as referee:
        referee.hear("Ctrl-C stops")
        for number, answer in enumerate([4, 3, 1, 2, 2], 1):
            table.lay_next_turn()
            referee.event("question", number)
            referee.type(answer)
            referee.event("turn", number)
        assert referee.interrupt() == 0
    assert [turn["outcome"] for turn in referee.of_kind("turn")] == ["won", "wrong", "won", "won", "won"]
    assert (referee.events[-1]["scores"], referee.events[-1]["finished"]) == ({"bottom": 8}, True)
    assert not any(referee_home.iterdir())


def test_a_persons_word_stands_and_a_lost_camera_keeps_the_game():
    hands = [[("7", "8"), ("5", "10")], [("3", "4"), ("2", "10")], [("4", "5"), ("10", "3")]]
    with table_of(hands=hands) as table, watching(table) as referee:
        referee.hear("Ctrl-C stops")
        table.lay_next_turn()
        referee.event("turn")
        referee.type("undo")
        time.sleep(1.5)  # time to call the cards again, if it were going to
        table.lay_next_turn()
        referee.event("turn", 2)
        referee.type("change left 3 8")
        referee.event("correction", 2)
        referee.said.clear()  # a busy machine may have stalled the stream already
        table.unplugged = True
        referee.hear("stopped sending")
        time.sleep(1.5)  # long enough in all for a turn to have been played
        table.unplugged = False
        referee.hear("If a turn is missing")
        referee.type("nothing")
        referee.hear("The camera is back")
        table.lay_next_turn()
        referee.event("turn", 3)
        assert referee.interrupt() == 0
    kinds = [event["event"] for event in referee.events if event.get("kind") != "outage"]
    assert kinds == ["turn", "correction", "turn", "correction", "turn", "end"]
    assert referee.of_kind("problem")
    assert (referee.events[-1]["scores"], referee.events[-1]["finished"]) == ({"left": 4, "right": 4}, False)
