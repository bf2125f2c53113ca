"""Addition war, for the youngest."""

from referee.game.multiplication import Multiplication
from referee.messages.phrase import Phrase


class Addition(Multiplication):
    name = "addition"
    operator = "plus"
    keeps_to_tables = False

    def how_to_play(self) -> dict[str, Phrase]:
        return super().how_to_play() | {"turn": Phrase("games.addition.turn")}
