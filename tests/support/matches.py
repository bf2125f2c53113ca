"""A table without a camera: turns are entered by hand, or handed over as the follower would."""

import json
import typing

from referee.messages.commands import Command
from referee.messages.events import Event, Keep
from referee.messages.settings import Settings
from referee.runtime.keeper import Keeper
from referee.runtime.table import Table
from referee.score.following import Followed
from referee.score.log import USUAL_SEATS
from referee.score.seating import USUAL_PLACES
from referee.score.settings import changed
from referee.table.update import Call, CardView, Problem, Update
from referee.text import ENGLISH

COMMANDS = sorted(command.__struct_config__.tag for command in typing.get_args(Command))
_HALF_LAID = (CardView(0, ((0, 0),) * 4, "2", "left", spent=False),)


def new_table(attended=True, remembered=None, saving=False, **settings):
    table = Table(changed(Settings(), settings), attended=attended)
    table.keeper = Keeper(table, remembered, saving)
    return table


def state_of(table):
    """As the page gets it."""
    return json.loads(json.dumps(ENGLISH.render(table.state), allow_nan=False))


def history_of(table):
    return table.ask(lambda match: match.series.history)


class Played:
    def __init__(self, **options):
        self.table = new_table(**options)
        self.events, self.journals, self.now = [], {}, 0.0
        self.table.listen(self._note)

    def _note(self, news):
        if isinstance(news, Event):
            self.events.append(ENGLISH.render(news))
        elif isinstance(news, Keep):
            self.journals.setdefault(news.game, []).append(news.action)

    @property
    def state(self):
        return state_of(self.table)

    @property
    def history(self):
        return history_of(self.table)

    @property
    def scores(self):
        return [player.score for player in self.table.state.players]

    def of_kind(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def do(self, command, **arguments):
        self.table.command({"do": command} | arguments)
        self.table.keeper.flush()

    def see(self, *hands, seats=None, after=5.0):
        """Each hand is its ranks with spaces between, and "" for a seat that does not turn."""
        self.wait(after, turn_begun=True)
        seats = seats or USUAL_SEATS[len(hands)]
        turned = {seat: tuple(hand.split()) for seat, hand in zip(seats, hands, strict=True) if hand}
        self.table.send(
            Followed(Update(self.now, Call(turned)), {seat: USUAL_PLACES[seat] for seat in seats})
        )

    def trouble(self, kind):
        self.table.send(Followed(Update(self.now, problems=(Problem(kind, rank="K"),)), {}))

    def wait(self, seconds, turn_begun=False):
        self.now += seconds
        self.table.send(Followed(Update(self.now, cards=_HALF_LAID if turn_begun else ()), {}))
