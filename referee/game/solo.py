"""Solo: one player against the deck, until every sum has been answered right."""

from referee.game.position import Outcome, Position, Turn
from referee.game.rules import Rules


class Solo(Rules):
    name = "solo"
    title = "Solo"
    summary = "Turn two cards and give their product. Those you get wrong come round again."
    players = range(1, 2)
    answer_modes = ("type", "think")
    needs_answer = True
    repeats_mistakes = True

    def decide(self, position: Position, turn: Turn, products: dict[str, int]) -> Outcome:
        if turn.answered_by:
            return self.award(position, turn.answered_by)
        position.to_repeat += position.clear_table()
        return Outcome("wrong")

    def play(self, position: Position, turn: Turn, products: dict[str, int]) -> Outcome:
        outcome = super().play(position, turn, products)
        (seat,) = position.piles
        if position.to_repeat and not position.piles[seat]:
            position.piles[seat], position.to_repeat = position.to_repeat, 0
            position.turned = {}
            position.round += 1
        return outcome

    def how_to_play(self) -> list[tuple[str, str]]:
        return [
            (
                "A turn",
                "Turn over two cards and multiply them. If your answer is right, they go on your right pile. "
                "If not, they go on your wrong pile.",
            ),
            (
                "Another round",
                "When you have no cards left to turn, shuffle the wrong pile and play with that.",
            ),
            ("The end", f"You have won when every card is on the right pile.{self.time_limit()}"),
        ]
