"""The score sheet: a value that each action replaces, so that undo is only going back to the last one."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from referee.errors import UsageError
from referee.game import Rules
from referee.game.wording import cards, listed, plural_rank
from referee.match.entry import Answer, Entry
from referee.match.settings import Json

LARGEST_ANSWER = 99_999


class Sheet(NamedTuple):
    entries: tuple[Entry, ...] = ()
    finished: str | None = None  # why a person or the clock stopped the game
    limits_lifted: bool = False

    def index_of(self, turn: object) -> int:
        for index in range(len(self.entries) - 1, -1, -1):
            if type(turn) is int and self.entries[index].id == turn:
                return index
        raise UsageError("There is no such turn." if self.entries else "No turn has been played yet.")

    def spliced(self, start: int, stop: int, *entries: Entry) -> "Sheet":
        return Sheet(
            (*self.entries[:start], *entries, *self.entries[stop:]), self.finished, self.limits_lifted
        )


class Editor:
    """Checks an action against the game, and gives the sheet that follows from it."""

    def __init__(self, rules: Rules, seats: Sequence[str]) -> None:
        self._rules = rules
        self._seats = seats

    def apply(self, sheet: Sheet, action: Json) -> Sheet:
        kind = action["action"]
        if kind == "turn":
            at = sheet.index_of(action["before"]) if "before" in action else len(sheet.entries)
            return sheet.spliced(at, at, self._new_entry(action))
        if kind == "finish":
            if action["reason"] not in ("time", "stopped"):
                raise UsageError("A game is finished by the time, or stopped by a person.")
            return sheet._replace(finished=action["reason"])
        if kind == "play_on":
            if action.get("more_cards"):
                last = len(sheet.entries) - 1
                sheet = sheet.spliced(last, last + 1, sheet.entries[last]._replace(playing_on=True))
            return sheet._replace(finished=None, limits_lifted=True)
        at = sheet.index_of(action["turn"])
        if kind == "remove":
            return sheet.spliced(at, at + 1)
        return sheet.spliced(at, at + 1, _AMENDMENTS[kind](self, sheet.entries[at], action))

    def _new_entry(self, action: Json) -> Entry:
        turn, by, asks = action["turn"], action["by"], action.get("asks")
        if type(turn) is not int or by not in ("camera", "person") or asks not in (None, *_WAITS):
            raise UsageError("That is not a turn.")
        return Entry(turn, self.hands(action["hands"]), by, asks)

    def hands(self, hands: object) -> dict[str, tuple[str, ...]]:
        if not isinstance(hands, dict):
            raise UsageError("A turn needs each player's cards.")
        size, deck = self._rules.hand_size, self._rules.deck
        for seat, hand in hands.items():
            self._seat(seat)
            if not isinstance(hand, list | tuple) or len(hand) != size:
                raise UsageError(f"Each player turns {cards(size)} in this game.")
            for rank in hand:
                if not isinstance(rank, str) or rank not in deck:
                    first, *_, last = map(plural_rank, deck)
                    raise UsageError(f"{rank!r} is not a card in this game, which has {first} to {last}.")
        if 0 < len(hands) < self._rules.players[0]:
            raise UsageError("A turn needs the cards of at least two players.")
        return {seat: tuple(hands[seat]) for seat in self._seats if seat in hands}

    def _seat(self, seat: Any) -> str:
        if seat not in self._seats:
            raise UsageError(f"Nobody sits there: the seats are {listed(self._seats)}.")
        return seat

    def _answerer(self, entry: Entry, seat: object) -> str:
        if not self._rules.multiplies:
            raise UsageError(f"{self._rules.title} has no sums to answer.")
        if self._seat(seat) not in entry.hands:
            raise UsageError("That player had no sum in that turn.")
        return str(seat)

    def _change(self, entry: Entry, action: Json) -> Entry:
        hands = self.hands(action["hands"])
        return entry._replace(
            hands=hands,
            by=entry.by if entry.hands else "person",
            corrected=bool(entry.hands),
            answers=tuple(answer for answer in entry.answers if answer.seat in hands),
        )

    def _give(self, entry: Entry, action: Json) -> Entry:
        return entry._replace(given_to=self._seat(action["seat"]), slipped=None, asks=None)

    def _caught(self, entry: Entry, action: Json) -> Entry:
        slipped, catcher = self._answerer(entry, action["slipped"]), self._seat(action["catcher"])
        if slipped == catcher:
            raise UsageError("A slip has to be caught by another player.")
        return entry._replace(given_to=catcher, slipped=slipped, asks=None)

    def _answer(self, entry: Entry, action: Json) -> Entry:
        given, seconds = action.get("given"), action.get("seconds")
        if "right" not in action and not (type(given) is int and 0 <= given <= LARGEST_ANSWER):
            raise UsageError(f"An answer is a whole number, up to {LARGEST_ANSWER}.")
        if "right" in action and (type(action["right"]) is not bool or given is not None):
            raise UsageError("An answer that was said aloud is either right or wrong.")
        if seconds is not None and not (type(seconds) in (int, float) and 0 <= seconds < math.inf):
            raise UsageError("An answer's time is a number of seconds.")
        answer = Answer(self._answerer(entry, action["seat"]), given, action.get("right", False), seconds)
        return entry._replace(answers=(*entry.answers, answer))

    def _unknown(self, entry: Entry, action: Json) -> Entry:
        return entry._replace(unknown=(*entry.unknown, self._answerer(entry, action["seat"])))

    def _hint(self, entry: Entry, action: Json) -> Entry:
        seats = [self._answerer(entry, action["seat"])] if action.get("seat") else entry.hands
        return entry._replace(hinted=tuple(dict.fromkeys((*entry.hinted, *seats))))

    def _reveal(self, entry: Entry, action: Json) -> Entry:
        return entry._replace(asks=None)


_WAITS = ("think", "type", "aloud")
_AMENDMENTS: dict[str, Callable[[Editor, Entry, Json], Entry]] = {
    "change": Editor._change,
    "give": Editor._give,
    "caught": Editor._caught,
    "answer": Editor._answer,
    "unknown": Editor._unknown,
    "hint": Editor._hint,
    "reveal": Editor._reveal,
}
