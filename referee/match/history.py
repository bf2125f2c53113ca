"""One game as a list of JSON-ready actions. The turns, the score and any war are derived from them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import isfinite
from typing import NamedTuple

from referee.errors import RefereeError, UsageError
from referee.game import Ending, Game, Position, Step
from referee.match.entry import SEATS, Entry, usual_seats
from referee.match.names import tidy_names
from referee.match.settings import Json, Settings
from referee.match.sheet import EDITS, Editor, Sheet

_NONSENSE = (RefereeError, LookupError, TypeError, ValueError, AttributeError, ArithmeticError)
# The actions that undo takes back one at a time. The rest go with the one before them.
UNDOABLE = {
    "turn": "turn {}",
    "change": "the change to turn {}",
    "remove": "removing turn {}",
    "give": "giving away turn {}",
    "caught": "the catch in turn {}",
    "answer": "the last answer",
    "unknown": "“didn't know it”",
    "finish": "finishing",
    "play_on": "playing on",
}


class PlayedTurn(NamedTuple):
    number: int
    entry: Entry
    step: Step


class Edit(NamedTuple):
    sheet: Sheet  # the one to go back, or forward, to
    label: str


class Record(NamedTuple):
    """What stands of a game, without the way back."""

    id: str
    settings: Settings
    seats: tuple[str, ...]
    names: dict[str, str]
    sheet: Sheet


class History:
    def __init__(self, game_id: str, settings: Settings) -> None:
        self.id = game_id
        self.settings = settings
        self.rules = settings.rules
        self.actions: list[Json] = []  # those after the start
        self.sheet = Sheet([])
        self.undoable: list[Edit] = []
        self.redoable: list[Edit] = []
        self.next_id = 1
        self.t = 0.0
        self.seated = False
        self.places: dict[str, tuple[float, float]] = {}  # as fractions of the picture
        self.given_names: tuple[str, ...] = ()
        self.seats: tuple[str, ...] = ()
        self._sit(usual_seats(settings.player_count or self.rules.players[0]))

    @classmethod
    def of(cls, actions: Iterable[Json]) -> "History":
        """Rebuilds a game from its start action and those after it. Raises ValueError on nonsense."""
        history = None
        try:
            start, *rest = actions
            history = cls._begun(start)
            for action in rest:
                history.add(action)
        except _NONSENSE as error:
            which = f"action {len(history.actions) + 2}" if history else "its start"
            why = f" ({str(error).rstrip('.')})" if isinstance(error, RefereeError) else ""
            raise ValueError(f"{which} makes no sense{why}") from error
        return history

    @classmethod
    def record_of(cls, actions: Sequence[Json]) -> Record:
        """The same as `of(actions).record`, but quicker: unless there is an undo, one sheet does for all."""
        with suppress(*_NONSENSE):  # `of` then says what is wrong
            history = cls._begun(actions[0])
            for action in actions[1:]:
                edit = EDITS.get(action["action"])
                if edit and isfinite(action["t"]):
                    edit(history.editor, history.sheet, action)
                elif edit or action["action"] == "undo":
                    break
                else:
                    history.add(action)
            else:
                return history.record
        return cls.of(actions).record

    @classmethod
    def _begun(cls, start: Json) -> "History":
        if start["action"] != "start" or not isinstance(start["id"], str):
            raise ValueError("a game must begin with its start")
        return cls(start["id"], Settings.stored(start["settings"]))

    @property
    def record(self) -> Record:
        return Record(self.id, self.settings, self.seats, self.names, self.sheet)

    @property
    def start(self) -> Json:
        """The first action. Names have an action of their own, and the camera may hold a password."""
        settings = self.settings.to_json() | {"players": self.settings.player_count}
        del settings["names"], settings["camera"]
        return {"action": "start", "t": 0.0, "id": self.id, "settings": settings}

    def add(self, action: Json) -> None:
        """Raises UsageError, and changes nothing, if the action cannot be done."""
        kind, t = action["action"], float(action.get("t", self.t))
        if not isfinite(t):
            raise UsageError("An action's time is a number of seconds.")
        if kind == "names":
            self.given_names = tidy_names(action["names"])
        elif kind == "seats":
            self._take_seats(action)
        elif kind == "undo":
            self._move(self.undoable, self.redoable, kind)
        elif kind == "redo":
            self._move(self.redoable, self.undoable, kind)
        else:
            self._edit(action)
        self.t = t
        self.actions.append(action)

    def _edit(self, action: Json) -> None:
        kind, before = action["action"], self.sheet
        self.sheet = self.editor.edited(before, action)
        if kind == "turn":
            self.next_id = max(self.next_id, action["turn"] + 1)
        if kind in UNDOABLE and action.get("reason") != "time":
            holder = self.sheet if kind == "turn" else before
            number = holder.index_of(action["turn"]) + 1 if "turn" in action else 0
            self.undoable.append(Edit(before, UNDOABLE[kind].format(number)))
            self.redoable.clear()

    def _move(self, source: list[Edit], target: list[Edit], verb: str) -> None:
        if not source:
            raise UsageError(f"There is nothing to {verb}.")
        sheet, label = source.pop()
        target.append(Edit(self.sheet, label))
        self.sheet = sheet

    def _take_seats(self, action: Json) -> None:
        seats = tuple(seat for seat in SEATS if seat in action["seats"])
        if len(seats) != len(action["seats"]) or (self.seated and len(seats) != len(self.seats)):
            raise UsageError(f"The seats are called {', '.join(SEATS)}, and each player has one.")
        self.rules.check_players(len(seats))
        places = {seat: (float(x), float(y)) for seat, (x, y) in action.get("places", {}).items()}
        if self.seated and seats != self.seats:  # turns were entered before the camera saw who sits where
            moved = dict(zip(self.seats, seats, strict=True))
            self.sheet = self.sheet.reseated(moved)
            for edits in (self.undoable, self.redoable):
                edits[:] = [Edit(sheet.reseated(moved), label) for sheet, label in edits]
        self._sit(seats)
        self.places, self.seated = places, True

    def _sit(self, seats: tuple[str, ...]) -> None:
        if seats == self.seats:
            return
        self.seats = seats
        self.editor = Editor(self.rules, seats)
        self._game = Game(self.rules, seats)
        self._played: list[PlayedTurn] = []
        self._played_from: Sequence[Entry] = ()

    @property
    def names(self) -> dict[str, str]:
        """For the seats that have one."""
        return {seat: name for seat, name in zip(self.seats, self.given_names, strict=False) if name}

    def name(self, seat: str) -> str:
        return self.names.get(seat) or ("Player" if len(self.seats) == 1 else seat.title())

    @property
    def turns(self) -> list[PlayedTurn]:
        """The turns that stand. They are played again from the first that changed."""
        entries = self.sheet.entries
        if entries is not self._played_from:
            pairs = zip(entries, self._played_from, strict=False)
            common = min(len(entries), len(self._played_from))
            kept = next((at for at, (new, old) in enumerate(pairs) if new is not old), common)
            while len(self._played) > kept:
                self._played.pop()
                self._game.pop()
            for number, entry in enumerate(entries[kept:], kept + 1):
                self._played.append(PlayedTurn(number, entry, self._game.push(entry.as_turn(self.rules))))
            self._played_from = entries
        return self._played

    @property
    def yet_to_answer(self) -> tuple[str, ...]:
        """The seats that the last turn's call is waiting for."""
        if not (self.sheet.entries and self.sheet.entries[-1].asks):
            return ()
        _, entry, step = self.turns[-1]
        if step.turn.answered_by:
            return ()
        if entry.asks == "think":
            return tuple(entry.hands)
        right = [answer.seat for answer in entry.answers if answer.is_right(step.products[answer.seat])]
        return tuple(
            seat for seat in entry.hands if self.tries_left(seat) and seat not in (*right, *entry.unknown)
        )

    def tries_left(self, seat: str) -> int:
        tried = sum(answer.seat == seat for answer in self.sheet.entries[-1].answers)
        return max(0, (1 if self.rules.needs_answer else 2) - tried)

    def due_in(self, number: int) -> tuple[str, ...]:
        """The seats that had to turn cards in that turn."""
        return self.rules.turning(self._game.position_after(min(number - 1, len(self.turns))))

    @property
    def position(self) -> Position:
        """Where the cards really are."""
        return self._game.position_after(len(self.turns))

    @property
    def shown_position(self) -> Position:
        """Where they may be said to be, without giving away a call that the children are working out."""
        position = self._game.position_after(len(self.turns) - bool(self.yet_to_answer))
        if self.sheet.finished and position.stakes:
            position = position.copy()
            self.rules.give_back(position)
        return position

    @property
    def scores(self) -> dict[str, int]:
        return self.rules.scores(self.shown_position)

    @property
    def sitting_out(self) -> tuple[str, ...]:
        """The seats that turn no cards next: those not at war, or with none left."""
        turning = self.seats if self.natural_ending else self.rules.turning(self.position)
        return tuple(seat for seat in self.seats if seat not in turning)

    @property
    def natural_ending(self) -> Ending | None:
        """The end that the cards have reached, whether or not it has been called."""
        ending = self._game.ending if self.turns else None
        return None if ending and ending.reason == "wars" and self.sheet.limits_lifted else ending

    @property
    def ending(self) -> Ending | None:
        if self.yet_to_answer:
            return None
        ending = self.natural_ending
        if self.sheet.finished and not ending:
            return Ending(self.sheet.finished, self.rules.leaders(self.shown_position))
        return ending
