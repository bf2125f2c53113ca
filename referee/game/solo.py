"""Solo: one player against the deck, until every sum has been answered right."""

from referee.game.position import Outcome, Position, Turn
from referee.game.rules import Rules
from referee.messages.phrase import Phrase, sentences


class Solo(Rules):
    name = "solo"
    players = range(1, 2)
    answer_modes = ("type", "aloud", "listen", "think")  # here `think` is another word for `aloud`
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

    def how_to_play(self) -> dict[str, Phrase]:
        return {
            "turn": Phrase("games.solo.turn"),
            "round": Phrase("games.solo.round"),
            "end": sentences(Phrase("games.solo.end"), self.time_limit()),
        }
