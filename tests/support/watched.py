"""A whole referee but for the pixels: a test lays cards, and the real parts do the rest."""

from contextlib import contextmanager
from dataclasses import replace

from referee.messages.area import EVERYWHERE, Shift
from referee.messages.inputs import CameraStatus, Look, NewPicture, Orientation
from referee.messages.observation import Observation
from referee.messages.phrase import verbatim
from tests.support.matches import Played
from tests.support.table_top import GRID, TableTop

SIZE = 1280, 720


class WatchedTable(TableTop):
    """`game` is the running referee. The cards stay where they are when it is restarted."""

    def __init__(self, **options):
        super().__init__()
        self._options = {"camera": "0", "saving": True, "names": ["Ada", "Ben"]} | options
        self._started = 0.0
        self.game = Played(**self._options)

    def turn(self, top, bottom):
        """Lays a turn, and sweeps it once there has been time to call it."""
        self.play(top, bottom)
        self.wait(1)
        self.sweep()

    @contextmanager
    def unplugged(self, seconds=20):
        with super().unplugged(seconds):
            self.game.table.send(CameraStatus(verbatim("The camera has gone.")))
            yield
            self.game.table.send(CameraStatus())

    def show_other_deck(self):
        """For a while, it sees only cards of the kind that is not in use."""
        for _ in range(30):
            self._follow(Observation(self._now, GRID, read=EVERYWHERE, other_deck=4))

    def restart(self):
        """As after a kill: the last referee gives no last event."""
        self.game.table.keeper.close()
        self.game, self._started = Played(**self._options), self._now
        self.game.table.keeper.offer_latest()

    def turn_the_picture_over(self, known=True):
        """By a profile, or else by a camera on the other side."""
        self._view = self._view.then(Shift(-1, complex(*SIZE)))
        self.game.table.send(NewPicture(Orientation(), Orientation(180 * known), other_camera=not known))

    def _follow(self, observation):
        if self._unseen is not None:
            return super()._follow(observation)
        self.updates.append(None)
        seen = replace(observation, t=observation.t - self._started)
        return self.game.table.send(Look(seen, SIZE, live=True))
