"""The score sheet, and what each action writes on it. A sheet never changes, so undo is only going back."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import refusal
from referee.game import Rules, Turn
from referee.messages import actions
from referee.messages.actions import Answer, Asks, By, Hands
from referee.messages.phrase import all_of, cards, plural_rank


class Entry(Struct, frozen=True, gc=False):
    """A turn as it is written down: its cards, and all that people said about it."""

    id: int
    hands: Hands  # empty when it was missed
    by: By
    asks: Asks | None  # None once the wait for the children is called off
    corrected: bool = False
    given_to: str | None = None
    slipped: str | None = None  # whose wrong answer `given_to` caught
    answers: tuple[Answer, ...] = ()
    unknown: tuple[str, ...] = ()  # seats that didn't know it
    hinted: tuple[str, ...] = ()
    playing_on: bool = False
    picks: dict[str, int] = {}
    excused: tuple[str, ...] = ()  # seats that are not asked
    disputed: tuple[str, ...] = ()  # seats whose answer counts neither way

    def as_turn(self, rules: Rules) -> Turn:
        first_right = None
        if self.answers and rules.needs_answer:
            factors = rules.sums(self.hands, self.picks)
            right = (each.seat for each in self.answers if each.is_right(rules.result(factors[each.seat])))
            first_right = next(right, None)
        return Turn(self.hands, self.given_to, first_right, self.playing_on, self.picks)

    def reseated(self, moved: Mapping[str, str]) -> "Entry":
        return replace(
            self,
            hands={moved[seat]: hand for seat, hand in self.hands.items()},
            given_to=self.given_to and moved[self.given_to],
            slipped=self.slipped and moved[self.slipped],
            answers=tuple(replace(answer, seat=moved[answer.seat]) for answer in self.answers),
            unknown=tuple(moved[seat] for seat in self.unknown),
            hinted=tuple(moved[seat] for seat in self.hinted),
            picks={moved[seat]: pick for seat, pick in self.picks.items() if seat in moved},
            excused=tuple(moved[seat] for seat in self.excused if seat in moved),
            disputed=tuple(moved[seat] for seat in self.disputed),
        )


class ScoreSheet(Struct, frozen=True, gc=False):
    entries: tuple[Entry, ...] = ()
    finished: str | None = None  # why a person or the clock stopped the game
    limits_lifted: bool = False

    def index_of(self, turn: int | None) -> int:
        """None means the last turn."""
        at = len(self.entries) - 1
        while at >= 0 and turn not in (None, self.entries[at].id):
            at -= 1
        if at < 0:
            raise refusal("no_such_turn" if self.entries else "no_turns")
        return at

    def entry(self, turn: int | None) -> Entry:
        return self.entries[self.index_of(turn)]

    def spliced(self, start: int, stop: int, *entries: Entry) -> "ScoreSheet":
        return replace(self, entries=self.entries[:start] + entries + self.entries[stop:])

    def reseated(self, moved: Mapping[str, str]) -> "ScoreSheet":
        return replace(self, entries=tuple(entry.reseated(moved) for entry in self.entries))


class Editor:
    """Checks an action against the game, and gives the sheet that results."""

    def __init__(self, rules: Rules, seats: Sequence[str]) -> None:
        self._rules, self._seats = rules, seats

    def edited(self, sheet: ScoreSheet, action: actions.Edit) -> tuple[ScoreSheet, int]:
        """With the index of the turn that the action is about."""
        if isinstance(action, actions.Amendment):  # the commonest first: a report reads thousands of games
            at = sheet.index_of(action.turn)
            return sheet.spliced(at, at + 1, self._amended(sheet.entries[at], action)), at
        if isinstance(action, actions.AddTurn):
            at = len(sheet.entries) if action.before is None else sheet.index_of(action.before)
            hands = self.hands(action.hands)
            entry = Entry(
                action.turn, hands, action.by, action.asks, picks=action.picks, excused=action.excused
            )
            return sheet.spliced(at, at, entry), at
        if isinstance(action, actions.Remove):
            at = sheet.index_of(action.turn)
            return sheet.spliced(at, at + 1), at
        if isinstance(action, actions.Finish):
            return replace(sheet, finished=action.reason), 0
        if action.more_cards:
            sheet = sheet.spliced(-1, len(sheet.entries), replace(sheet.entry(None), playing_on=True))
        return replace(sheet, finished=None, limits_lifted=True), 0

    def hands(self, hands: Hands) -> Hands:
        """Checked, and in the order of the seats."""
        rules = self._rules
        for seat, hand in hands.items():
            self._seat(seat)
            if len(hand) != rules.hand_size:
                raise refusal("hand_size", cards=cards(rules.hand_size))
            for rank in hand:
                if rank not in rules.deck:
                    first, *_, last = map(plural_rank, rules.deck)
                    raise refusal("not_in_game", rank=rank[:10], first=first, last=last)
        if 0 < len(hands) < rules.players.start:
            raise refusal("too_few_hands")
        return hands if (*hands,) == self._seats else {s: hands[s] for s in self._seats if s in hands}

    def _amended(self, entry: Entry, action: actions.Amendment) -> Entry:
        match action:
            case actions.Answer():
                self._answerer(entry, action.seat)
                if (action.given is None) == (action.right is None):
                    raise refusal("typed_or_judged")
                return replace(entry, answers=(*entry.answers, action))
            case actions.Reveal():
                return replace(entry, asks=None)
            case actions.Hint():
                seats = [self._answerer(entry, action.seat)] if action.seat else entry.hands
                return replace(entry, hinted=tuple(dict.fromkeys((*entry.hinted, *seats))))
            case actions.Unknown():
                return replace(entry, unknown=(*entry.unknown, self._answerer(entry, action.seat)))
            case actions.Give():
                return replace(entry, given_to=self._seat(action.seat), slipped=None, asks=None)
            case actions.Caught():
                if self._answerer(entry, action.slipped) == self._seat(action.catcher):
                    raise refusal("own_slip")
                return replace(entry, given_to=action.catcher, slipped=action.slipped, asks=None)
            case actions.Change():
                hands, was_seen = self.hands(action.hands), bool(entry.hands)
                answers = tuple(answer for answer in entry.answers if answer.seat in hands)
                by = entry.by if was_seen else "person"
                entry = replace(entry, picks=action.picks, excused=action.excused)
                return replace(entry, hands=hands, answers=answers, by=by, corrected=was_seen)
            case actions.Overrule():
                return _overruled(entry, action)

    def _seat(self, seat: str) -> str:
        if seat not in self._seats:
            raise refusal("nobody_there", seats=all_of(self._seats))
        return seat

    def _answerer(self, entry: Entry, seat: str) -> str:
        if not self._rules.multiplies:
            raise refusal("no_sums", game=self._rules.title)
        if seat not in entry.hands:
            self._seat(seat)
            raise refusal("no_sum")
        return seat


def _overruled(entry: Entry, action: actions.Overrule) -> Entry:
    own = [at for at, answer in enumerate(entry.answers) if answer.seat == action.seat]
    if not own:
        raise refusal("no_verdict")
    answers = list(entry.answers)
    if action.right is None:
        del answers[own[-1]]
        return replace(entry, answers=tuple(answers), disputed=(*entry.disputed, action.seat))
    answers[own[-1]] = replace(answers[own[-1]], given=None, right=action.right)
    return replace(entry, answers=tuple(answers))
