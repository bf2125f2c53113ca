"""The score sheet, and what each action writes on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from referee.errors import UsageError
from referee.game import Rules
from referee.game.wording import cards, listed, plural_rank
from referee.match.entry import Answer, Entry
from referee.match.settings import Json

LARGEST_ANSWER = 99_999


@dataclass(slots=True)
class Sheet:
    entries: list[Entry]
    finished: str | None = None  # why a person or the clock stopped the game
    limits_lifted: bool = False

    def entry(self, turn: object) -> Entry:
        if type(turn) is int and self.entries:
            if self.entries[-1].id == turn:  # as it nearly always is
                return self.entries[-1]
            for entry in reversed(self.entries):
                if entry.id == turn:
                    return entry
        raise UsageError("There is no such turn." if self.entries else "No turn has been played yet.")

    def index_of(self, turn: object) -> int:
        wanted = self.entry(turn)
        return next(at for at in reversed(range(len(self.entries))) if self.entries[at] is wanted)

    def reseated(self, moved: Mapping[str, str]) -> "Sheet":
        return replace(self, entries=[entry.reseated(moved) for entry in self.entries])


class Editor:
    """Checks an action against the game, and writes it on a sheet."""

    def __init__(self, rules: Rules, seats: Sequence[str]) -> None:
        self._rules = rules
        self._seats = seats

    def edited(self, sheet: Sheet, action: Json) -> Sheet:
        """A new sheet, so that undo is only going back to the old one."""
        turn = action.get("turn")
        entries = [replace(entry) if entry.id == turn else entry for entry in sheet.entries]
        copy = Sheet(entries, sheet.finished, sheet.limits_lifted)
        EDITS[action["action"]](self, copy, action)
        return copy

    def hands(self, hands: object) -> dict[str, tuple[str, ...]]:
        """Checked, and in the order of the seats."""
        if not isinstance(hands, dict):
            raise UsageError("A turn needs each player's cards.")
        size, deck, checked = self._rules.hand_size, self._rules.deck, {}
        for seat in self._seats:
            if seat in hands:
                hand = hands[seat]
                if type(hand) not in _LISTS or len(hand) != size:
                    raise UsageError(f"Each player turns {cards(size)} in this game.")
                for rank in hand:
                    if type(rank) is not str or rank not in deck:
                        first, *_, last = map(plural_rank, deck)
                        raise UsageError(f"{rank!r} is not a card in this game, which has {first} to {last}.")
                checked[seat] = tuple(hand)
        if len(checked) < len(hands):
            raise self._nobody_there()
        if 0 < len(hands) < self._rules.players.start:
            raise UsageError("A turn needs the cards of at least two players.")
        return checked

    def _nobody_there(self) -> UsageError:
        return UsageError(f"Nobody sits there: the seats are {listed(self._seats)}.")

    def _seat(self, seat: Any) -> str:
        if seat not in self._seats:
            raise self._nobody_there()
        return seat

    def _answerer(self, entry: Entry, seat: Any) -> str:
        if not self._rules.multiplies:
            raise UsageError(f"{self._rules.title} has no sums to answer.")
        if type(seat) is not str or seat not in entry.hands:
            self._seat(seat)
            raise UsageError("That player had no sum in that turn.")
        return seat

    def _turn(self, sheet: Sheet, action: Json) -> None:
        at = sheet.index_of(action["before"]) if "before" in action else len(sheet.entries)
        turn, by, asks = action["turn"], action["by"], action.get("asks")
        if type(turn) is not int or by not in ("camera", "person") or asks not in _WAITS:
            raise UsageError("That is not a turn.")
        sheet.entries.insert(at, Entry(turn, self.hands(action["hands"]), by, asks))

    def _remove(self, sheet: Sheet, action: Json) -> None:
        del sheet.entries[sheet.index_of(action["turn"])]

    def _change(self, sheet: Sheet, action: Json) -> None:
        entry, hands = sheet.entry(action["turn"]), self.hands(action["hands"])
        entry.by, entry.corrected = (entry.by, True) if entry.hands else ("person", False)
        entry.hands = hands
        entry.answers = tuple(answer for answer in entry.answers if answer.seat in hands)

    def _give(self, sheet: Sheet, action: Json) -> None:
        entry = sheet.entry(action["turn"])
        entry.given_to, entry.slipped, entry.asks = self._seat(action["seat"]), None, None

    def _caught(self, sheet: Sheet, action: Json) -> None:
        entry = sheet.entry(action["turn"])
        slipped, catcher = self._answerer(entry, action["slipped"]), self._seat(action["catcher"])
        if slipped == catcher:
            raise UsageError("A slip has to be caught by another player.")
        entry.given_to, entry.slipped, entry.asks = catcher, slipped, None

    def _answer(self, sheet: Sheet, action: Json) -> None:
        entry = sheet.entry(action["turn"])
        given, seconds, right = action.get("given"), action.get("seconds"), False
        if "right" in action:
            if type(right := action["right"]) is not bool or given is not None:
                raise UsageError("An answer that was said aloud is either right or wrong.")
        elif not (type(given) is int and 0 <= given <= LARGEST_ANSWER):
            raise UsageError(f"An answer is a whole number, up to {LARGEST_ANSWER}.")
        if seconds is not None and not (type(seconds) in _NUMBERS and 0.0 <= seconds < inf):
            raise UsageError("An answer's time is a number of seconds.")
        entry.answers += (Answer(self._answerer(entry, action["seat"]), given, right, seconds),)

    def _unknown(self, sheet: Sheet, action: Json) -> None:
        entry = sheet.entry(action["turn"])
        entry.unknown += (self._answerer(entry, action["seat"]),)

    def _hint(self, sheet: Sheet, action: Json) -> None:
        entry = sheet.entry(action["turn"])
        seats = [self._answerer(entry, action["seat"])] if action.get("seat") else entry.hands
        entry.hinted = tuple(dict.fromkeys((*entry.hinted, *seats)))

    def _reveal(self, sheet: Sheet, action: Json) -> None:
        sheet.entry(action["turn"]).asks = None

    def _finish(self, sheet: Sheet, action: Json) -> None:
        if action["reason"] not in ("time", "stopped"):
            raise UsageError("A game is finished by the time, or stopped by a person.")
        sheet.finished = action["reason"]

    def _play_on(self, sheet: Sheet, action: Json) -> None:
        if action.get("more_cards"):
            sheet.entries[-1] = replace(sheet.entries[-1], playing_on=True)
        sheet.finished, sheet.limits_lifted = None, True


_WAITS = (None, "think", "type", "aloud")
_LISTS, _NUMBERS = (list, tuple), (float, int)
# Each changes the sheet that it is given.
EDITS: dict[str, Callable[[Editor, Sheet, Json], None]] = {
    "turn": Editor._turn,
    "remove": Editor._remove,
    "change": Editor._change,
    "give": Editor._give,
    "caught": Editor._caught,
    "answer": Editor._answer,
    "unknown": Editor._unknown,
    "hint": Editor._hint,
    "reveal": Editor._reveal,
    "finish": Editor._finish,
    "play_on": Editor._play_on,
}
