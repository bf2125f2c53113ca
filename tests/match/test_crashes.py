"""The real command, killed outright while it watches a streamed game."""

import json
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from datasets.films import Script
from referee.match.journal_format import journal_folder, journal_paths, read_journal
from tests.support.printed_deck import film_with_our_cards
from tests.support.streams import MjpegServer, as_jpeg, wait_for

RATE = 10
HANDS = [
    [("7", "8"), ("5", "10")],
    [("3", "8"), ("2", "12")],  # a war
    [("3", "11"), ("4", "7")],
    [("4", "5"), ("10", "2")],  # and another
    [("1", "5"), ("12", "3")],
]


class Referee:
    """One run of `referee --camera`. What it prints goes to files, so that a kill loses none of it."""

    def __init__(self, folder: Path, url: str, *flags: str) -> None:
        folder.mkdir()
        self._out, self._err = folder / "out", folder / "err"
        command = [sys.executable, "-m", "referee", "--camera", url, "--port", "0", "--no-browser", "--json"]
        with self._out.open("wb") as out, self._err.open("wb") as err:
            self._process = subprocess.Popen(
                [*command, *flags], stdin=subprocess.DEVNULL, stdout=out, stderr=err
            )

    def __enter__(self) -> "Referee":
        return self

    def __exit__(self, *_) -> None:
        self._process.kill()
        self._process.wait()

    def wait_until_watching(self) -> None:
        wait_for(lambda: "Ctrl-C stops" in self.said() or self._process.poll() is not None)
        assert self._process.poll() is None, self.said()
        time.sleep(1)  # for it to take in the table as it finds it

    def said(self) -> str:
        return self._err.read_text("utf-8", "replace")

    def calls(self) -> list[tuple]:
        events = map(json.loads, self._out.read_bytes().split(b"\n")[:-1])
        return [
            call(event["hands"], event["winner"], event["takes"])
            for event in events
            if event["event"] == "turn"
        ]


def call(hands, winner, takes) -> tuple:
    return {seat: sorted(hand) for seat, hand in hands.items()}, winner, takes


def saved_calls() -> list[tuple]:
    games = filter(None, map(read_journal, journal_paths(journal_folder())))
    turns = [turn for game in games for turn in game.history.turns]
    return [call(turn.entry.hands, turn.step.outcome.winner, turn.step.outcome.takes) for turn in turns]


class Table:
    """A filmed game whose children wait for each call before they go on."""

    def __init__(self) -> None:
        film = film_with_our_cards(
            Script(seed=3, deck="printed", hands=HANDS, pace=3, linger=0.3, size=(960, 540), fps=RATE)
        )
        self.pictures = [as_jpeg(frame.image) for frame in film.frames()]
        turns = film.truth["turns"]
        self.calls = [call(turn["hands"], turn["winner"], turn["takes"]) for turn in turns]
        self.starts = [max(0, int(turn["from"] * RATE) - 1) for turn in turns]
        self.laid = [int(turn["clear"] * RATE) + 1 for turn in turns]

    def play_to(self, stream: MjpegServer, picture: int) -> None:
        stream.hold_at = picture
        wait_for(lambda: stream.position >= picture)

    def play_turn(self, stream: MjpegServer, turn: int) -> None:
        self.play_to(stream, self.laid[turn])
        wait_for(lambda: len(saved_calls()) > turn)


@pytest.fixture(scope="module")
def table() -> Table:
    return Table()


def test_every_call_that_was_shown_survives_a_kill_once(tmp_path, table):
    chance = random.Random(8)
    kills = [
        (1, "called"),  # the tied cards of a war lie there
        *((turn, chance.choice(["moving", "deciding"])) for turn in (2, 3)),
        (3, "called"),
        (4, "deciding"),
        (4, "called"),
    ]
    shown: list[tuple] = []
    with MjpegServer(table.pictures, RATE) as stream:
        stream.hold_at = 0
        for run, (turn, moment) in enumerate(kills):
            flags = ["--resume"] if run else ["--deck", "printed", "--players", "Zoë,Ben"]
            with Referee(tmp_path / f"run-{run}", stream.url, *flags) as referee:
                referee.wait_until_watching()
                for earlier in range(len(saved_calls()), turn + (moment == "called")):
                    table.play_turn(stream, earlier)
                if moment == "moving":
                    table.play_to(stream, chance.randint(stream.position, table.laid[turn]))
                elif moment == "deciding":
                    table.play_to(stream, table.laid[turn])
                time.sleep(chance.uniform(0, 0.7))
            shown += referee.calls()
            saved = saved_calls()
            assert saved == table.calls[: len(saved)]
            assert shown == [each for each in saved if each in shown]
            if len(saved) == turn:  # the children take back a turn that was never called, and lay it again
                stream.hold_at = stream.position = min(stream.position, table.starts[turn])

    (path,) = journal_paths(journal_folder())
    history = read_journal(path).history
    assert saved_calls() == table.calls
    assert (history.names, history.scores) == ({"left": "Zoë", "right": "Ben"}, {"left": 12, "right": 8})


def test_a_plain_start_offers_the_game_and_no_save_keeps_nothing(tmp_path, table, referee_home):
    with MjpegServer(table.pictures, RATE) as stream:
        stream.hold_at = stream.position = table.laid[0]
        with Referee(tmp_path / "unsaved", stream.url, "--deck", "printed", "--no-save") as referee:
            wait_for(referee.calls)
        assert list(referee_home.iterdir()) == []

        with Referee(tmp_path / "saved", stream.url, "--deck", "printed") as referee:
            wait_for(referee.calls)
        with Referee(tmp_path / "again", stream.url, "--deck", "printed") as referee:
            referee.wait_until_watching()
            wait_for(lambda: "Type resume" in referee.said())
        assert saved_calls() == table.calls[:1]
