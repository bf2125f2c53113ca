"""Multiplication war, and the two games that differ from it only in what is multiplied."""

from referee.errors import refusal
from referee.game.position import Hands, Outcome, Position, Turn
from referee.game.rules import Rules
from referee.messages.phrase import Phrase, cards, sentences


class Multiplication(Rules):
    name = "multiplication"
    has_wars = True
    biggest_wins = True
    keeps_to_tables = True

    def decide(self, position: Position, turn: Turn, products: dict[str, int]) -> Outcome:
        rivals = [seat for seat in position.at_war if seat in products] or list(products)
        best = max([products[seat] for seat in rivals])
        tied = [seat for seat in rivals if products[seat] == best]
        if len(tied) == 1:
            return self.award(position, tied[0])
        able = [seat for seat in position.holding(self.hand_size) if seat in tied]
        if not able:
            return self.give_back(position)
        if len(able) == 1:
            return self.award(position, able[0], "forfeit")
        position.declare_war(able)
        return Outcome("war")

    def how_to_play(self) -> dict[str, Phrase]:
        hand = cards(self.hand_size)
        end = Phrase("games.multiplication.end", hand=hand)
        return {
            "turn": Phrase("games.multiplication.turn", hand=hand),
            "war": Phrase("games.multiplication.war", hand=hand),
            "slip": Phrase("games.multiplication.slip"),
            "end": sentences(end, self.time_limit(), Phrase("games.multiplication.winner")),
        }


class TableOfTheDay(Multiplication):
    name = "table"
    takes_options = ("table", *Multiplication.takes_options)
    hand_size = 1
    keeps_to_tables = False  # the day's table is everybody's

    def check_options(self) -> None:
        super().check_options()
        if self.options.table is None:
            raise refusal("no_table")

    def factors(self, hands: Hands) -> dict[str, tuple[int, ...]]:
        return {seat: (self.value(hand[0]), self.options.table or 1) for seat, hand in hands.items()}

    def how_to_play(self) -> dict[str, Phrase]:
        return super().how_to_play() | {"turn": Phrase("games.table.turn", table=self.options.table)}


class ThreeCards(Multiplication):
    name = "three-cards"
    hand_size = 3
