"""Coach: the highest card wins, and the referee picks what each child multiplies theirs by."""

from referee.game.multiplication import Multiplication
from referee.game.position import Outcome, Position, Turn
from referee.messages.phrase import Phrase


class Coach(Multiplication):
    name = "coach"
    hand_size = 1
    biggest_wins = False
    picks_factors = True

    def decide(self, position: Position, turn: Turn, products: dict[str, int]) -> Outcome:
        return super().decide(
            position, turn, {seat: self.value(card) for seat, (card,) in turn.hands.items()}
        )

    def how_to_play(self) -> dict[str, Phrase]:
        return super().how_to_play() | {"turn": Phrase("games.coach.turn"), "war": Phrase("games.coach.war")}
