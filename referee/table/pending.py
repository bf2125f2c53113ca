"""The turn in play, at the fullest that it has been seen, and whether the children have moved on from it."""

import math
from collections.abc import Sequence

from referee.table.clues import lies_on
from referee.table.expectation import Expectation
from referee.table.explanations import Belief, Explanation
from referee.table.headcount import BESIDE
from referee.table.piles import Piles
from referee.table.track import Presence, Track
from referee.table.weights import MARGIN

_REAPPEAR_S = 0.5  # cards that were only pushed aside are found again within this
_SWEEP_S = 2.0  # a sweep takes all of a turn within this
_PLAYED_ON_S = 1.2  # cards that come this long after a whole turn may be the next one
_LATE_MARGIN = 2.0  # how far a whole turn may lie behind a part of itself, if it is then swept as a whole


class Pending:
    def __init__(self) -> None:
        self.fullest = Explanation({})  # only its laid cards
        self.held: Explanation | None = None  # read in full, so that the sweep will be proof enough
        self._held_ranks: object = None
        self._first: Explanation | None = None  # held, before any later card revised it
        self._on_the_last = False  # a whole hand lay with the last turn's cards, which may pass for the rest
        self._whole_since = math.inf
        self._revised = False  # another whole turn was held before, so this one may be a mixture of two
        self._played: dict[Track, str] = {}  # every card that has surely lain in a hand, with its seat
        self._doubted: list[Track] = []  # of the held cards; only a sweep vouches for them
        self._ever_doubted: set[Track] = set()  # in this or an earlier held turn
        self._played_over: list[Track] = []  # or the next turn, laid on them

    def hold(self, belief: Belief) -> None:
        """Children sweep only a whole turn, so a sweep rules out every explanation that is not one."""
        turn, *others = belief.whole
        cards = turn.cards
        if (
            turn.score > belief.best.score - _LATE_MARGIN
            and all(card.rank and card.laid and not card.left for card in cards)
            and not any(map(_is_on_a_pile, cards))
            and 2 * sum(card.odds > MARGIN for card in cards) >= len(cards)  # or it may be the last one again
            and 2 * sum(card in belief.firm for card in cards) >= len(cards)
            and all(other.score < turn.score - MARGIN or other.ranks == turn.ranks for other in others)
            and not _lost(self._gone(), cards)
        ):
            self._revised |= self._held_ranks not in (None, turn.ranks)
            self.fullest = self.held = turn
            self._held_ranks, self._doubted = turn.ranks, [card for card in cards if card not in belief.firm]
            self._ever_doubted |= {card for card in self._doubted if not (card.carried or card.banked)}
            stands = self._revised or (self._first and all(card.lying for card in self._first.cards))
            if not stands and len(self._doubted) < 2 and all(card.lying for card in cards):
                self._first = turn

    def overtaken(self, lying: Sequence[Track], piles: Piles | None) -> Explanation | None:
        """The first turn that was held, if two children have since begun another, as for a war.

        One slow child could account for one of them, so they must begin together. Before there are seats,
        `piles` must match the hands, and each child must begin by their own hand, as no newcomer would.
        """
        first = self._first
        if not first or any(card.left or not card.rank for card in first.cards):
            return None
        whole_at = max(card.born for card in first.cards)
        seats = {card: seat for seat, hand in first.hands.items() for card in hand}
        begun: dict[str, tuple[float, float]] = {}  # when, and how far from the seat's hand
        for card in lying:
            if card.born > whole_at and card.odds > MARGIN:
                nearest = min(seats, key=card.gap)
                begun.setdefault(seats[nearest], (card.born, card.gap(nearest)))
        times = sorted(born for born, _ in begun.values())
        two = len(times) > 1 and times[0] - whole_at > _SWEEP_S
        if piles is None:
            return first if two and times[1] - times[0] < _PLAYED_ON_S else None
        at_war = two and all(gap < BESIDE for _, gap in begun.values()) if begun else piles.at_war
        return first if at_war and piles.count == len(first.hands) else None

    def may_be_mixed(self, turn: Explanation) -> bool:
        """Whether a doubted card that made a whole turn has been ousted, perhaps by one of the next turn."""
        ousted = [card for card in self._ever_doubted if card not in turn.cards and not card.left]
        return any(card.lying for card in ousted) or bool(_lost(ousted, turn.cards))

    def is_changing(self, turn: Explanation, t: float) -> bool:
        """Whether this turn lacks a card that lay in a hand just now, or in the whole turn that is held."""
        dropped = (card for card in self._played if card not in turn.cards)
        lost = any(not card.lying and t - card.missing_since < _SWEEP_S for card in dropped)
        return lost or bool(self.held and self.held.ranks != turn.ranks)

    def callable_late(self) -> Explanation | None:
        """The held turn, if it still reads as it did and any doubted card has gone with the rest."""
        held, doubted = self.held, self._doubted
        if not (held and held.ranks == self._held_ranks) or self.may_be_mixed(held):
            return None
        if not all(card.rank and card.laid for card in held.cards):
            return None
        if not self._revised and self._played_over and all(card in self._played_over for card in doubted):
            return held
        # The gathered heap may hide a card or two, which then count as covered.
        hidden = [card for card in held.cards if card not in doubted and not card.left]
        swept = 3 * len(hidden) < len(held.cards) and all(c.presence is not Presence.SEEN for c in doubted)
        return held if (swept and not any(card.lying for card in hidden)) or not doubted else None

    def is_over(
        self, t: float, belief: Belief, lying: Sequence[Track], expected: Expectation, swept: bool
    ) -> bool:
        """Whether it has been swept or played over. `swept` says that the last turn has gone."""
        was, cards, size, absent = self.fullest, self.fullest.cards, expected.hand_size, self._gone()
        new = {card for card in belief.firm if card.rank and card.laid and card.odds > MARGIN}
        # Even doubtful cards show that there was a turn, if they lie as one beside a new card, or for long.
        self._whole_since = min(self._whole_since, t) if belief.best.whole else math.inf
        firm = belief.best.cards if t - self._whole_since >= (0 if new else _SWEEP_S) else belief.firm
        sure = {c for c in (*firm, *cards, *(c for c in lying if c.odds > MARGIN / 2)) if c.laid}
        sure = {card for card in sure if not _is_on_a_pile(card)}
        hands = {seat: tuple(c for c in hand if c in sure) for seat, hand in belief.best.hands.items()}
        now = Explanation(hands, belief.best.whole and hands == belief.best.hands)
        self._on_the_last |= not swept and any(len(new & set(hand)) == size > 1 for hand in hands.values())
        growth = _filled(now, size) - _filled(was, size)
        if any(t - c.missing_since > _SWEEP_S for c in absent) and any(c.is_still(t) for c in cards):
            self.held = None  # a card was taken back, so what is swept later is another turn
        if any(card.left and card.lying for card in cards) and growth >= 0:
            return False  # one more reading will tell

        come = [c for c in lying if c.rank and c.odds > 0 and not c.spent and c not in cards]
        moved = {card.label for card in come}  # a missing card of one of these ranks may only have moved
        gone = absent + [card for card in cards if card.lying and any(lies_on(o, card) for o in come)]
        lost = _lost(gone, come)
        players = max(len(was.hands), len(expected.turning or ()) or expected.players or 2)
        full, read = size * players, any(card.rank or card.evidence.chance > 0.9 for card in cards)
        joined = sum(any(card.laid for card in hand) for hand in was.hands.values()) >= min(2, players)
        if is_turn := joined and read and 2 * _filled(was, size) > full:
            seats_lost = sum(any(card in lost for card in hand) for hand in was.hands.values())
            if seats_lost > 1 and (growth >= 0 or sum(c.presence is not Presence.GONE for c in lost) > 1):
                self._played_over = [card for card in gone if card.presence is not Presence.GONE]
                return True
            if not gone and len(was.hands) == len(hands) and self._played_on(come, full):
                return True
        self._played |= {card: seat for seat, hand in hands.items() for card in hand if card.rank}
        taken = [seat for c, seat in self._played.items() if _just_swept(c, t) and c.label not in moved]
        if len(set(taken)) > 1 and 2 * len(taken) > full:
            return True  # whatever else was taken for a part of it

        fuller = growth > 0 or (growth == 0 and all(len(hand) <= size for hand in hands.values()))
        if fuller and not (was.whole and any(card.presence is Presence.STALE for card in cards)):
            self.fullest, self.held = now, self.held if set(now.cards) == set(cards) else None
        elif 3 * len(gone) >= 2 * len(cards) > 0 and all(t - c.missing_since >= _REAPPEAR_S for c in absent):
            mingled = read and (expected.war or self._on_the_last)
            if is_turn or (mingled and swept):
                return True
            if not (mingled and any(t - card.missing_since < _SWEEP_S for card in absent)):
                self.fullest, self.held = now, None  # a child may take cards back
        return False

    def _played_on(self, come: Sequence[Track], full: int) -> bool:
        """Whether two children have begun another turn beside it. If so, it gives up any card of that one."""
        later = [card for card in come if card.laid and card.odds > MARGIN / 2]
        one_hand = all(a.gap(b) < 1.5 for a in later for b in later)
        if one_hand or len(later) + len(self.fullest.cards) < full + 2:
            return False
        began = min(card.born for card in later) - _PLAYED_ON_S
        hands = {seat: tuple(c for c in hand if c.born < began) for seat, hand in self.fullest.hands.items()}
        if 2 * sum(map(len, hands.values())) <= full:
            return False
        self.fullest, self.held = Explanation(hands), self.held if hands == self.fullest.hands else None
        return True

    def _gone(self) -> list[Track]:
        return [card for card in self.fullest.cards if not card.lying]


def _lost(gone: Sequence[Track], others: Sequence[Track]) -> list[Track]:
    """Less those that were only misreadings, or may have moved and become one of the others."""
    return [card for card in gone if card.hits > 2 and all(card.label != o.label for o in others)]


def _is_on_a_pile(card: Track) -> bool:
    """It may complete a turn, but no sweep would take it, so it does not show that there was one."""
    return card.banked and card.odds < 0


def _just_swept(card: Track, t: float) -> bool:
    return card.presence is Presence.GONE and 2 * _REAPPEAR_S < t - card.missing_since < _SWEEP_S


def _filled(turn: Explanation, size: int) -> int:
    return sum(min(len(hand), size) for hand in turn.hands.values())
