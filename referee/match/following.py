"""Joins the table to the game: says what to expect, and passes on what was seen."""

from typing import TYPE_CHECKING

from referee.errors import UsageError
from referee.game import Hands
from referee.match.events import problem_event
from referee.match.history import History
from referee.match.scorer import Places, Scorer
from referee.match.settings import Json
from referee.match.status import Status, problem_status, wait_status
from referee.messages.observation import Observation
from referee.table.expectation import Expectation
from referee.table.follower import Follower
from referee.table.update import CardView, Problem, Update
from referee.text import ENGLISH

if TYPE_CHECKING:
    import numpy as np

_USUAL_PLACES = {"left": (0.25, 0.5), "top": (0.5, 0.25), "right": (0.75, 0.5), "bottom": (0.5, 0.75)}


class Following:
    def __init__(self, scorer: Scorer) -> None:
        self.held = False
        self.update = Update(0.0)
        self.already_scored: Hands = {}  # a saved game's last hands, which may be lying there still
        self._scorer = scorer
        self._follower = Follower()
        self._size = 1, 1
        self._fixed_seats: Places = {}
        self._seated_for: History | None = None  # the game whose seats the follower has; None between games
        self._advice: dict[int | None, str] = {}
        self._there_at_the_call: set[int] = set()

    def start_afresh(self) -> None:
        """For a new picture, or a jump in time. Once play has begun, what lies there may have been scored."""
        begun = self._scorer.history.turns or any(card.spent for card in self.update.cards)
        self._follower, self.update, self._seated_for = Follower(), Update(0.0), None
        if begun:
            self._follower.spend_table()

    @property
    def look_again(self) -> int:
        """The parts of the picture that the follower wants another view of."""
        return self._follower.look_again

    def spend_table(self) -> None:
        self._follower.spend_table()

    def name_card(self, card: int, rank: str) -> None:
        if not self._follower.name_card(card, rank):
            raise UsageError("That card is no longer on the table.")

    def ignore_card(self, card: int) -> None:
        if not self._follower.ignore_card(card):
            raise UsageError("That card is no longer on the table.")

    def see(self, observation: Observation, image: "np.ndarray", fixed_seats: Places) -> None:
        """`fixed_seats` are a profile's, as fractions of the picture."""
        self._size = image.shape[1], image.shape[0]
        self._keep_seats(fixed_seats)
        update = self.update = self._follower.follow(observation, self._expectation())
        if self.held:
            return
        scorer = self._scorer
        new_cards = {card.id for card in update.cards if card.rank and card.seat and not card.spent}
        if self._thinking() and (update.swept or new_cards - self._there_at_the_call):
            scorer.reveal()
        for problem in update.problems:
            self._advice[problem.card] = self._explain(problem, image)
            status = self._problem_status(problem)
            scorer.see_problem(problem_event(problem.kind, problem.seat, status.message))
        if update.call:
            self._take_turn(update.call.hands)
        scorer.keep_time(turn_begun=bool(new_cards) and not update.call)

    def _thinking(self) -> bool:
        history = self._scorer.history
        return bool(history.yet_to_answer) and history.turns[-1].entry.asks == "think"

    def _take_turn(self, hands: Hands) -> None:
        self._there_at_the_call, self._advice = {card.id for card in self.update.cards}, {}
        if not self._scorer.history.turns and _unordered(hands) == _unordered(self.already_scored):
            return
        self._scorer.see_turn(hands, self._fractions())
        self._seated_for = self._scorer.history  # if that is over, the next look finds the seats afresh

    def _fractions(self) -> Places:
        width, height = self._size
        return {seat: (x / width, y / height) for seat, (x, y) in self._follower.seats.items()}

    def _keep_seats(self, fixed_seats: Places) -> None:
        """Seats are found afresh for each game, since the next group may sit otherwise."""
        history = self._scorer.history
        game = None if history.ending else history
        count = len(history.seats) if game and history.seated else self._scorer.settings.player_count
        if len(fixed_seats) not in history.rules.players or count not in (None, len(fixed_seats)):
            fixed_seats = {}
        if game is not self._seated_for or fixed_seats != self._fixed_seats:
            self._seated_for, self._fixed_seats = game, fixed_seats
            self._seat(fixed_seats)
            if fixed_seats and game and history.seated:
                self._scorer.seat(fixed_seats)
        # When only some of the players turn, their spreads cannot show which seats they are.
        if game and history.seated and not self._follower.seats and history.sitting_out:
            self._seat(history.places or {seat: _USUAL_PLACES[seat] for seat in history.seats})

    def _seat(self, places: Places) -> None:
        width, height = self._size
        self._follower.new_game({seat: (x * width, y * height) for seat, (x, y) in places.items()} or None)

    def _expectation(self) -> Expectation:
        history = self._scorer.history
        rules, position = history.rules, history.position
        players = len(self._follower.seats) or self._scorer.settings.player_count
        if history.ending or history.natural_ending:
            return Expectation(rules.deck, rules.hand_size, players)
        return Expectation(
            rules.copies_left(position),
            rules.hand_size,
            len(history.seats) if history.seated else players,
            rules.turning(position) if history.sitting_out else None,
            war=bool(position.at_war),
        )

    def _explain(self, problem: Problem, image: "np.ndarray") -> str:
        card = next((card for card in self.update.cards if card.id == problem.card), None)
        if problem.kind != "unreadable" or card is None:
            return ""
        from referee.placement import explain_card  # needs OpenCV, which keeping a score does not

        advice = explain_card(image, card.outline)
        return ENGLISH.say(advice.message) if advice else ""

    def _problem_status(self, problem: Problem) -> Status:
        return problem_status(self._scorer.history, problem, self._advice.get(problem.card, ""))

    def status(self) -> Status:
        history, update = self._scorer.history, self.update
        standing = [problem for problem in update.standing if problem.kind != "missed"]
        if standing:
            return self._problem_status(standing[0])
        status = wait_status(history, update.wait)
        if history.turns and not history.turns[-1].entry.hands and status.kind == "watching":
            return problem_status(history, Problem("missed"))
        return status

    def cards(self) -> list[Json]:
        """The face-up cards, for drawing."""
        troubled = {problem.card for problem in self.update.standing}
        return [
            {
                "id": card.id,
                "outline": [[round(float(x), 1), round(float(y), 1)] for x, y in card.outline],
                "rank": card.rank,
                "seat": card.seat,
                "state": self._card_state(card, card.id in troubled),
            }
            for card in self.update.cards
        ]

    @staticmethod
    def _card_state(card: CardView, troubled: bool) -> str:
        return "spent" if card.spent else "unsure" if card.rank is None else "problem" if troubled else "new"


def _unordered(hands: Hands) -> list[list[str]]:
    return [sorted(hand) for hand in hands.values()]
