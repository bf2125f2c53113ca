"""A script made into pictures."""

import json
import random
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from datasets.art.kit import Kit, portable_kit
from datasets.films.camera import Camera
from datasets.films.child import Child, Stage
from datasets.films.deal import deal
from datasets.films.director import Director, TimedTurn
from datasets.films.encoding import encode
from datasets.films.faults import Faults
from datasets.films.lens import Lens
from datasets.films.pack import Faces, Pack
from datasets.films.painter import Painter, corners
from datasets.films.props import Props
from datasets.films.script import Mess, Script
from datasets.films.seating import SEAT_WORDS, arrange, seat_words
from referee.io.frame import Frame


class Film:
    """`faces` (each rank's pictures), `back` and `table` stand in for the art drawn from `kit`."""

    def __init__(
        self,
        script: Script,
        kit: Kit | None = None,
        faces: Faces | None = None,
        back: np.ndarray | None = None,
        table: np.ndarray | None = None,
    ) -> None:
        self.script = script
        rng = random.Random(script.seed)
        self._deals = [deal(script, rng) for _ in range(script.games)]
        kit = kit or portable_kit()
        self._pack = Pack(script, kit, faces, back)
        seats = arrange(script, self._pack.width, rng)
        stacked = Mess.LEFT_LYING in script.mess or any(t.war_follows for d in self._deals for t in d.turns)
        places = [place for seat in seats for spread in seat.spreads[: 1 + stacked] for place in spread]
        places += [(2 * pile + seat.center) / 3 for seat in seats for pile in (seat.pile, seat.winnings)]
        unsteady = Mess.KNOCK in script.mess or Mess.SHAKE in script.mess
        room = max(1.0, self._pack.width) / 2 + (0.45 if unsteady else 0.2)
        self._lens = Lens(places, script.size, script.tilt, room, rng)

        flip = -1 if Mess.MIRRORED in script.mess else 1
        words = seat_words([complex(flip * x, y) for x, y in self._lens.project(s.center for s in seats)])
        self.seats = [word for word in SEAT_WORDS if word in words]
        self._stage = Stage()
        children = []
        for number, seat in enumerate(seats[words.index(word)] for word in self.seats):
            home = self._lens.out_of_view(seat.center, seat.toward_player)
            children.append(Child(number, seat, home, script.pace * rng.uniform(0.85, 1.2), self._stage, rng))
        director = Director(script, children, self._stage, rng)
        self._games = [director.play(game) for game in self._deals]
        self.seconds = round(director.t + 1.0, 2)
        moments = [timed.clear for game in self._games for timed in game] or [0.0]
        self._camera = Camera(script, self.seconds, moments, rng)
        self._faults = Faults(script, self.seconds, moments, rng)
        self._props = Props(script, kit, self._lens.scale, self._pack, table)

    @cached_property
    def _painter(self) -> Painter:
        return Painter(self._stage.pieces, self._props, self._lens)

    def picture(self, t: float) -> np.ndarray:
        """BGR and read-only: while nothing changes, it is the same array."""
        return self._camera.shoot(self._painter.paint(t), t)

    def frames(self) -> Iterator[Frame]:
        for t in self._camera.frame_times():
            yield Frame(t, self._faults.spoil(self.picture(self._faults.taken_at(t)), t))

    def cards(self, t: float) -> list[tuple[str | None, np.ndarray]]:
        """Each card's rank (None if face down) and its four corners in the picture, lowest card first."""
        poses = [(state[0], piece) for piece in self._stage.pieces if piece.rank and (state := piece.at(t))]
        cards, half = [], complex(self._pack.width, 1) / 2
        for pose, piece in sorted(poses, key=lambda pair: pair[0].layer):
            outline = self._camera.locate(self._lens.project(corners((-half, half), pose)), t)
            cards.append((piece.rank if pose.face > 0.5 else None, outline))
        return cards

    @cached_property
    def truth(self) -> dict[str, Any]:
        """What happens, as JSON. `scores` and `finished` are those of the last game."""
        timed = [turn for game in self._games for turn in game]
        endings = [
            {"scores": dict(zip(self.seats, game.scores, strict=True)), "finished": game.finished}
            for game in self._deals
        ]
        return {
            "about": ", ".join(sorted(mess.value for mess in self.script.mess)) or "tidy",
            "args": self.script.arguments,
            "seconds": self.seconds,
            "turns": [self._describe(turn) for turn in timed],
            "problems": [{"kind": t.slip.value, "turn": n} for n, t in enumerate(timed) if t.slip],
            "games": endings,
            **endings[-1],
        }

    def write(self, path: Path | str) -> Path:
        """Writes the video, and its truth beside it."""
        path = Path(path)
        encode(self.frames(), path, self.script.size, self.script.fps)
        path.with_suffix(".json").write_text(json.dumps(self.truth), encoding="utf-8")
        return path

    def _describe(self, timed: TimedTurn) -> dict[str, Any]:
        turn = timed.turn
        return {
            "from": round(timed.start, 2),
            "clear": round(timed.clear + 0.005, 2),
            "until": round(timed.until, 2),
            "hands": {self.seats[seat]: list(hand) for seat, hand in turn.hands.items()},
            "products": {self.seats[seat]: product for seat, product in turn.products.items()},
            "winner": None if turn.winner is None else self.seats[turn.winner],
            "takes": turn.takes,
        }
