"""Teaching a deck: look at a set laid out in order, have a person confirm it, and save what was seen."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median_high
from typing import NamedTuple

import numpy as np

from referee.errors import RefereeError, UsageError
from referee.io.drawing import Annotation, annotate
from referee.learning.confusions import find_confusions
from referee.learning.deck import BACK, MOST_CARDS, Example, check_name, save_deck
from referee.learning.faces import cut_picture
from referee.learning.layout import Order, possible_orders, with_one_shape
from referee.learning.matcher import Matcher
from referee.learning.outlines import alike_in_size, contains, find_cards, shape_at
from referee.messages.detection import Detection, Outline, Point
from referee.messages.phrase import Phrase, sentences, series
from referee.placement import explain_card
from referee.placement.measures import measure
from referee.ranks import RANKS
from referee.reader.crops import Pyramid
from referee.reader.reader import CardReader
from referee.text import Catalogue

SETS_IN_A_DECK = 4


def set_ranks(kind: str, up_to: int | None = None, jokers: bool = False) -> tuple[str, ...]:
    """The ranks of one suit or set, in the order in which they are laid out."""
    return RANKS[kind][:13][:up_to] + ("JOKER",) * jokers


class LaidSet(NamedTuple):
    """What was understood of one picture. With a `problem`, its cards have no ranks."""

    image: np.ndarray
    found: Sequence[Detection]
    ranks: Sequence[str] = ()  # of `found`, in its order
    problem: Phrase | None = None
    warning: Phrase | None = None  # worth a look before confirming
    mirrored: bool = False

    @property
    def cards(self) -> list[tuple[str, Outline]]:
        return [(rank, card.outline) for rank, card in zip(self.ranks, self.found, strict=False)]

    def drawn(self, words: Catalogue) -> np.ndarray:
        marks = [Annotation(card.outline, "", "unsure" if self.problem else "sure") for card in self.found]
        for rank, card in zip(self.ranks, self.found, strict=False):
            # On the card itself, since a label between two rows could belong to either.
            spot = card.center[0], card.center[1] - 0.25 * card.length
            marks.append(Annotation([spot], words("learning.lesson.back") if rank == BACK else rank))
        return annotate(self.image, marks)


class Lesson:
    def __init__(self, name: str, kind: str = "standard", ranks: Sequence[str] | None = None) -> None:
        self.name, self.kind, self.ranks = name.strip(), kind, tuple(ranks or set_ranks(kind))
        if len(set(self.ranks) & set(RANKS[kind])) != len(self.ranks) or len(self.ranks) < 2:
            raise UsageError(Phrase("learning.lesson.bad_ranks", ranks=" ".join(RANKS[kind])))
        self.replaces = check_name(name)
        self.sets = 0
        self._finder = CardReader(kind)
        self._examples: list[Example] = []

    @property
    def prompt(self) -> Phrase:
        which = "next" if self.sets else "first"
        return Phrase(f"learning.prompt.{self.kind}.{which}", ranks=" ".join(self.ranks))

    @property
    def is_whole(self) -> bool:
        return self.sets >= SETS_IN_A_DECK

    def look(self, image: np.ndarray) -> LaidSet:
        return self._name(image, self._laid_out(image))

    def tap(self, laid: LaidSet, point: Point) -> LaidSet:
        """Adds the card that was missed at a point, or drops the outline there, which is no card."""
        cards = [card for card in laid.found if not contains(card.outline, point)]
        if len(cards) == len(laid.found):
            cards.append(Detection(shape_at(laid.image, point, [card.outline for card in cards]), None))
        return self._name(laid.image, cards)

    def accept(self, laid: LaidSet) -> None:
        if laid.problem:
            raise RefereeError(laid.problem)
        if len(self._examples) + len(laid.cards) > MOST_CARDS:
            raise RefereeError(Phrase("learning.lesson.full", most=MOST_CARDS))
        pyramid, step = Pyramid(laid.image), -1 if laid.mirrored else 1
        self._examples += [Example(rank, cut_picture(pyramid, at[::step])) for rank, at in laid.cards]
        self.sets += 1

    def finish(self) -> Phrase:
        """Saves the deck, and says how well it was learned."""
        if not self.sets:
            raise RefereeError(Phrase("learning.lesson.empty"))
        confused = find_confusions(self._examples)
        save_deck(self.name, self.kind, self._examples)
        pairs = series(Phrase("learning.result.pair", first=a, second=b) for a, b in confused)
        partial = Phrase("learning.result.partial", sets=self.sets, whole=SETS_IN_A_DECK)
        return sentences(
            Phrase("learning.result.learned", count=self.sets * len(self.ranks)),
            Phrase("learning.result.confused", pairs=pairs) if confused else Phrase("learning.result.clear"),
            None if self.is_whole else partial,
        )

    def _name(self, image: np.ndarray, cards: Sequence[Detection]) -> LaidSet:
        """Puts the cards in the order in which they were laid, which gives each its rank."""
        count, pyramid = len(self.ranks), Pyramid(image)
        if len(cards) not in (count, count + 1):
            return LaidSet(image, cards, problem=_wrong_count("learning.count.seen", len(cards), count))
        outlines, even = with_one_shape(pyramid, [card.outline for card in cards])
        cards = [replace(card, outline=outline) for card, outline in zip(cards, outlines, strict=True)]
        known = self._recognise(pyramid, cards)
        guesses = [seen or (BACK if c.face_down else c.rank) for seen, c in zip(known, cards, strict=True)]
        order = max(possible_orders(outlines), key=lambda order: self._merit(order, guesses))
        cards, known = [cards[n] for n in order.cards], [known[n] for n in order.cards]
        if len(cards) == count and cards[-1].face_down and not any(card.face_down for card in cards[:-1]):
            return LaidSet(image, cards, problem=_wrong_count("learning.count.face_up", count - 1, count))
        ranks, faces = (*self.ranks, BACK), [card.outline for card in cards[:count]]
        warnings = [
            Phrase("learning.warning.order", rank=rank, seen=seen)
            for rank, seen in zip(ranks, known, strict=False)
            if seen not in (None, rank)
        ] + [
            Phrase("learning.warning.poor", rank=rank, cause=advice.message)
            for rank, outline in zip(self.ranks, faces, strict=True)
            if (advice := explain_card(image, outline))
        ]
        warnings += [] if even else [Phrase("learning.warning.uneven")]
        papers = sorted(measure(image, outline).paper for outline in faces)
        warnings += [Phrase("learning.warning.shadow")] if papers[-2] > 1.5 * papers[1] else []
        return LaidSet(image, cards, ranks, warning=next(iter(warnings), None), mirrored=order.mirrored)

    def _laid_out(self, image: np.ndarray) -> list[Detection]:
        """Leaves out what is of another size, and patterns in the cloth, which have no clear edges."""
        found = find_cards(self._finder, image, None, False)[1]
        by_size = sorted((one.card for one in found), key=lambda card: card.length)
        found = [one for one in found if alike_in_size(one.card, by_size[len(by_size) // 2])]
        if sum(one.contoured for one in found) > len(self.ranks):  # a plain table, where every card has one
            return [one.card for one in found if one.contoured]
        faint = 0.7 * median_high([one.clarity for one in found] or [0])
        return [one.card for one in found if one.vouched_for or one.contoured or one.clarity > faint]

    def _recognise(self, image: Pyramid, cards: Sequence[Detection]) -> list[str | None]:
        """What each card is, by the sets confirmed so far."""
        matcher = Matcher(self._examples)
        matches = [matcher.match(cut_picture(image, card.outline)) for card in cards]
        return [match.rank if match.sure and self._examples else None for match in matches]

    def _merit(self, order: Order, guesses: Sequence[str | None]) -> float:
        agreeing = sum(guesses[n] == rank for n, rank in zip(order.cards, (*self.ranks, BACK), strict=False))
        ends_face_down = guesses[order.cards[-1]] == BACK
        return 2.5 * order.neatness + (agreeing if agreeing > 2 else 0) + ends_face_down


def _wrong_count(key: str, seen: int, wanted: int) -> Phrase:
    remedy = Phrase("learning.count.too_many" if seen > wanted else "learning.count.too_few")
    return sentences(Phrase(key, count=seen, wanted=wanted), remedy)
