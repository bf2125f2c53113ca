"""Speed: one sum between two players, and the first right answer takes it."""

from referee.game.position import Hands, Outcome, Position, Turn
from referee.game.rules import Rules


class Speed(Rules):
    name = "speed"
    title = "Speed"
    summary = "Turn one card each, together. The first to give the product of the two takes both."
    players = range(2, 3)
    answer_modes = ("type", "think")
    hand_size = 1
    needs_answer = True
    race = True

    def factors(self, hands: Hands) -> dict[str, tuple[int, ...]]:
        return dict.fromkeys(hands, tuple(self.value(hand[0]) for hand in hands.values()))

    def decide(self, position: Position, turn: Turn, products: dict[str, int]) -> Outcome:
        return self.award(position, turn.answered_by) if turn.answered_by else self.abandon(position)

    def how_to_play(self) -> list[tuple[str, str]]:
        return [
            (
                "A turn",
                "Both players turn over one card at once. Multiply the two cards in your head, and buzz when "
                "you know the answer. A right answer wins both cards.",
            ),
            (
                "A slip",
                "After a wrong answer the other player has a go. If both are wrong, put the cards aside.",
            ),
            (
                "The end",
                f"Stop when the piles run out.{self.time_limit()} Whoever has won the most cards wins.",
            ),
        ]
