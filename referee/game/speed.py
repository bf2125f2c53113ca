"""Speed: one sum between two players, and the first right answer takes it."""

from referee.game.position import Hands, Outcome, Position, Turn
from referee.game.rules import Rules
from referee.messages.phrase import Phrase, sentences


class Speed(Rules):
    name = "speed"
    players = range(2, 3)
    answer_modes = ("type", "aloud", "listen", "think")  # here `think` is another word for `aloud`
    hand_size = 1
    needs_answer = True
    race = True

    def factors(self, hands: Hands) -> dict[str, tuple[int, ...]]:
        return dict.fromkeys(hands, tuple(self.value(hand[0]) for hand in hands.values()))

    def decide(self, position: Position, turn: Turn, products: dict[str, int]) -> Outcome:
        return self.award(position, turn.answered_by) if turn.answered_by else self.abandon(position)

    def how_to_play(self) -> dict[str, Phrase]:
        return {
            "turn": Phrase("games.speed.turn"),
            "slip": Phrase("games.speed.slip"),
            "end": sentences(Phrase("games.speed.end"), self.time_limit(), Phrase("games.speed.winner")),
        }
