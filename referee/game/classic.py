"""Classic War: the high card wins, and won cards come round again."""

from referee.errors import refusal
from referee.game.position import Ending, Outcome, Position, Turn
from referee.game.rules import Rules
from referee.messages.phrase import Phrase, cards, sentences, series
from referee.ranks import RANKS

ACE_HIGH = 14


class ClassicWar(Rules):
    name = "war"
    takes_options = ("down", "short_wars", "jokers", "numbers_only", "minutes", "max_wars")
    answer_modes = ("show",)
    hand_size = 1
    multiplies = False
    has_wars = True

    @property
    def down(self) -> int:
        return 1 if self.options.down is None else self.options.down

    def check_options(self) -> None:
        super().check_options()
        if self.options.jokers and self.options.deck == "printed":
            raise refusal("printed_jokers")
        if self.options.jokers and self.options.numbers_only:
            raise refusal("numbers_and_jokers")

    def value(self, rank: str) -> int:
        return ACE_HIGH if rank == "A" else super().value(rank)

    def choose_cards(self) -> dict[str, int]:
        ranks = [rank for rank in RANKS[self.options.deck] if rank != "JOKER"]
        if self.options.numbers_only:
            ranks = [rank for rank in ranks if 2 <= self.value(rank) <= 10]
        return dict.fromkeys(ranks, 4) | ({"JOKER": 2} if self.options.jokers else {})

    def copies_left(self, position: Position) -> dict[str, int]:
        return dict(self.deck)

    def face_down(self, position: Position) -> int:
        if not position.at_war:
            return 0
        if self.options.short_wars and not position.playing_on:
            return min(self.down, *(position.piles[seat] - 1 for seat in position.at_war))
        return self.down

    def decide(self, position: Position, turn: Turn, products: dict[str, int]) -> Outcome:
        best = max(products.values())
        tied = [seat for seat, strength in products.items() if strength == best]
        if len(tied) == 1:
            return self.award(position, tied[0])
        able = position.holding(1 if self.options.short_wars else self.down + 1)
        for seat, pile in position.piles.items():
            if pile and seat not in able:  # out of the game, and their last cards join the stakes
                position.lay(seat, pile)
        if not able:
            position.drawn = tuple(products)
            return self.abandon(position)
        if len(able) == 1:
            return self.award(position, able[0], "forfeit")
        position.declare_war(able)
        return Outcome("war")

    def collect(self, position: Position, seat: str, count: int) -> None:
        position.piles[seat] += count

    def scores(self, position: Position) -> dict[str, int]:
        return dict(position.piles)

    def ending(self, position: Position) -> Ending | None:
        if position.drawn and not position.playing_on and not any(position.piles.values()):
            return Ending("stalemate", position.drawn)
        ending, limit = super().ending(position), self.options.max_wars
        if not ending and limit and position.wars >= limit and not position.at_war:
            return Ending("wars", self.leaders(position))
        return ending

    def how_to_play(self) -> dict[str, Phrase]:
        wars, minutes = self.options.max_wars, self.time_limit()
        return {
            "turn": Phrase("games.war.turn", order=series(sorted(self.ranks, key=self.value))),
            "war": sentences(
                Phrase("games.war.war" if self.down else "games.war.war_face_up", down=cards(self.down)),
                Phrase("games.war.short_wars" if self.options.short_wars else "games.war.short_is_out"),
            ),
            "end": sentences(
                Phrase("games.war.end"),
                Phrase("games.war.max_wars", wars=wars) if wars else None,
                minutes,
                Phrase("games.war.winner") if wars or minutes else None,
            ),
        }
