"""The real command, killed outright while it watches a streamed game."""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import pytest

from datasets.films import Script
from referee.score.history import History
from referee.store.journal_format import journal_folder, journal_paths, read_journal
from tests.support.commands import Running
from tests.support.films import RATE, calls
from tests.support.printed_deck import film_with_our_cards
from tests.support.streams import MjpegServer, as_jpeg, wait_for

HANDS = [
    [("7", "8"), ("5", "10")],
    [("3", "8"), ("2", "12")],  # a war
    [("3", "11"), ("4", "7")],
    [("4", "5"), ("10", "2")],  # and another
    [("1", "5"), ("12", "3")],
]


def let_it_look(referee: Running, looks: int = 15) -> None:
    """Watch as a tab would, until the referee has seen the table for long enough to call what lies there."""
    referee.hear("Ctrl-C stops")
    page = referee.page().rstrip("/")

    async def watch() -> None:
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{page}/picture", origin=page) as pictures,
        ):
            for _ in range(looks):
                await pictures.send_str("next")
                await pictures.receive_bytes(timeout=60)

    with ThreadPoolExecutor() as thread:  # Playwright's loop runs in this one, once a page has been tested
        thread.submit(asyncio.run, watch()).result()


def saved_calls() -> list[tuple]:
    games = filter(None, map(read_journal, journal_paths(journal_folder())))
    turns = [turn for game in games for turn in History.of(game.log.actions).turns]
    return calls({"hands": turn.entry.hands, **turn.step.outcome._asdict()} for turn in turns)


class Table:
    """A filmed game whose children wait for each call before they go on."""

    def __init__(self) -> None:
        film = film_with_our_cards(
            Script(seed=3, deck="printed", hands=HANDS, pace=3, linger=0.3, size=(960, 540), fps=RATE)
        )
        self.pictures = [as_jpeg(frame.image) for frame in film.frames()]
        turns = film.truth["turns"]
        self.calls = calls(turns)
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


def test_every_call_that_was_shown_survives_a_kill_once(table):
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
            flags = ["--resume"] if run else ["--players", "Zoë,Ben"]
            flags += [] if run == 2 else ["--deck", "printed"]  # the journal knows the deck too
            with Running("--camera", stream.url, *flags) as referee:
                let_it_look(referee)
                for earlier in range(len(saved_calls()), turn + (moment == "called")):
                    table.play_turn(stream, earlier)
                if moment == "moving":
                    table.play_to(stream, chance.randint(stream.position, table.laid[turn]))
                elif moment == "deciding":
                    table.play_to(stream, table.laid[turn])
                time.sleep(chance.uniform(0, 0.7))
            shown += calls(referee.events)
            saved = saved_calls()
            assert saved == table.calls[: len(saved)]
            assert shown == [each for each in saved if each in shown]
            if len(saved) == turn:  # the children take back a turn that was never called, and lay it again
                stream.hold_at = stream.position = min(stream.position, table.starts[turn])

    (path,) = journal_paths(journal_folder())
    history = History.of(read_journal(path).log.actions)
    assert saved_calls() == table.calls
    assert (history.names, history.scores) == ({"left": "Zoë", "right": "Ben"}, {"left": 12, "right": 8})


def test_a_plain_start_offers_the_game_and_no_save_keeps_nothing(table, referee_home):
    with MjpegServer(table.pictures, RATE) as stream:
        stream.hold_at = stream.position = table.laid[0]
        with Running("--camera", stream.url, "--deck", "printed", "--no-save") as referee:
            referee.event("turn")
        assert list(referee_home.iterdir()) == []

        with Running("--camera", stream.url, "--deck", "printed") as referee:
            referee.event("turn")
        with Running("--camera", stream.url, "--deck", "printed") as referee:
            let_it_look(referee)
            referee.hear("Type resume")
        assert saved_calls() == table.calls[:1]
