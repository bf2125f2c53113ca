"""How soon the cards are read in a streamed game, with and without a talkative child at the microphone."""

import asyncio
import json
from collections.abc import Iterator
from itertools import cycle
from statistics import median

import aiohttp
import numpy as np

from referee.hearing import model
from referee.io.sound import RATE as SOUND_RATE
from tests.benchmark.figure import Figure, Skipped
from tests.benchmark.games import RATE, short_game, short_game_jpegs
from tests.benchmark.processes import live_game
from tests.support.speech import spoken
from tests.support.streams import MjpegServer

_PIECE_S = 0.1
_GAMES = 3


def measure() -> Iterator[Figure]:
    if model.needs_fetching():
        raise Skipped("the speech model is not at hand")
    delays = {"aloud": [], "listen": []}
    for answers in [*delays] * _GAMES:
        with MjpegServer(short_game_jpegs(), RATE) as server:
            server.hold_at = 0
            with live_game(server, "--answers", answers) as game:
                delays[answers] += asyncio.run(_play(game.page, server, answers == "listen"))
    without, with_it = map(median, delays.values())
    beside = f"{with_it:.2f} s against {without:.2f} s; at worst {max(delays['listen']):.2f} s against "
    name = "Listening to constant talk: added delay from the hands leaving to the question, median"
    yield Figure(name, with_it - without, "s", f"{beside}{max(delays['aloud']):.2f} s", floor=0.05)


async def _play(page: str, server: MjpegServer, listens: bool) -> list[float]:
    """Nobody answers, so the speech model has work until each sweep."""
    truth, asked, state = short_game().truth["turns"], dict[int, float](), {}
    talk = spoken(0.4, "is it my go", 0.7, "hurry up", 0.3)
    pieces = cycle(np.array_split(talk, round(len(talk) / SOUND_RATE / _PIECE_S)))

    async def watch() -> None:
        async for message in await client.ws_connect(f"{page}state"):
            state.update(json.loads(message.data))
            if state["question"]:
                asked.setdefault(state["question"]["turn"], server.position / RATE)

    async with aiohttp.ClientSession(headers={"Origin": page.rstrip("/")}, raise_for_status=True) as client:
        watching, taken = asyncio.ensure_future(watch()), 0
        while not state or (listens and (state["speech_model"] or {}).get("stage") != "ready"):
            await asyncio.sleep(_PIECE_S)
        server.hold_at = None
        while not server.finished:
            pause = asyncio.ensure_future(asyncio.sleep(_PIECE_S))
            if cue := (state["listening"] or {}).get("cue"):
                offer, sound = {"sender": "a", "cue": cue}, next(pieces).tobytes()
                reply = await client.post(f"{page}hearing/sound", params=offer, data=sound)
                taken += (await reply.json())["wanted"]
            await pause
        watching.cancel()
    assert bool(taken) == listens
    return [t - turn["clear"] for t, turn in zip(asked.values(), truth, strict=True)]
