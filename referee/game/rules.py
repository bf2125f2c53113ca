"""What all the games share: the deck, the deal, and the steps of a turn. A game fills in `decide`."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from referee.errors import refusal
from referee.game.position import Ending, Hands, Outcome, Picks, Position, Turn, Verdict
from referee.messages.actions import result_of
from referee.messages.answer_modes import ANSWER_MODES
from referee.messages.phrase import Phrase, cards, one_of
from referee.messages.settings import Options, flag
from referee.ranks import RANKS

FACE_VALUES = {"A": 1, "J": 11, "Q": 12, "K": 13, "JOKER": 15}


class Rules(ABC):
    name: ClassVar[str]  # as typed after --game, and its table in the catalogue's games.toml
    takes_options: ClassVar[tuple[str, ...]] = ("up_to", "pictures", "minutes")
    players: ClassVar[range] = range(2, 5)
    answer_modes: ClassVar[tuple[str, ...]] = ANSWER_MODES  # the first is the default
    hand_size: ClassVar[int] = 2
    multiplies: ClassVar[bool] = True
    operator: ClassVar[str] = "times"  # how the catalogue writes and says what `result` does
    has_wars: ClassVar[bool] = False
    biggest_wins: ClassVar[bool] = False  # so a report may put a lost turn down to a small product
    needs_answer: ClassVar[bool] = False  # an answer decides the turn, not the cards
    race: ClassVar[bool] = False  # everybody has the same sum, and whoever buzzes first answers
    picks_factors: ClassVar[bool] = False  # the referee chooses each child's other factor
    keeps_to_tables: ClassVar[bool] = False  # a child is not asked a sum that is beyond their level
    repeats_mistakes: ClassVar[bool] = False  # wrong answers make a pile that is played again

    def __init__(self, options: Options) -> None:
        self.options = options
        self.check_options()
        self.deck = self.choose_cards()
        self.ranks = tuple(self.deck)
        self.size = sum(self.deck.values())
        self._values = functools.cache(lambda hand: tuple(map(self.value, hand)))

    # The deck

    def check_options(self) -> None:
        """Raises UsageError for options that do not fit this game, or each other."""
        options = self.options
        for option in options.asked_for():
            if option not in self.takes_options:
                raise refusal("not_an_option", flag=flag(option), game=self.name)
        if options.pictures and options.deck == "printed":
            raise refusal("printed_pictures")
        if options.pictures and options.up_to:
            raise refusal("pictures_and_up_to")

    def value(self, rank: str) -> int:
        if rank in FACE_VALUES:
            return min(FACE_VALUES[rank], self.options.pictures or FACE_VALUES[rank])
        return int(rank)

    def choose_cards(self) -> dict[str, int]:
        """The copies of each rank that are played with."""
        ranks = [rank for rank in RANKS[self.options.deck] if rank != "JOKER"]
        return {rank: 4 for rank in ranks if self.value(rank) <= (self.options.up_to or 12)}

    def copies_left(self, position: Position) -> dict[str, int]:
        if position.playing_on:
            return dict(self.deck)
        return {rank: max(0, copies - position.turned.get(rank, 0)) for rank, copies in self.deck.items()}

    def check_players(self, players: int) -> None:
        if players not in self.players:
            allowed = one_of(self.players)
            raise refusal("players", game=self.title, allowed=allowed, count=self.players[-1], given=players)
        if self.size // players < self.hand_size:
            raise refusal("too_few_cards", cards=cards(self.size), players=players)

    def deal(self, seats: Sequence[str]) -> Position:
        return Position(dict.fromkeys(seats, self.size // len(seats)), dict.fromkeys(seats, 0))

    # A turn

    def turning(self, position: Position) -> tuple[str, ...]:
        """The seats that turn cards next."""
        return position.at_war or position.holding(self.hand_size)

    def face_down(self, position: Position) -> int:
        """The cards that each of them lays face down first."""
        return 0

    def factors(self, hands: Hands) -> dict[str, tuple[int, ...]]:
        """The numbers that each seat multiplies."""
        return {seat: self._values(tuple(hand)) for seat, hand in hands.items()}

    def sums(self, hands: Hands, picks: Picks | None) -> dict[str, tuple[int, ...]]:
        """Each seat's factors, with the one that the referee picked, if it does."""
        own = self.factors(hands)
        return {seat: (*own[seat], (picks or {}).get(seat, 1)) for seat in own} if self.picks_factors else own

    def result(self, factors: Sequence[int]) -> int:
        return result_of(factors, self.operator)

    def play(self, position: Position, turn: Turn, products: dict[str, int]) -> Outcome:
        """Moves the cards of one turn. A corrected history may hold a turn that nobody was due to play."""
        down = self.face_down(position)
        for seat in turn.hands or self.turning(position):
            position.lay(seat, down + self.hand_size, turn.hands.get(seat, ()))
        if turn.given_to:
            return self.award(position, turn.given_to, "given")
        if not turn.hands:
            return self.abandon(position)
        return self.decide(position, turn, products)

    @abstractmethod
    def decide(self, position: Position, turn: Turn, products: dict[str, int]) -> Outcome:
        """Says what becomes of the cards on the table, and moves them."""

    def collect(self, position: Position, seat: str, count: int) -> None:
        position.winnings[seat] += count

    def award(self, position: Position, seat: str, verdict: Verdict = "won") -> Outcome:
        count = position.clear_table()
        self.collect(position, seat, count)
        return Outcome(verdict, seat, count)

    def abandon(self, position: Position) -> Outcome:
        position.unclaimed += position.clear_table()
        return Outcome("unclaimed")

    def give_back(self, position: Position) -> Outcome:
        for seat, count in position.stakes.items():
            self.collect(position, seat, count)
        position.clear_table()
        return Outcome("returned")

    # The end

    def scores(self, position: Position) -> dict[str, int]:
        return dict(position.winnings)

    def leaders(self, position: Position) -> tuple[str, ...]:
        scores = self.scores(position)
        best = max(scores.values())
        return tuple(seat for seat, score in scores.items() if score == best)

    def ending(self, position: Position) -> Ending | None:
        if len(self.turning(position)) < self.players[0]:
            return Ending("cards", self.leaders(position))
        return None

    # For people

    @property
    def title(self) -> Phrase:
        return Phrase(f"games.{self.name}.title")

    @property
    def summary(self) -> Phrase:
        return Phrase(f"games.{self.name}.summary")

    @abstractmethod
    def how_to_play(self) -> dict[str, Phrase]:
        """The rules with these options, by their keys in the catalogue's `games.heading`."""

    def time_limit(self) -> Phrase | None:
        """A sentence to add to the rule for the end, if there is a limit."""
        return Phrase("games.time_limit", count=self.options.minutes) if self.options.minutes else None
