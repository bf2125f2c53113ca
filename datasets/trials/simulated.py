"""Runs the follower on one simulated game, and marks its calls."""

import random
from collections import Counter
from collections.abc import Callable

from datasets.films.seating import seat_words
from datasets.simulator.camera import Camera
from datasets.simulator.levels import PLAIN, Level, happens
from datasets.simulator.play import Play
from datasets.simulator.reader import SURE
from datasets.simulator.rules import Game
from datasets.simulator.world import FRAME_S, Card
from datasets.trials.marks import Marks
from referee.table.expectation import Expectation
from referee.table.follower import Follower
from referee.table.track import Track
from referee.table.update import Call, Problem, Update


class Trial:
    def __init__(self, seed: int, level: Level = PLAIN) -> None:
        self.seed, self._level, self._rng = seed, level, random.Random(seed)
        game = Game.pick(self._rng)
        self.play = play = Play(game, level, self._rng)
        places = [
            p
            for child in play.children
            for p in (child.stock, child.winnings, child.home + 1.5 * child.toward)
        ]
        places += [c.home + (1.5 * c.span + 0.2) * c.right for c in play.children]
        reach = complex(max(abs(p.real) for p in places) + 0.7, max(abs(p.imag) for p in places) + 0.7)
        self.camera = Camera(play.world, game.deck, reach, level, random.Random(-seed - 1))
        self.follower = Follower()
        self._players = game.players if self._rng.random() < 0.4 else None
        self.seats: list[str] = []  # by child
        self.marks = Marks(Counter(games=1, turns=len(play.turns)))

    def run(self, watch: Callable[[Update], None] | None = None) -> Marks:
        play, rng, marks = self.play, random.Random(self.seed), self.marks
        clear, clear_at = 0, 0.0
        for frame, _ in enumerate(play.act()):
            t = frame * FRAME_S
            if (roll := rng.random()) < 0.0003:
                self.camera.knock(t)
            elif roll < 0.001:
                self.camera.blind(t, rng.uniform(0.1, 0.6))
            elif happens(rng, self._level.lurch):
                self.camera.knock(t, measured=False)
            if play.world.unplugged:
                continue
            if play.clear > clear:
                clear, clear_at = play.clear, t
            if play.done < play.laid - 1:
                self._give_up(t, "lost without a word")
            update = self.follower.follow(self.camera.look(t, self.follower.look_again), self._expectation())
            play.asked = {problem.kind for problem in update.standing}
            unread = [problem for problem in update.standing if problem.kind == "unreadable"]
            play.unread = [self._pointed_at(problem, update) for problem in unread if play.world.cards]
            if update.call:
                self._mark(update.call, t, t - clear_at if clear == play.done + 1 else 0.0)
            for problem in update.problems:
                if problem.kind == "missed" and play.done < play.laid:
                    self._give_up(t, "reported missed")
                elif not self._is_called_for(problem, update):
                    self._note(t, "false alarms", problem.kind)
            if watch:
                watch(update)
        while play.done < len(play.turns):
            self._give_up(t, "lost without a word")
        marks.counts["slips"] = sum(kind != "missed" for _, kind in play.slips)
        marks.counts["slips unmentioned"] = play.unmentioned
        marks.counts["perfect"] = int(marks.counts["right"] == len(play.turns) and not marks.counts["wrong"])
        return marks

    def source(self, track: Track) -> Card | None:
        """The card that a track really is. None for a phantom."""
        return self.camera.sources.get(track.latest.outline) if track.latest else None

    def _pointed_at(self, problem: Problem, update: Update) -> Card:
        outline = next(card.outline for card in update.cards if card.id == problem.card)
        middle = sum(complex(*corner) for corner in outline) / 4
        return min(
            self.play.world.cards[::-1], key=lambda card: abs(self.camera.project(card.place) - middle)
        )

    def _is_called_for(self, problem: Problem, update: Update) -> bool:
        if problem.kind == "unreadable" and self.play.world.cards:
            impression = self.camera.reader.impressions.get(self._pointed_at(problem, update))
            if impression and impression.score < SURE:
                return True
        return problem.kind == "absent" or any(turn == self.play.begun for turn, _ in self.play.slips)

    def _expectation(self) -> Expectation:
        turn = self.play.turns[min(self.play.done, len(self.play.turns) - 1)]
        turning = tuple(self.seats[n] for n in turn.hands) if self.seats else None
        return Expectation(turn.copies_left, self.play.game.hand_size, self._players, turning, turn.depth > 0)

    def _mark(self, called: Call, t: float, delay: float) -> None:
        play = self.play
        seats = self.seats or self._first_seats()
        truth = play.turns[min(self.play.done, len(play.turns) - 1)]
        hands = {seats[n]: sorted(hand) for n, hand in truth.hands.items()}
        if self.play.done < play.begun and hands == {
            seat: sorted(hand) for seat, hand in called.hands.items()
        }:
            self.marks.counts["right"] += 1
            self.marks.delays.append(delay)
            self.play.done += 1
        else:
            self._note(t, "wrong", f"called {dict(called.hands)}, not {hands}")
        self.seats = seats

    def _first_seats(self) -> list[str]:
        """Seats are named by where the first cards lie, which in a row can hang on a hair."""
        homes = [self.camera.project(child.home) for child in self.play.children]
        found = {seat: complex(*place) for seat, place in self.follower.seats.items()}
        if len(found) != len(homes) or len(homes) == 2:
            return seat_words(homes)
        return [min(found, key=lambda seat: abs(found[seat] - home)) for home in homes]

    def _give_up(self, t: float, how: str) -> None:
        self._note(t, how, f"turn {self.play.done + 1}")
        self.play.done += 1

    def _note(self, t: float, kind: str, detail: str) -> None:
        self.marks.note(kind, f"seed {self.seed} at {t:.1f} s: {detail}")
