"""Multiplication war, and the two games that differ from it only in what is multiplied."""

from referee.errors import UsageError
from referee.game.position import Hands, Outcome, Position, Turn
from referee.game.rules import Rules
from referee.game.wording import cards


class Multiplication(Rules):
    name = "multiplication"
    title = "Multiplication war"
    summary = "Turn two cards each and multiply them. The biggest product takes the cards."
    has_wars = True
    biggest_wins = True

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

    def what_to_multiply(self) -> str:
        return "multiplies them"

    def how_to_play(self) -> list[tuple[str, str]]:
        hand = cards(self.hand_size)
        return [
            (
                "A turn",
                f"Each player turns over {hand}, {self.what_to_multiply()} and says the answer. The biggest "
                "answer wins all the cards on the table. Keep what you win apart: it is not played again.",
            ),
            (
                "A war",
                "When the biggest answers are equal, leave every card where it is. The tied players turn "
                f"{hand} each again, and the winner has them all. If only one of them has enough cards, "
                "that player wins. If none has, all pick up their own cards and add them to their winnings.",
            ),
            (
                "A slip",
                "Spot another player's wrong answer and the cards on the table are yours, even in a war.",
            ),
            (
                "The end",
                f"Stop when there are no longer two players with {hand} to turn.{self.time_limit()} "
                "Whoever has won the most cards wins the game, and equal piles share it.",
            ),
        ]


class TableOfTheDay(Multiplication):
    name = "table"
    title = "Table of the day"
    summary = "Turn one card each and multiply it by the number of the day."
    takes_options = ("table", *Multiplication.takes_options)
    hand_size = 1

    def check_options(self) -> None:
        super().check_options()
        if self.options.table is None:
            raise UsageError("--game table needs the number of the day: add, say, --table 7.")

    def factors(self, hands: Hands) -> dict[str, tuple[int, ...]]:
        return {seat: (self.value(hand[0]), self.options.table or 1) for seat, hand in hands.items()}

    def what_to_multiply(self) -> str:
        return f"multiplies it by {self.options.table}"


class ThreeCards(Multiplication):
    name = "three-cards"
    title = "Three cards"
    summary = "Turn three cards each and multiply all three."
    hand_size = 3
