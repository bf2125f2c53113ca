"""Turns, corrections, renames, outages, restarts and two screens, mixed at random."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from referee.errors import UsageError
from referee.messages.inputs import DialogHold
from referee.score.history import History
from referee.store.journal_format import saved_games
from tests.support.watched import WatchedTable

RANKS = ["A", "2", "3", "4", "5", "6"]
NAMES = ["Ada", "Ben", "Cy", "Di", "Eve"]


class Evening:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.table = WatchedTable(up_to=6, answers=self.chance.choice(["show", "think", "aloud", "type"]))
        self.laid = Counter()
        self.owners = {}  # of each finished game
        self.pile = []
        self.table.wait(1)
        self.stale = self.table.game.state  # what a second screen still shows

    def lay(self):
        """Every turn of an evening has other cards, so that one scored twice can be told."""
        while True:
            self.pile = self.pile or self.chance.sample(RANKS * 4, 24)
            top, bottom = sorted(self.pile[:2]), sorted(self.pile[2:4])
            del self.pile[:4]
            if not self.laid[tuple(top), tuple(bottom)]:
                break
        self.laid[tuple(top), tuple(bottom)] += 1
        self.table.play(" ".join(top), " ".join(bottom))
        return {"top": top, "bottom": bottom}

    def do(self, command, **fields):
        state = self.chance.choice([self.table.game.state, self.table.game.state, self.stale])
        turn = self.chance.choice([None, *(turn["id"] for turn in state["turns"])])
        with suppress(UsageError):
            self.table.game.do(command, **{"game": state["game"]["id"], "turn": turn} | fields)
            return state["game"]["id"]
        return None

    def turn(self):
        self.lay()
        self.table.wait(1)
        if self.chance.random() < 0.3:
            self.chance.choice([self.outage, self.restart, self.hold, self.correction])()
        self.table.sweep()

    def unseen_turn(self):
        with self.table.unplugged():
            hands = self.lay()
            if self.chance.random() < 0.6:
                self.do("enter", hands=hands, turn=None)
            if self.chance.random() < 0.4:
                self.table.sweep()
        self.table.wait(3)
        self.table.sweep()

    def outage(self):
        with self.table.unplugged():
            pass
        self.table.wait(2)

    def restart(self):
        self.table.restart()
        if self.chance.random() < 0.3:
            self.do("resume_saved")
        self.table.wait(2)

    def hold(self):
        self.table.game.table.send(DialogHold(True))
        self.table.wait(1)
        self.table.game.table.send(DialogHold(False))

    def correction(self):
        commands = [
            "undo",
            "redo",
            "give",
            "remove",
            "answer",
            "reveal",
            "finish",
            "finish",
            "play_on",
            "outage",
        ]
        seat, missed = self.chance.choice(["top", "bottom"]), self.chance.randrange(2)
        self.do(
            self.chance.choice([*commands, "resume_saved", "resume_saved"]), seat=seat, value=6, missed=missed
        )

    def other_players(self):
        names = self.chance.sample(NAMES, 2)
        self.do(self.chance.choice(["settings", "new_game"]), settings={"names": names})

    def rename(self):
        if game := self.do("names", names=self.chance.sample(NAMES, 2)):
            self.owners.pop(game, None)

    def pick_a_saved_game(self):
        keeper = self.table.game.table.keeper
        if unfinished := list(keeper.unfinished()):
            keeper.resume(self.chance.choice(unfinished))

    def look_at_the_second_screen(self):
        self.stale = self.table.game.state

    def check(self):
        self.table.game.table.keeper.flush()
        games = [History.of(game.log.actions) for game in saved_games(None, pytest.fail)]
        hands = (turn.entry.hands.values() for game in games for turn in game.turns if turn.entry.hands)
        scored = Counter(tuple(tuple(sorted(hand)) for hand in turn) for turn in hands)
        assert scored <= self.laid
        for game in games:
            assert self.owners.get(game.id, game.given_names) == game.given_names
            self.owners |= {game.id: game.given_names} if game.ending else {}
            if not game.ending:
                self.owners.pop(game.id, None)
        return scored.total()


@pytest.mark.parametrize("seed", range(12))
def test_each_turn_is_scored_at_most_once_and_a_finished_game_keeps_its_owners(seed):
    evening = Evening(seed)
    rare = [
        "unseen_turn",
        "restart",
        "other_players",
        "rename",
        "pick_a_saved_game",
        "look_at_the_second_screen",
    ]
    for happening in evening.chance.choices(["turn"] * 5 + ["correction"] * 3 + rare, k=30):
        getattr(evening, happening)()
        scored = evening.check()
    assert scored > 0
