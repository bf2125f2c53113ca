"""Scores the ways of explaining the table: which cards make up whose hand, and which are in none."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from operator import itemgetter

from referee.table.clues import ramp
from referee.table.expectation import Expectation
from referee.table.seats import SeatMap, middle, middle_of
from referee.table.track import Track
from referee.table.weights import MARGIN, Clues, weigh

Hand = tuple[Track, ...]
_UNNAMED = "1", "2", "3", "4"  # stand for the seats until the first turn is called
_MOST_CARDS, _MOST_KEPT, _WINDOW = 20, 20, 11.0  # of the search: cards, explanations, and log-odds behind


@dataclass(frozen=True)
class Explanation:
    hands: Mapping[str, Hand]  # every seat that turns, and any other that has cards
    whole: bool = False  # a full turn, and no more
    score: float = 0.0

    @cached_property
    def cards(self) -> list[Track]:
        return [card for hand in self.hands.values() for card in hand]

    @property
    def ranks(self) -> object:
        """Equal for two explanations that would be scored alike."""
        hands = [
            (seat * (seat not in _UNNAMED), sorted(c.label or "" for c in h))
            for seat, h in self.hands.items()
        ]
        return sorted(hands)


class Belief:
    """The likeliest explanations, best first."""

    def __init__(self, explanations: Sequence[Explanation] = (Explanation({}),)) -> None:
        self.explanations, self.best = explanations, explanations[0]
        self.whole = [each for each in explanations if each.whole]
        close = [other for other in explanations[1:] if other.score > self.best.score - MARGIN]
        self.rival = next((other for other in close if other.ranks != self.best.ranks), None)
        rivals = [other.cards for other in close if other.ranks != self.best.ranks]
        self.firm = [card for card in self.best.cards if all(card in cards for cards in rivals)]


class Search:
    """A beam search that gives one card after another to a seat, or to nobody."""

    def __init__(self, seats: SeatMap, expected: Expectation, displaced: bool) -> None:
        """`displaced`: the last turn's cards still lie there, so the new ones go where there is room."""
        self.given = seats, expected, displaced
        self._seats, self._expected, self._displaced = self.given
        self._names = list(seats.homes or _UNNAMED)
        self._turning = [seat for seat in seats.homes if seat in (expected.turning or seats.homes)]
        self._likely: list[Track] = []
        self._offset = 0j
        self._scores: dict[object, float] = {}
        self._last: tuple[object, Belief] = None, Belief()

    def run(self, cards: Iterable[Track]) -> Belief:
        cards = sorted((card for card in cards if card.odds > -_WINDOW), key=self._priority)[:_MOST_CARDS]
        key = [(card.pose, card.label, card.carried, round(card.odds, 1)) for card in cards]
        if key != self._last[0]:
            self._last = key, self._search(cards)
        return self._last[1]

    def _search(self, cards: Sequence[Track]) -> Belief:
        self._likely, self._offset = [card for card in cards if card.odds > 0], 0j
        if (
            not self._seats.spots
        ):  # seats that no turn has confirmed show only how the children lie to one another
            self._scores.clear()
            if len(self._likely) == self._expected.hand_size * len(self._turning) > 0:
                self._offset = middle_of(self._likely) - middle(self._seats.homes[s] for s in self._turning)
        beam: list[tuple[float, tuple[Hand, ...]]] = [(0.0, ((),) * len(self._names))]
        for card in cards:
            gain = cache(partial(self._gain, card))
            for score, hands in list(beam):
                for n, hand in enumerate(hands):
                    if self._may_join(card, n, hands) and score + gain(n, hand) > beam[0][0] - _WINDOW:
                        beam.append((score + gain(n, hand), (*hands[:n], (*hand, card), *hands[n + 1 :])))
            beam.sort(key=itemgetter(0), reverse=True)
            beam = [entry for entry in beam[:_MOST_KEPT] if entry[0] > beam[0][0] - _WINDOW]
        found = (
            self._explanation(dict(zip(self._names, hands, strict=True)), score) for score, hands in beam
        )
        return Belief(sorted(found, key=lambda explanation: -explanation.score))

    def _gain(self, card: Track, n: int, hand: Hand) -> float:
        return card.odds + self._score(self._names[n], (*hand, card)) - self._score(self._names[n], hand)

    def _score(self, seat: str, hand: Hand) -> float:
        key = seat, frozenset((card.pose, card.carried, card.banked) for card in hand)
        if hand and key not in self._scores:
            self._scores[key] = weigh(self._hand_clues(seat, hand))
        return self._scores.get(key, 0.0)

    def clues(self, hands: Mapping[str, Hand]) -> Clues:
        """Those of an explanation, beside its cards' own. The weights are fitted on them."""
        clues = Counter(self._table_clues(hands))
        for seat, hand in hands.items():
            clues.update(self._hand_clues(seat, hand) if hand else {})
        return dict(clues)

    def _priority(self, card: Track) -> tuple[bool, float]:
        return self._is_stray(card), -card.odds

    def _is_stray(self, card: Track) -> bool:
        return bool(card.rank) and card.rank not in self._expected.copies_left

    def _may_join(self, card: Track, n: int, hands: Sequence[Hand]) -> bool:
        """Unnamed seats are filled in order. Kings that were taken out make no hand by themselves."""
        return bool(self._seats.homes or hands[n] or ((n == 0 or hands[n - 1]) and not self._is_stray(card)))

    def _explanation(self, hands: Mapping[str, Hand], score: float) -> Explanation:
        hands = {seat: hand for seat, hand in hands.items() if hand or seat in self._turning}
        return Explanation(hands, self._is_whole(hands), score + weigh(self._table_clues(hands)))

    def _is_whole(self, hands: Mapping[str, Hand]) -> bool:
        sizes = [len(hand) for hand in hands.values()]
        players = len(self._turning) or self._expected.players or max(2, len(sizes))
        return sizes == [self._expected.hand_size] * players

    def _table_clues(self, hands: Mapping[str, Hand]) -> Clues:
        if self._seats.homes:
            return {"whole": self._is_whole(hands)}
        lone = len(hands) == 1 and self._expected.players != 1
        spare = max(0, len(hands) - (self._expected.players or len(_UNNAMED)))
        return {"first_whole": self._is_whole(hands), "first_spare_hand": spare, "first_lone": lone}

    def _hand_clues(self, seat: str, hand: Hand) -> Clues:
        size, gaps = self._expected.hand_size, self._links(hand)
        spans = 1 + (len(hand) < size)  # a short hand may lack its middle card
        clues: Clues = {
            "extra" if self._seats.homes else "first_extra": len(hand) > size,
            "each_extra": max(0, len(hand) - size),
            "extra_banked": len(hand) > size and any(card.banked for card in hand),
            "carried_beside_a_new_card": len(hand) == size and 0 < sum(card.carried for card in hand) < size,
            "stacked": sum(1 - ramp(gap, 0.25, 0.45) for gap in gaps),
            "loose": sum(ramp(gap / spans, 0.9, 1.5) for gap in gaps),
            "apart": sum(max(0.0, gap / spans - 1.5) for gap in gaps),
        }
        if not self._seats.homes:
            others = (card.gap(o) for card in hand for o in self._likely if o not in hand)
            nearest = max(0.1, min(others, default=9.0))
            if len(hand) < size:
                return clues | {
                    "first_hand": 1,
                    "first_short": 1,
                    "first_parted": 1 - ramp(nearest, 1.3, 1.9),
                }
            return clues | {
                "first_hand": 1,
                "first_mingled": ramp(max(gaps, default=0.0) / nearest, 0.8, 1.25),
            }
        place, length = middle_of(hand) - self._offset, sum(card.pose.length for card in hand) / len(hand)
        length *= max(1, size / 2) ** self._displaced  # a longer hand needs more room beside the last
        away = {name: self._seats.distance(name, place, self._displaced) / length for name in self._names}
        own = max(0.0, away[seat] - 0.4 * abs(size - len(hand)))
        trespass = away[seat] - min((away[name] for name in self._turning if name != seat), default=9.0)
        kind, cards = "war_" * (self._displaced or not self._seats.spots), len(hand)
        return clues | {
            f"{kind}off_seat": cards * ramp(own, 0.4, 1.4),
            f"{kind}far_from_seat": cards * ramp(own, 1.4, 3.0),
            "out_of_reach": cards * max(0.0, own - 3.0),
            "between_seats": cards * ramp(trespass, -1.0, 0.0),
            "nearer_another_seat": cards * ramp(trespass, 0.0, 1.0),
            "out_of_turn": seat not in self._turning,
        }

    def _links(self, hand: Hand) -> list[float]:
        """The shortest gaps that join up its cards."""
        reached, left, gaps = [hand[0]], list(hand[1:]), []
        while left:
            gap, nearest = min(((a.gap(b), b) for a in reached for b in left), key=itemgetter(0))
            left.remove(nearest)
            reached.append(nearest)
            gaps.append(gap)
        return gaps
