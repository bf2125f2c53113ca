"""Who is sitting at the table, as far as the records know them, and the sums that suit them."""

from msgspec.structs import replace

from referee.messages.actions import AddTurn, Change
from referee.messages.inputs import KnownPupils
from referee.messages.pupils import Level, Pupil, Visit
from referee.practice.schedule import pick, tallies_of
from referee.score.facts import facts_met
from referee.score.history import History
from referee.score.names import name_key


class Pupils:
    def __init__(self) -> None:
        self.known = KnownPupils(0, {})

    def level(self, history: History, seat: str) -> Level:
        return self._pupil(history, seat).level

    def visits(self, history: History, seat: str) -> list[Visit]:
        """All but this game, which the records may hold only in part."""
        return [visit for visit in self._pupil(history, seat).visits if visit.id != history.id]

    def with_sums(self, history: History, action: AddTurn | Change) -> AddTurn | Change:
        """Adds the coach's picks, and excuses a child from a sum that is beyond their tables."""
        rules = history.rules
        old = history.sheet.entry(action.turn) if isinstance(action, Change) else None
        answered = {*old.unknown, *(answer.seat for answer in old.answers)} if old else set()
        picks = dict(old.picks if old else action.picks)
        for seat, hand in action.hands.items() if rules.picks_factors else ():
            card, level = rules.value(hand[0]), self.level(history, seat)
            if seat not in picks or not (seat in answered or level.covers((card, picks[seat]))):
                past = tallies_of(self.visits(history, seat))
                turns = rules.size // len(history.seats)
                picks[seat] = pick(card, level, past, facts_met(history)[seat], turns, self.known.today)
        sums = rules.sums(action.hands, picks) if rules.keeps_to_tables else {}
        excused = [seat for seat, sum_ in sums.items() if not self.level(history, seat).covers(sum_)]
        # A correction must not bring a question back once the call has been made.
        settled = old.excused if old and not (history.asking and history.asking.entry is old) else ()
        excused = [seat for seat in dict.fromkeys([*settled, *excused]) if seat not in answered]
        return replace(action, picks=picks, excused=tuple(excused))

    def _pupil(self, history: History, seat: str) -> Pupil:
        return self.known.pupils.get(name_key(history.names.get(seat, "")), Pupil())
