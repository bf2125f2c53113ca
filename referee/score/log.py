"""One game as its list of actions, and the sheet, seats and names that they lead to."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from referee.errors import refusal
from referee.game import rules_for
from referee.messages import actions
from referee.messages.actions import SEATS, Action, Edit, Finish, Places, Seating, Start, kind_of
from referee.messages.phrase import Phrase, series, verbatim
from referee.messages.settings import Settings
from referee.score.names import tidy_names
from referee.score.settings import player_count, settings_of
from referee.score.sheet import Editor, ScoreSheet

L = TypeVar("L", bound="Log")
_UNDONE_WITH_THE_ONE_BEFORE = (actions.Hint, actions.Reveal)
# By the number of players: the seats to assume until a turn shows where they are.
USUAL_SEATS = {1: ("bottom",), 2: ("left", "right"), 3: ("left", "top", "right"), 4: SEATS}


class Revision(Struct, frozen=True, gc=False):
    sheet: ScoreSheet  # the one to go back, or forward, to
    edit: Edit
    place: int  # on the sheet, of the turn that the edit was about

    @property
    def label(self) -> Phrase:
        return Phrase(f"play.edit.{kind_of(self.edit)}", turn=self.place + 1)


def start_of(game_id: str, settings: Settings) -> Start:
    """Names have an action of their own, and the camera may hold a password."""
    kept = asdict(settings) | {"players": player_count(settings)}
    del kept["names"], kept["camera"]
    return Start(game_id, kept, t=0.0)


class Log:
    def __init__(self, start: Action) -> None:
        if not isinstance(start, Start):
            raise refusal("start_first")
        self.id = start.id
        self.settings = settings_of(start.settings)  # as the game began
        self.rules = rules_for(self.settings.options)
        self.actions: list[Action] = [start]
        self.sheet = ScoreSheet()
        self.practice: list[actions.Practice] = []
        self.undoable: list[Revision] = []
        self.redoable: list[Revision] = []
        self.seats = USUAL_SEATS[player_count(self.settings) or self.rules.players[0]]
        self.editor = Editor(self.rules, self.seats)
        self.seated = False  # until then the seats are a guess
        self.places: Places = {}
        self.given_names: tuple[str, ...] = ()
        self.former_names: tuple[str, ...] = ()  # before they were last mended

    @classmethod
    def of(cls: type[L], lines: Iterable[Action]) -> L:
        """Raises UsageError for an action that cannot be done."""
        start, *rest = lines
        log = cls(start)
        for action in rest:
            log.add(action)
        return log

    def add(self, action: Action) -> None:
        """Raises UsageError, and changes nothing, if the action cannot be done."""
        if isinstance(action, Edit):
            before = self.sheet
            self.sheet, index = self.editor.edited(before, action)
            timed_out = type(action) is Finish and action.reason == "time"
            if not (timed_out or type(action) in _UNDONE_WITH_THE_ONE_BEFORE):
                self.undoable.append(Revision(before, action, index))
                self.redoable.clear()
        elif isinstance(action, actions.Names):
            former = self.given_names if self.sheet.entries else ()
            self.given_names, self.former_names = tidy_names(action.names), former
        elif isinstance(action, Seating):
            self._take_seats(action)
        elif isinstance(action, actions.Practice):
            self.practice.append(action)
        elif isinstance(action, actions.Undo):
            self._revise(self.undoable, self.redoable, "nothing_to_undo")
        elif isinstance(action, actions.Redo):
            self._revise(self.redoable, self.undoable, "nothing_to_redo")
        else:
            raise refusal("start_first")
        self.actions.append(action)

    @property
    def names(self) -> dict[str, str]:
        """For the seats that have one."""
        return {seat: name for seat, name in zip(self.seats, self.given_names, strict=False) if name}

    def name(self, seat: str) -> Phrase:
        given, unnamed = self.names.get(seat), "alone" if len(self.seats) == 1 else seat
        return verbatim(given) if given else Phrase(f"common.seat.{unnamed}")

    def _revise(self, source: list[Revision], target: list[Revision], complaint: str) -> None:
        if not source:
            raise refusal(complaint)
        revision = source.pop()
        target.append(replace(revision, sheet=self.sheet))
        self.sheet = revision.sheet

    def _take_seats(self, action: Seating) -> None:
        seats = tuple(seat for seat in SEATS if seat in action.seats)
        if len(seats) != len(action.seats) or (self.seated and len(seats) != len(self.seats)):
            raise refusal("bad_seats", seats=series(SEATS))
        self.rules.check_players(len(seats))
        if self.seated and seats != self.seats:  # turns were entered before the camera saw who sits where
            moved = dict(zip(self.seats, seats, strict=True))
            self.sheet = self.sheet.reseated(moved)
            for revisions in (self.undoable, self.redoable):
                revisions[:] = [replace(each, sheet=each.sheet.reseated(moved)) for each in revisions]
        self.seats, self.seated, self.editor = seats, True, Editor(self.rules, seats)
        self.places = action.places if action.places.keys() == set(seats) else {}
