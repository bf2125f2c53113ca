"""Teaching a deck: look at a set laid out in order, have a person confirm it, and save what was seen."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from referee.errors import RefereeError, UsageError
from referee.io.drawing import Annotation, annotate
from referee.learning.confusions import find_confusions
from referee.learning.deck import BACK, MOST_CARDS, Example, LearnedDeck
from referee.learning.faces import cut_picture
from referee.learning.matcher import Matcher
from referee.learning.order import Order, possible_orders
from referee.learning.outlines import alike_in_size, find_cards
from referee.learning.same_shape import with_one_shape
from referee.learning.shelf import check_name, save_deck
from referee.messages.detection import Detection, Outline
from referee.placement import explain_card
from referee.placement.measures import measure
from referee.ranks import RANKS
from referee.reader.crops import Pyramid
from referee.reader.reader import CardReader

SETS_IN_A_DECK = 4
_UNEVEN = "Some outlines may not fit their cards. Try wider gaps, or a plain table of another colour."
_SHADOWED = "Some cards are much darker than others. If that is a shadow, move it and try again."


@dataclass(frozen=True)
class Layout:
    """What was understood of one picture. With a `problem`, its cards have no ranks."""

    image: np.ndarray = field(repr=False)
    cards: list[tuple[str, Outline]]
    problem: str | None = None
    warning: str | None = None  # worth a look before confirming
    mirrored: bool = False

    def drawn(self) -> np.ndarray:
        return annotate(
            self.image, [Annotation(at, rank, "sure" if rank else "unsure") for rank, at in self.cards]
        )

    def to_json(self) -> dict[str, Any]:
        cards = [{"rank": rank or None, "outline": np.round(at, 1).tolist()} for rank, at in self.cards]
        return {"cards": cards, "problem": self.problem, "warning": self.warning}


@dataclass(frozen=True)
class Result:
    message: str
    confused: list[tuple[str, str]]
    path: Path


class Lesson:
    def __init__(self, name: str, kind: str = "standard", ranks: Sequence[str] | None = None) -> None:
        if kind not in RANKS:
            raise UsageError(f"A deck is of the kind {' or '.join(RANKS)}, not {kind!r}.")
        self.name, self.kind, self.ranks = name.strip(), kind, tuple(ranks or RANKS[kind][:13])
        if len(set(self.ranks) & set(RANKS[kind])) != len(self.ranks) or len(self.ranks) < 2:
            raise UsageError(f"A set needs two or more different ranks out of {' '.join(RANKS[kind])}.")
        self.replaces = check_name(name)
        self.sets = 0
        self._finder = CardReader(kind)
        self._examples: list[Example] = []

    @property
    def prompt(self) -> str:
        which = "suit" if self.kind == "standard" else "set"
        return (
            f"Lay out {'the next' if self.sets else 'one'} {which} face up, in rows of five with gaps "
            f"between the cards, in this order: {' '.join(self.ranks)}. End with any card face down, "
            "and keep all others out of the picture."
        )

    def look(self, image: np.ndarray) -> Layout:
        cards, count = self._laid_out(image), len(self.ranks)
        if len(cards) not in (count, count + 1):
            return _refused(image, cards, _wrong_count(len(cards), count))
        outlines, even = with_one_shape(Pyramid(image), [card.outline for card in cards])
        cards = tuple(replace(card, outline=outline) for card, outline in zip(cards, outlines, strict=True))
        recognised = self._recognise(image, cards)
        order = self._likeliest_order(cards, recognised)
        cards, recognised = tuple(cards[n] for n in order.cards), [recognised[n] for n in order.cards]
        if len(cards) == count and cards[-1].face_down and not any(card.face_down for card in cards[:-1]):
            return _refused(image, cards, _wrong_count(count - 1, count, "face-up "))
        ranks = (*self.ranks, BACK)
        named = [(rank, card.outline) for rank, card in zip(ranks, cards, strict=False)]
        warnings = [
            f"The card taken for {rank} looks like the {seen} of an earlier set. Check the order."
            for (rank, _), seen in zip(named, recognised, strict=True)
            if seen not in (None, rank)
        ] + [
            f"The {rank} may be learned badly. {advice.message}"
            for rank, outline in named
            if rank != BACK and (advice := explain_card(image, outline))
        ]
        warnings += [] if even else [_UNEVEN]
        papers = sorted(measure(image, outline).paper for rank, outline in named if rank != BACK)
        warnings += [_SHADOWED] if papers[-2] > 1.5 * papers[1] else []
        return Layout(image, named, warning=next(iter(warnings), None), mirrored=order.mirrored)

    def accept(self, layout: Layout) -> None:
        if layout.problem:
            raise RefereeError(layout.problem)
        if len(self._examples) + len(layout.cards) > MOST_CARDS:
            raise RefereeError(f"A deck holds at most {MOST_CARDS} pictures. Finish with those so far.")
        pyramid, step = Pyramid(layout.image), -1 if layout.mirrored else 1
        self._examples += [
            Example(rank, cut_picture(pyramid, np.array(at)[::step])) for rank, at in layout.cards
        ]
        self.sets += 1

    def finish(self) -> Result:
        if not self.sets:
            raise RefereeError("No set of cards was confirmed, so nothing was learned.")
        confused = find_confusions(self._examples)
        path = save_deck(LearnedDeck(self.name, self.kind, tuple(self._examples)))
        lines = [f"Learned {self.sets * len(self.ranks)} cards."]
        if confused:
            pairs = ", ".join(f"{a} with {b}" for a, b in confused)
            lines.append(
                f"It still confuses {pairs}, and will ask about those. A bold mark on one would help."
            )
        else:
            lines.append("In trials on copies of these pictures it confused no ranks.")
        if self.sets < SETS_IN_A_DECK:
            lines.append(
                f"It saw {self.sets} of {SETS_IN_A_DECK} sets, and will ask about cards that look different."
            )
        lines.append(f"Play with: referee --deck {shlex.quote(self.name)}")
        return Result(" ".join(lines), confused, path)

    def _laid_out(self, image: np.ndarray) -> tuple[Detection, ...]:
        """Leaves out what is of another size, and patterns in the cloth, which have no clear edges."""
        found = find_cards(self._finder, image, None, False)[1]
        by_size = sorted((one.card for one in found), key=lambda card: card.length)
        found = [one for one in found if alike_in_size(one.card, by_size[len(by_size) // 2])]
        clarities = sorted(one.clarity for one in found)
        return tuple(
            one.card for one in found if one.vouched_for or one.clarity > 0.7 * clarities[len(found) // 2]
        )

    def _recognise(self, image: np.ndarray, cards: Sequence[Detection]) -> list[str | None]:
        """What each card is, by the sets confirmed so far."""
        if not self._examples:
            return [None] * len(cards)
        matcher, pyramid = Matcher(self._examples), Pyramid(image)
        matches = [matcher.match(cut_picture(pyramid, card.outline)) for card in cards]
        return [match.rank if match.sure else None for match in matches]

    def _likeliest_order(self, cards: Sequence[Detection], recognised: Sequence[str | None]) -> Order:
        guesses = [
            seen or (BACK if c.face_down else c.rank) for seen, c in zip(recognised, cards, strict=True)
        ]

        def merit(order: Order) -> float:
            agreeing = sum(
                guesses[n] == rank for n, rank in zip(order.cards, (*self.ranks, BACK), strict=False)
            )
            ends_face_down = guesses[order.cards[-1]] == BACK
            return 2.5 * order.neatness + (agreeing if agreeing > 2 else 0) + ends_face_down

        return max(possible_orders([card.outline for card in cards]), key=merit)


def _refused(image: np.ndarray, cards: Sequence[Detection], problem: str) -> Layout:
    return Layout(image, [("", card.outline) for card in cards], problem)


def _wrong_count(seen: int, wanted: int, which: str = "") -> str:
    remedy = (
        "Take the others out of the picture."
        if seen > wanted
        else "Leave gaps between them, keep them all in the picture, and use a plain table of another colour."
    )
    return f"{seen} {which}{'card' if seen == 1 else 'cards'} can be seen, and a set has {wanted}. {remedy}"
