"""A match without a camera: turns are entered by hand, or handed over as the follower would."""

from referee.match.entry import usual_seats
from referee.match.events import problem_event
from referee.match.match import Match
from referee.match.settings import Settings


class Played:
    def __init__(self, attended=True, remembered=None, **settings):
        self.match = Match(Settings().changed(settings), remembered=remembered, attended=attended)
        self.events, self.journals = [], {}
        self.match.on_event(self.events.append)
        self.match.on_action(lambda game, action: self.journals.setdefault(game, []).append(action))

    @property
    def state(self):
        return self.match.state()

    @property
    def scores(self):
        return [player["score"] for player in self.state["players"]]

    def of_kind(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def do(self, command, **arguments):
        self.match.command({"do": command} | arguments)

    def see(self, *hands, seats=None, after=5.0):
        """Each hand is its ranks with spaces between, and "" for a seat that does not turn."""
        self.wait(after, turn_begun=True)
        seats = seats or usual_seats(len(hands))
        turned = {seat: hand.split() for seat, hand in zip(seats, hands, strict=True) if hand}
        with self.match.changing():
            self.match.scorer.see_turn(turned, dict.fromkeys(seats, (0.5, 0.5)))

    def trouble(self, kind):
        with self.match.changing():
            self.match.scorer.see_problem(problem_event(kind, None, kind))

    def wait(self, seconds, turn_begun=False):
        scorer = self.match.scorer
        with self.match.changing():
            scorer.advance(scorer.now + seconds, self.match.following.held)
            scorer.keep_time(turn_begun)
