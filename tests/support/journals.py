"""Journals to test with: scripted ones, and whole seeded games."""

import math
import random
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any

import msgspec

from referee.messages.actions import Action
from referee.score.history import History
from referee.score.log import start_of
from referee.score.settings import settings_of
from referee.store.journal_format import HEADER, action_line

MONDAY = datetime(2026, 3, 2, 16, 0, tzinfo=timezone(timedelta(hours=1)))


class ScriptedGame:
    """A history, written a step at a time. Each step returns the game, so that they can be chained."""

    def __init__(self, *names: str, game_id: str | None = None, **settings: Any) -> None:
        chosen = settings_of({"deck": "printed", "names": names, **settings})
        self.history = History(start_of(game_id or f"{random.getrandbits(128):032x}", chosen))
        self.do("names", names=list(names)).do("seats", seats=list(self.history.seats), places={})

    @property
    def actions(self) -> list[Action]:
        return list(self.history.actions)

    def do(self, action: str, **fields: Any) -> "ScriptedGame":
        self.history.add(msgspec.convert({"action": action, "t": self.history.seconds + 1, **fields}, Action))
        return self

    def turn(self, *hands: Sequence[object]) -> "ScriptedGame":
        seats = self.history.rules.turning(self.history.position)
        ranks = {seat: [str(card) for card in hand] for seat, hand in zip(seats, hands, strict=True)}
        return self.do("turn", turn=self.history.next_id, hands=ranks, by="camera", asks=None)

    def mark(self, action: str, **fields: Any) -> "ScriptedGame":
        """An action about the last turn."""
        return self.do(action, turn=self.history.next_id - 1, **fields)

    def answer(self, seat: str, given: int, seconds: float = 2.0) -> "ScriptedGame":
        return self.mark("answer", seat=seat, given=given, seconds=seconds)

    def save(self, folder: Path, day: int = 0) -> Path:
        """Write its journal as if it were played `day` days after MONDAY."""
        at = (MONDAY + timedelta(days=day)).isoformat()
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{self.history.id}.jsonl"
        path.write_bytes(
            HEADER + b"".join(action_line(msgspec.structs.replace(each, at=at)) for each in self.actions)
        )
        return path


def whole_game(seed: int, *names: str, skill: float = 0.8) -> ScriptedGame:
    """A shuffled game played to its end with every answer typed. Bigger products are harder."""
    chance = random.Random(seed)
    game = ScriptedGame(*names, game_id=f"{seed:032x}", answers="type")
    history = game.history
    pile = chance.sample([*range(1, 13)] * 4, 48)
    while history.ending is None:
        hands = {seat: (pile.pop(), pile.pop()) for seat in history.rules.turning(history.position)}
        game.turn(*hands.values())
        for seat, hand in hands.items():
            product = math.prod(hand)
            difficulty = (1 - skill) * min(hand) / 4
            if chance.random() < difficulty:
                game.answer(seat, product + hand[0], round(chance.uniform(3, 9), 1))
            game.answer(seat, product, round(chance.uniform(1.5, 4 + 8 * difficulty), 1))
    return game
