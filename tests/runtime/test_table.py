"""The queue around the core."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

from referee.messages.commands import EnterTurn, NewGame, TakeBack
from referee.messages.settings import Settings
from referee.score.match import Match
from referee.ui.terminal import Terminal
from tests.support.matches import Played

HANDS = {"left": ("7", "8"), "right": ("6", "9")}


def test_the_same_messages_give_the_same_match():
    messages = [EnterTurn(HANDS), TakeBack(), TakeBack(), NewGame(("Ada", "Ben")), EnterTurn(HANDS)]
    one, other = (Match(Settings(), run_id="0" * 32) for _ in range(2))
    outputs = [one.step(message) for message in messages]
    assert all(outputs) and outputs == [other.step(message) for message in messages]


def test_tables_share_a_process_and_nothing_else():
    def play(number):
        game = Played(game="war", saving=True)
        for _ in range(number):
            game.see("9", "2")
        return game.scores

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(play, range(6))) == [[26 + number, 26 - number] for number in range(6)]


def test_a_paused_terminal_and_a_stalled_disk_hold_up_no_call(monkeypatch, capsys):
    go_on = threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: go_on.wait())
    game = Played(saving=True)
    terminal = Terminal(game.table, as_json=False, until_saved=game.table.keeper.flush, explain=False)
    try:
        game.see("7 8", "6 9")
        game.see("2 2", "3 3")
        assert (game.scores, capsys.readouterr().out) == ([4, 4], "")
    finally:
        go_on.set()
    terminal.flush()
    assert len(capsys.readouterr().out.splitlines()) == 2


def test_a_time_limit_beyond_reason_is_no_fault():
    game = Played(minutes=1e308)
    game.see("7 8", "6 9")
    assert game.state["game"]["seconds_left"] > 10**6
