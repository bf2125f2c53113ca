"""What speaks for or against each card being newly turned. `weights.py` says what each clue means."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from referee.messages.area import SAME_PLACE
from referee.table.expectation import Expectation
from referee.table.seats import SeatMap
from referee.table.track import NO_TURN, Presence, Track
from referee.table.tracker import NUDGE, RIFFLE_S
from referee.table.weights import Clues, weigh

_ONE_MOVE_S = 0.15  # a card that arrives within this time of another leaving may be the same card
_CLEARING_S, _FOUND_TOGETHER_S = 2.5, 1.5
_ON_TOP = 0.4  # card lengths between middles; the cards of an overlapped hand lie farther apart
_PUSHED, _IN_STEP = 1.2, 0.3  # card lengths; cards that go farther have been swept, unless they go in step
_AS_THEY_LAY = 0.18  # card lengths; two children who lay the same ranks again are seldom so exact
_NAMED = 40.0  # the log-odds of a person's word


@dataclass(frozen=True)
class Past:
    turn: int = NO_TURN  # the number of the last turn
    ended_at: float = -math.inf  # when it was called or given up
    gap_at: float = -math.inf  # when the table was last seen again after a gap


def ramp(value: float, low: float, high: float) -> float:
    return 0.0 if value <= low else 1.0 if value >= high else (value - low) / (high - low)


def lies_on(top: Track, card: Track) -> bool:
    return top.id > card.id and top.face_shows and top.lying and top.distance(card) < _ON_TOP


class Survey:
    """The clues for each card that may be new. A card's *twin* is a missing old card of its rank."""

    def __init__(self, tracks: Sequence[Track], seats: SeatMap, past: Past, expected: Expectation) -> None:
        self._tracks, self._seats, self._past, self._expected = tracks, seats, past, expected
        self._lying = [card for card in tracks if card.lying]
        self._unspent = [card for card in self._lying if not card.spent]
        self._cleared = [card for card in tracks if card.spent and card.left and card.face_shows]
        self._moves = {old: self._moves_of(old) for old in tracks if old.turn}
        self._fates = {old: self._fate(old) for old in self._moves}
        fates = [fate for old, fate in self._fates.items() if old.turn == past.turn]
        self.swept = 2 * fates.count("gone") > len(fates) or not fates
        self._room = self.swept or not {"lies", "moved"} & set(fates)  # for new cards in their usual places
        self.clues = {card: self._own_clues(card) for card in self._unspent}
        self.clues |= {card: self._own_clues(card) for card in self._fates if self._may_be_another(card)}
        self.twins: dict[Track, Track] = {}
        self._pair_with_twins()
        for card, clues in self.clues.items():
            card.carried = "carried" in clues or "unseen" in clues
            card.banked = max(clues.get("returned_elsewhere", 0), clues["on_a_heap"]) > 0.5
            card.odds = _NAMED if card.named and not card.spent else weigh(clues)

    def elsewhere(self, card: Track) -> float:
        """From 0, where cards are played, to 1."""
        return ramp(min(map(card.pose.distance, self._seats.spots), default=0.0), 0.4, 1.2)

    def came_unseen(self, card: Track) -> bool:
        return card.came_after < self._past.gap_at <= card.born

    def came_after_the_sweep(self, card: Track) -> bool:
        """Whether it came to its place only when all of the last turn had gone, and none of that is back."""
        last = [old for old in self._fates if old.turn == self._past.turn]
        back = any(other.odds < 0 and not other.banked for other in self._unspent if other is not card)
        gone = all(old.left and old.hidden_at < card.came_after for old in last)
        return gone and not back and not self.came_unseen(card)

    def _own_clues(self, card: Track) -> Clues:
        near = [o for o in self._lying if o is not card and card.distance(o) < NUDGE]
        sizes = [] if card.rank else [card.pose.length / o.pose.length for o in self._tracks if o.rank]
        gone = [
            o
            for o in self._cleared
            if card.came_after - _CLEARING_S < o.missing_since and o.seen_at < card.born
        ]
        piles = [o for o in gone if o.turn == NO_TURN and o.laid]
        sweeping = sum(bool(o.turn) for o in gone) > 1 and (self.swept or not self._expected.war)
        heap = min(map(card.pose.distance, self._seats.heaps), default=math.inf)
        seated, elsewhere, corner = bool(self._seats.homes), self.elsewhere(card), not card.face_shows
        tops = [o for o in near if o.face_shows and card.distance(o) < _ON_TOP and not o.left]
        used_up = card.evidence.chance > 0.5 and not self._expected.copies_left.get(card.label or "", 0)
        return {
            "card": 1,
            "unread": not card.rank,
            "laid" if seated else "first_laid": card.laid,
            "faint": 0 if card.rank else 1 - ramp(card.evidence.chance, 0.2, 0.6),
            "flickering": ramp((card.dropouts - 1) / (card.hits + card.dropouts), 0.1, 0.35),
            "misread": card.glimpsed and any(o.id < card.id and o.is_in_place_of(card) for o in near),
            "odd_size": bool(sizes) and not any(0.6 < ratio < 1.45 for ratio in sizes),
            "background" if seated else "first_background": card.in_background and self._upstaged(),
            "unstirred": seated and card.changed_at <= self._past.ended_at,
            "corner": corner,
            "corner_by_a_card": corner and bool(near),
            "corner_under_a_card": corner and bool(tops),
            "corner_under_an_old_card": corner and any(o.spent for o in tops),
            "heaped": any(
                not o.spent and o.came_after < card.born and card.came_after < o.born for o in tops
            ),
            "on_a_heap": 1 - ramp(heap, 0.3, 0.8),
            "riffled": ramp(card.forerunners, 1, 3) * (card.seen_at - card.changed_at < RIFFLE_S),
            "elsewhere": elsewhere * self._room,
            "elsewhere_unseen": elsewhere * self._room * self.came_unseen(card),
            "elsewhere_in_a_sweep": elsewhere * sweeping,
            "elsewhere_as_a_pile_went": elsewhere * self._room * any(card.distance(o) < 2 for o in piles),
            "used_up" if seated else "first_used_up": used_up,
        }

    def _upstaged(self) -> float:
        """What lay there when the camera came on may be the first turn, until other cards make one."""
        ranked = [card for card in self._unspent if card.rank]
        laid = sum(not card.in_background for card in ranked)
        if self._seats.homes or laid == len(ranked):
            return 1.0
        return math.sqrt(ramp(laid, 0, 2 * self._expected.hand_size))

    def _moves_of(self, old: Track) -> list[complex]:
        """In card lengths, to each card that came just as it went, and that it may have become."""
        cards = (c for c in self._unspent if c.born >= old.hidden_at and _at_once(c, old) and not c.laid_over)
        return [(c.pose.center - old.pose.center) / old.pose.length for c in cards if _looks_like(old, c)]

    def _fate(self, old: Track) -> str:
        """What has become of a scored card: it lies, has moved, is overlaid, or has gone."""
        others = [move for mate, moves in self._moves.items() if mate is not old for move in moves]
        for move in self._moves[old]:
            if abs(move) < _PUSHED or any(abs(move - other) < _IN_STEP for other in others):
                return "moved"
        if old.presence is Presence.COVERED or any(lies_on(top, old) for top in self._unspent):
            return (
                "gone"
                if old.presence is Presence.GONE and old.missing_since != self._past.gap_at
                else "overlaid"
            )
        return "gone" if old.left else "lies"

    def _fates_around(self, old: Track, card: Track, buried: bool) -> list[str]:
        """Those of the rest of its turn, or of the turn that lay on it."""
        turn = old.turn if old.turn and not buried else self._past.turn
        mates = (mate for mate in self._fates if mate.turn == turn and mate is not old)
        return [self._fates[mate] for mate in mates if not buried or card.distance(mate) > _ON_TOP]

    def _may_be_another(self, card: Track) -> bool:
        """A scored card is its own twin if its place was disturbed while the rest of its turn went."""
        if not card.lying or card.changed_at <= self._past.ended_at or self._fates[card] != "lies":
            return False
        fates = self._fates_around(card, card, card.resurfaced and card.turn != self._past.turn)
        return 2 * (fates.count("gone") + fates.count("overlaid")) > len(fates)

    def _pair_with_twins(self) -> None:
        """One old card accounts for one card only: one nearby, or else the one that it fits best."""
        pairs = [
            (card, old, self._twin_clues(card, old))
            for card in self.clues
            for old in ([card] if card.spent else self._tracks)
            if card.spent or (_looks_like(old, card) and _may_have_become(old, card))
        ]
        taken = set()
        pairs.sort(key=lambda pair: self._priority(*pair))
        for card, old, clues in pairs:
            if card not in self.twins and old in taken:
                self.clues[card]["twin_found"] = 1
            elif card not in self.twins:
                self.twins[card] = old
                self.clues[card] |= clues | {"twin_found": 0}
                taken |= {old} if card.face_shows else set()

    def _priority(self, card: Track, old: Track, clues: Clues) -> tuple[bool, float, float]:
        on_its_like = card.laid_over > 1 and self.clues[card]["elsewhere"] > 0.5  # as in a pile of winnings
        far = card.distance(old) > NUDGE or "returned" in clues or on_its_like
        return far, weigh(clues), card.distance(old)

    def _twin_clues(self, card: Track, old: Track) -> Clues:
        near, at_once = card.distance(old) < NUDGE, card is old or _at_once(card, old)
        buried = old.resurfaced if card is old else old.presence is Presence.COVERED and not at_once
        fates = self._fates_around(old, card, buried := buried and old.turn != self._past.turn)
        overlaid = fates.count("overlaid") / max(1, len(fates))
        intact = bool(fates) and "gone" not in fates and not overlaid
        unmoved = 1 - ramp(card.jolt if card is old else card.strayed(old), 0.01, SAME_PLACE)
        elsewhere, companions = self.elsewhere(card) * self._room, self._companions(card, old)
        clues: Clues
        if self.came_unseen(card) and old.seen_at < self._past.gap_at:
            kept = intact or fates.count("lies") > 1 or companions > 0
            return {"unseen": 1, "unseen_turn_kept": kept, "unseen_elsewhere": elsewhere}
        if near and buried:
            covered = any(lies_on(top, old) and top.distance(card) > _ON_TOP for top in self._unspent)
            clues = {"resurfaced": 1, "resurfaced_turn_overlaid": overlaid, "resurfaced_yet_covered": covered}
        elif near and at_once:
            others = [top for top in self._unspent if top.label != card.label]
            under = any(lies_on(top, card) for top in others)
            covers = (top for top in others if lies_on(top, old) and top.came_after <= old.missing_since)
            began = min((top.born for top in others if top.born > card.born), default=card.born)
            clues = {
                "nudged": 1,
                "nudged_not_at_all": unmoved,
                "nudged_turn_intact": intact,
                "nudged_turn_overlaid": overlaid,
                "nudged_and_replaced": not under and any(covers),
                "nudged_and_overlaid": under,
                "nudged_long_before": ramp(began - card.born, 1, 4) * (card is not old),
            }
        elif at_once:
            clues = {"carried": 1, "carried_elsewhere": elsewhere, "carried_turn_intact": intact}
            clues |= {
                "carried_yet_covered": old.presence is Presence.COVERED,
                "carried_from_a_pile": not old.turn,
            }
        else:
            watched = old.turn == self._past.turn and self._past.gap_at < self._past.ended_at
            clues = {"returned": 1, "returned_elsewhere": elsewhere}
            # A card that lay there from the start is part of the background, and would match it again.
            bared = old.bared or (old.in_background and not card.in_background)
            clues |= {"returned_exactly": unmoved * (not bared)}
            clues |= {"returned_turn_unswept": watched and bool(fates) and "gone" not in fates}
            clues |= {"returned_as_a_pair": companions == 1, "returned_together": companions > 1}
        another = min(card.laid_over, 2) / 2 if near and not old.laid_over else 0
        return {name: value * (1 - another) for name, value in clues.items()}

    def _companions(self, card: Track, old: Track) -> int:
        """How many of the cards that went with its twin came back with it, lying as they lay, if most did."""
        moved, reach = card.pose.center - old.pose.center, _AS_THEY_LAY * old.pose.length
        found = (o for o in self._unspent if o is not card and abs(o.born - card.born) < _FOUND_TOGETHER_S)
        back = [o for o in found if not abs(o.came_by - card.came_by) > _ONE_MOVE_S]
        went = [o for o in self._tracks if o.rank and abs(o.hidden_at - old.hidden_at) < _ONE_MOVE_S]
        meanwhile = [o for o in self._tracks if old.hidden_at <= o.born <= card.came_after]
        if card.slid or any(o.label == m.label and o.distance(m) > _PUSHED for o in meanwhile for m in went):
            return 0  # it came by hand, or they were seen being taken away
        in_step = [
            any(o.label == mate.label and abs(o.pose.center - mate.pose.center - moved) < reach for o in back)
            for mate in went
            if mate is not old
        ]
        return sum(in_step) if 2 * sum(in_step) > len(in_step) else 0


def _at_once(card: Track, old: Track) -> bool:
    """Whether there was never a moment when both their places were seen empty."""
    return card.came_after - old.missing_since < _ONE_MOVE_S


def _looks_like(old: Track, card: Track) -> bool:
    """A card that was spent before it could be read may turn out to be any."""
    if old.spent and not old.rank:
        return card.distance(old) < NUDGE and _at_once(card, old)
    return old.label == card.label


def _may_have_become(old: Track, card: Track) -> bool:
    if old.id >= card.id or not (old.spent or (old.rank and old.odds < 0)):
        return False
    distance = card.distance(old)
    if old.seen_at >= card.born:  # both show, unless one outline wanders or these are two corners of one card
        return distance < NUDGE if not card.face_shows else distance < 0.3 and old.seen_at != card.seen_at
    under_cards = old.presence is Presence.COVERED and not (old.misses or _at_once(card, old))
    return distance < NUDGE or (old.hidden_at <= card.born and not under_cards)
