import pytest

from referee.errors import UsageError
from referee.ui.terminal import Terminal
from referee.ui.terminal_input import obey_line
from tests.support.matches import Played


def typed(game, *lines):
    for line in lines:
        obey_line(game.table, game.table.keeper, line)
    return game.scores


def test_each_turn_is_one_readable_line(capsys):
    game = Played(names=["Ada", "Ben"])
    terminal = Terminal(game.table, as_json=False, until_saved=lambda: None, explain=False)
    terminal.prompt()
    typed(game, "enter 3 8 4 6", "enter 7 8 2 q")
    game.table.close()
    terminal.flush()
    printed = capsys.readouterr()
    assert printed.out.splitlines() == [
        "Turn 1: Ada 3 × 8 = 24, Ben 4 × 6 = 24. War! (Ada 0, Ben 0)",
        "Turn 2: Ada 7 × 8 = 56, Ben 2 × 12 = 24. Ada takes 8 cards. (Ada 8, Ben 0)",
        "Score so far: Ada 8, Ben 0.",
    ]
    assert "Take out the Kings and jokers" in printed.err
    assert "deal 24 cards each" in printed.err


def test_every_correction_can_be_typed():
    game = Played()
    assert typed(game, "enter 7 8 6 9", "enter 1 jack 5 5", "names Mary Ann, Mary") == [4, 4]
    assert typed(game, "change mary ann 8 2 1") == [0, 8]
    assert typed(game, "undo") == [4, 4]
    assert typed(game, "redo", "give left") == [4, 4]
    assert typed(game, "caught Mary Mary Ann turn 1") == [8, 0]
    assert typed(game, "remove 1", "hold", "resume", "finish", "keep", "unknown right") == [4, 0]
    game.trouble("missed")
    assert typed(game, "enter 2 2 3 3") == [4, 4]
    assert typed(game, "new", "") == [0, 0]


def test_three_players_can_be_entered_before_the_camera_has_counted_them():
    assert typed(Played(), "enter 2 5 A 7 5 2", "enter 3 7 9 4") == [0, 0, 10]


def test_speed_has_a_buzzer_key_for_each_player():
    game = Played(game="speed")
    assert typed(game, "enter 7 8", "l 54", "56") == [2, 0]
    assert typed(game, "enter 2 3", "l", "reveal", "y") == [2, 2]


def test_enter_reveals_a_thought_but_not_a_typed_answer():
    assert typed(Played(answers="think"), "enter 7 8 6 9", "") == [4, 0]
    with pytest.raises(UsageError, match="Type the answer"):
        typed(Played(answers="type"), "enter 7 8 6 9", "")


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("dance", "Type help"),
        ("enter 7 8 6", "2 cards"),
        ("enter 7 8", "like this"),
        ("enter 7 8 6 K", "not a card in this game"),
        ("change left 5 6", "had 7 and 8"),
        ("give nobody", "Left or Right"),
        ("give left 9", "no turn 9"),
        ("caught left left", "another player"),
        ("card 7", "not asking"),
        ("56", "No answer"),
    ],
)
def test_a_slip_of_the_keyboard_gets_a_hint_and_changes_nothing(line, reply):
    game = Played()
    typed(game, "enter 7 8 6 9")
    with pytest.raises(UsageError, match=reply):
        typed(game, line)
    assert len(game.events) == 1
