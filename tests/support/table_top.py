"""A table whose cards a test lays, seen by a faultless reader. Places are x + iy in card lengths."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from referee.messages.area import EVERYWHERE, CellMask, Grid, Shift
from referee.messages.detection import Detection
from referee.messages.observation import BackAppearance, Observation
from referee.ranks import STANDARD
from referee.table.expectation import Expectation
from referee.table.follower import Follower
from referee.table.update import Problem, Update

GRID = Grid()
FULL_DECK = dict.fromkeys(STANDARD[:12], 4)
PILE = 2.4 + 1j
FIRST = {"top": ["2", "3"], "bottom": ["4", "5"]}
SECOND = {"top": ["6", "7"], "bottom": ["8", "9"]}
RED_BACK = BackAppearance((60, 60, 200), 0.3)
TOP, BOTTOM = (-0.4 - 0.9j, 0.4 - 0.9j), (-0.4 + 0.9j, 0.4 + 0.9j)


@dataclass(eq=False)
class Card:
    rank: str | None  # None is face down
    place: complex
    legible: bool = True
    held: bool = False
    back: BackAppearance = RED_BACK
    scale: float = 1.0
    chance: float = 0.6  # that the reader gives it, unless it is legible
    rival: str | None = None  # a rank that gets the rest of the chance
    face_shows: bool = True  # or else only a corner
    overlooked: bool = False  # by the reader
    on_the_cloth: bool = False  # it is part of the table's pattern


class TableTop:
    def __init__(self, players: int | None = 2, hand_size: int = 2) -> None:
        self.follower = Follower()
        self.expectation = Expectation(FULL_DECK, hand_size, players)
        self.cards: list[Card] = []
        self.updates: list[Update] = []
        self.hidden = False  # everything is under something that the watcher does not notice
        self._view = Shift(100, 640 + 360j)
        self._unseen: CellMask | None = None  # while unplugged, what has been stirred
        self._skipped = 0.0

    @property
    def calls(self) -> list[dict[str, list[str]]]:
        calls = [update.call for update in self.updates if update.call]
        return [{seat: sorted(hand) for seat, hand in call.hands.items()} for call in calls]

    @property
    def problems(self) -> list[Problem]:
        return [problem for update in self.updates for problem in update.problems]

    def lay(self, ranks: str, places: tuple[complex, ...], **how) -> list[Card]:
        """`ranks` is such as "7 Q", with "-" for a face-down card."""
        cards = [Card(None if r == "-" else r, p, **how) for r, p in zip(ranks.split(), places, strict=True)]
        self.cards += cards
        self._stir(cards)
        return cards

    def play(self, top: str, bottom: str, askew: complex = 0j) -> list[Card]:
        cards = self.lay(top, tuple(place + askew for place in TOP))
        cards += self.lay(bottom, tuple(place + askew for place in BOTTOM))
        self.wait(1)
        return cards

    def remove(self, cards: list[Card]) -> None:
        self.cards = [card for card in self.cards if card not in cards]
        self._stir(cards)

    def move(self, cards: list[Card], by: complex) -> None:
        before = self._area(cards)
        for card in cards:
            card.place += by
        self._stir(cards, before)

    def sweep(self) -> None:
        self.remove([card for card in self.cards if abs(card.place.real) < 2.3])
        self.wait(0.8)

    def knock(self, pixels: complex, measured: bool = True) -> None:
        self._view = self._view.then(Shift(1, pixels))
        shift, looks = (Shift(1, pixels), 3) if measured else (None, 15)
        for _ in range(looks):
            self._follow(Observation(self._now, GRID, unsteady=True))
        self._follow(Observation(self._now, GRID, shift, unseen_s=looks / 10, changed=EVERYWHERE))

    @contextmanager
    def unplugged(self, seconds: float = 20) -> Iterator[None]:
        """The follower is shown nothing of what is done meanwhile."""
        self._unseen = 0
        yield
        stirred, self._unseen = self._unseen, None
        self._skipped += seconds
        self._follow(Observation(self._now, GRID, unseen_s=seconds, moving=stirred))
        self._follow(Observation(self._now, GRID, changed=stirred))

    def wait(self, seconds: float) -> None:
        for _ in range(round(10 * seconds)):
            occluded = self._area([card for card in self.cards if card.held])
            cards = () if self.hidden else tuple(self._detect(c) for c in self.cards if not c.overlooked)
            backs = tuple(card.back for card in self.cards if card.rank is None)
            foreground = self._area([card for card in self.cards if not card.on_the_cloth])
            seen = Observation(
                self._now, GRID, read=EVERYWHERE, examined=~occluded, occluded=occluded, cards=cards
            )
            self._follow(replace(seen, backs=backs, foreground=foreground))

    @property
    def _now(self) -> float:
        return len(self.updates) / 10 + self._skipped

    def _follow(self, observation: Observation) -> None:
        if self._unseen is None:
            self.updates.append(self.follower.follow(observation, self.expectation))
        else:
            self._unseen |= observation.moving

    def _stir(self, cards: list[Card], also: CellMask = 0) -> None:
        area = self._area(cards) | also
        self._follow(Observation(self._now, GRID, moving=area))
        self._follow(Observation(self._now, GRID, changed=area))

    def _area(self, cards: list[Card]) -> CellMask:
        area = 0
        for card in cards:
            area |= GRID.inside(self._detect(card).outline)
        return area

    def _detect(self, card: Card) -> Detection:
        x, y = card.place.real, card.place.imag
        dx, dy = 0.36 * card.scale, 0.5 * card.scale
        outline = self._view.outline(((x - dx, y - dy), (x + dx, y - dy), (x + dx, y + dy), (x - dx, y + dy)))
        if card.rank is None:
            return Detection(outline, None, face_down=True)
        rank, chance = (card.rank, 0.99) if card.legible else (None, card.chance)
        scores = {card.rank: chance} | ({card.rival: 1 - chance} if card.rival else {})
        return Detection(outline, rank, scores, face_shows=card.face_shows, corners=outline[:1])
