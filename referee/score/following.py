"""Joins the table to the game: tells the follower who sits where and what to expect."""

import math
from typing import NamedTuple

from referee.messages.actions import Places
from referee.messages.inputs import Look
from referee.score.history import History
from referee.score.seating import USUAL_PLACES, matched
from referee.score.series import Series
from referee.score.settings import player_count
from referee.table.expectation import Expectation
from referee.table.follower import Follower
from referee.table.update import Call, Update

_MOVED = 0.1  # of the picture; a seat that is found this far from its recorded place is recorded again


class Followed(NamedTuple):
    """What the table makes of a look, with the seats under the game's names for them."""

    update: Update
    places: Places


class Following:
    def __init__(self, series: Series) -> None:
        self.follower = Follower()
        self._series = series
        self._fixed_seats: Places = {}
        self._seated_for: History | None = None  # the game whose seats the follower has; None between games

    def find_seats_again(self) -> None:
        self._seated_for = None

    def note_call(self) -> None:
        """A first turn's seats stay for its game. If that is over, the next look finds them afresh."""
        self._seated_for = self._series.history

    def follow(self, look: Look) -> Followed:
        self._series.size = look.size
        self._keep_seats(look.fixed_seats)
        was_seated, history = bool(self.follower.seats), self._series.history
        update = self.follower.follow(look.observation, self._expectation())
        width, height = look.size
        places = {seat: (x / width, y / height) for seat, (x, y) in self.follower.seats.items()}
        if update.call and not was_seated and self._seated_for and len(places) == len(history.places):
            moved = matched(places, history.places, look.size)
            hands = {moved[seat]: hand for seat, hand in update.call.hands.items()}
            places, update = self._reseat(places), update._replace(call=Call(hands))
        return Followed(update, places)

    def _reseat(self, found: Places) -> Places:
        """Gives each place to the child who was on that side, whatever the picture would call it."""
        known = self._series.history.places
        if known:
            moved = {old: new for new, old in matched(found, known, self._series.size).items()}
            found = {seat: found[moved[seat]] for seat in self._series.history.seats}
        if not known or any(math.dist(found[seat], at) > _MOVED for seat, at in known.items()):
            self._series.scorer.place(found)
        self._seat(found)
        return found

    def _keep_seats(self, fixed_seats: Places) -> None:
        """Seats are found afresh for each game, since the next group may sit otherwise."""
        history = self._series.history
        game = None if history.ending else history
        under_way = bool(game and history.seated)
        count = len(history.seats) if under_way else player_count(self._series.settings)
        if len(fixed_seats) not in history.rules.players or count not in (None, len(fixed_seats)):
            fixed_seats = {}
        self._series.finds_seats = not fixed_seats
        if game is not self._seated_for or fixed_seats != self._fixed_seats:
            self._seated_for, self._fixed_seats = game, fixed_seats
            (self._reseat if fixed_seats and under_way else self._seat)(fixed_seats)
        # When only some of the players turn, their spreads cannot show which seats they are.
        if under_way and not self.follower.seats and history.sitting_out:
            self._seat(history.places or {seat: USUAL_PLACES[seat] for seat in history.seats}, lost=True)

    def _seat(self, places: Places, lost: bool = False) -> None:
        width, height = self._series.size
        pixels = {seat: (x * width, y * height) for seat, (x, y) in places.items()}
        self.follower.new_game(pixels or None, lost)

    def _expectation(self) -> Expectation:
        history = self._series.history
        rules, position = history.rules, history.position
        players = len(self.follower.seats) or player_count(self._series.settings)
        if history.ending or history.natural_ending:
            return Expectation(rules.deck, rules.hand_size, players)
        return Expectation(
            rules.copies_left(position),
            rules.hand_size,
            len(history.seats) if history.seated else players,
            rules.turning(position) if history.sitting_out else None,
            war=bool(position.at_war),
        )
