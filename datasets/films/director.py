"""Has the children act out a deal, and notes when each turn begins, lies clear and is swept."""

import math
import random
from collections import Counter
from dataclasses import dataclass

from datasets.films.child import Child, Stage
from datasets.films.deal import Deal, Turn
from datasets.films.pieces import Piece, Pose
from datasets.films.script import SLIPS, Mess, Script
from referee.ranks import RANKS

HABITS = (Mess.NUDGED, Mess.OCCLUDED, Mess.HELD_ABOVE, Mess.TAKEN_BACK, Mess.LEFT_LYING, Mess.WAVED)
WRONG_CARDS = (Mess.STRAY, Mess.FIFTH_COPY, Mess.EXTRA_CARD, Mess.UNREADABLE)
SECONDS_TO_NOTICE = 4.0  # how long a slip lies there before the child mends it
HASTY_SECONDS = 0.4  # how long hasty children leave a turn lying


@dataclass(frozen=True)
class TimedTurn:
    turn: Turn
    start: float
    clear: float
    until: float
    slip: Mess | None


class Director:
    def __init__(self, script: Script, children: list[Child], stage: Stage, rng: random.Random) -> None:
        self.script, self.children, self.stage, self.rng = script, children, stage, rng
        self._slow = rng.choice(children) if Mess.SLOW_CHILD in script.mess else None
        self._lying: list[tuple[int, Piece]] = []  # with the seat that laid it
        self._unswept: list[tuple[int, list[Piece]]] = []  # with the seat that won them
        self._hands_lying = 0
        self._played: Counter[str] = Counter()
        self._to_come: list[Mess] = []

    @property
    def t(self) -> float:
        return max(child.t for child in self.children)

    def play(self, deal: Deal) -> list[TimedTurn]:
        self._played.clear()
        self._to_come = [mess for mess in (*SLIPS, *HABITS) if mess in self.script.mess]
        self._deal_out(deal.cards_each)
        for child in self.children if Mess.LEAFED_THROUGH in self.script.mess else ():
            child.leaf_through(self.rng.choices(list(self.script.values), k=8))
        self._all_wait(0.8)
        return [self._play_turn(turn, turn is deal.turns[-1]) for turn in deal.turns]

    def _all_wait(self, seconds: float) -> None:
        until = self.t + seconds
        for child in self.children:
            child.wait_until(until)

    def _deal_out(self, cards_each: int) -> None:
        dealer, rank = self.children[0], next(iter(self.script.values))
        old = [piece for piece in self.stage.pieces if piece.rank and piece.gone == math.inf]
        if old or Mess.DEALT_IN_VIEW in self.script.mess:
            middle = sum(child.seat.center for child in self.children) / len(self.children)
            if old:
                self._all_wait(2.0)
                dealer.sweep(old, middle, face=0.0)
            else:
                old = [self.stage.card(rank, 0.0, Pose(middle, n / 20, layer=-n)) for n in range(4)]
            self._shuffle(dealer, middle)
            for child in self.children * 3:
                old.append(self.stage.card(rank, dealer.t, Pose(middle, layer=dealer.t)))
                dealer.carry(old[-1], Pose(child.seat.pile, child.seat.angle), 0.3)
                dealer.reach(middle, 0.25)
            for piece in old:
                piece.gone = dealer.t
            self._all_wait(0)
        for child in self.children:
            child.take_pile(cards_each, rank)
        if old:
            dealer.withdraw()

    def _shuffle(self, dealer: Child, middle: complex) -> None:
        """A child's shuffle: cards are pulled out and stuffed back, and some show their faces."""
        dealer.reach(middle)
        for rank in self.rng.choices(list(self.script.values), k=5):
            card = self.stage.card(rank, dealer.t, Pose(middle, layer=dealer.t))
            out = middle + complex(self.rng.uniform(-1, 1), self.rng.uniform(-0.6, 0.6))
            dealer.carry(card, Pose(out, self.rng.uniform(-1, 1), 1.0, self.rng.choice((0.0, 1.0))), 0.3)
            dealer.carry(card, Pose(middle), 0.3)
            card.gone = dealer.t

    def _choose_mess(self, turn: Turn, last: bool) -> Mess | None:
        """Each kind that the script names comes as soon as it can, and habits come back now and then."""
        alone, settled = len(turn.hands) == 1, turn.winner is not None and not self._hands_lying
        possible = {
            Mess.STRAY: self._wrong_rank(Mess.STRAY) is not None,
            Mess.FIFTH_COPY: self._wrong_rank(Mess.FIFTH_COPY) is not None and self.script.game != "war",
            Mess.EXTRA_CARD: not alone and not self._hands_lying,
            Mess.TAKEN_BACK: not alone and not turn.stakes,
            Mess.MISSING_HAND: not alone,
            Mess.LEFT_LYING: settled and not last,
            Mess.SWEPT_EARLY: settled,
        }
        for mess in self._to_come:
            # The first turn fixes the seats and how many there are, so no slip is made in it.
            if possible.get(mess, True) and (self._played or mess not in SLIPS):
                self._to_come.remove(mess)
                return mess
        habits = [mess for mess in HABITS if mess in self.script.mess and possible.get(mess, True)]
        return self.rng.choice(habits) if habits and self.rng.random() < 0.4 else None

    def _wrong_rank(self, mess: Mess) -> str | None:
        values = self.script.values
        if mess is Mess.STRAY:
            return next((r for r in RANKS[self.script.deck][12::-1] if r not in values), None)
        if mess is Mess.FIFTH_COPY:
            return next((rank for rank in values if self._played[rank] >= 4), None)
        return min(values, key=lambda rank: (self._played[rank], self.rng.random()))

    def _play_turn(self, turn: Turn, last: bool) -> TimedTurn:
        start, mess = self.t, self._choose_mess(turn, last)
        culprit = self.rng.choice(list(turn.hands))
        child = self.children[culprit]
        others = [seat for seat in turn.hands if seat != culprit]
        if mess is Mess.TAKEN_BACK:
            self._lay_and_take_back(child)
        if mess in (Mess.MISSING_HAND, Mess.SWEPT_EARLY):
            for seat in others:
                self._lay_hand(seat, turn)
            child.wait_until(self.t + (8.0 if mess is Mess.MISSING_HAND else 0.2))
            others = []
        wrong = self._lay_hand(culprit, turn, mess)
        for seat in others:
            if mess is Mess.EXTRA_CARD:  # otherwise a valid turn would lie there before the extra card
                self.children[seat].wait_until(child.t)
            self._lay_hand(seat, turn)
        if mess in WRONG_CARDS:
            self._all_wait(SECONDS_TO_NOTICE)
            self._mend(culprit, wrong, turn.hands[culprit][-1], mess)
        self._played.update(rank for hand in turn.hands.values() for rank in hand)
        self._hands_lying += 1
        clear = self.t
        if mess is not Mess.SWEPT_EARLY:
            linger = HASTY_SECONDS if Mess.HASTY in self.script.mess else self.script.linger
            self._all_wait(linger * self.rng.uniform(1.0, 1.3))
        until = self.t
        if not turn.war_follows:
            self._settle(turn, culprit if mess is Mess.SWEPT_EARLY else None, mess is Mess.LEFT_LYING)
        return TimedTurn(turn, start, clear, until, mess if mess in SLIPS else None)

    def _lay_and_take_back(self, child: Child) -> None:
        card = child.draw(str(self._wrong_rank(Mess.TAKEN_BACK)))
        child.lay(card, child.seat.spread(self._hands_lying)[0])
        child.withdraw()
        child.wait(self.rng.uniform(0.6, 1.4))
        child.put_back(card)
        self._all_wait(0)

    def _lay_hand(self, seat: int, turn: Turn, mess: Mess | None = None) -> Piece:
        """Returns the last card laid."""
        child, ranks = self.children[seat], list(turn.hands[seat])
        places = child.seat.spread(self._hands_lying)
        if mess in (Mess.STRAY, Mess.FIFTH_COPY):
            ranks[-1] = str(self._wrong_rank(mess))
        elif mess is Mess.EXTRA_CARD:
            ranks.append(str(self._wrong_rank(mess)))
            places.append(places[-1] + child.seat.to_next_card)
        child.wait(self.rng.uniform(0, 0.5) / child.pace)
        for _ in range(turn.stakes):
            self._lying.append((seat, child.draw(ranks[0])))
            child.lay(self._lying[-1][1], places[0] + 0.15 * child.seat.toward_player, face=0.0)
        for number, (rank, place) in enumerate(zip(ranks, places, strict=True), start=1):
            if child is self._slow:
                child.withdraw()
                child.wait(self.rng.uniform(0.5, 1.8))
            card, final = child.draw(rank), number == len(ranks)
            card.glared = final and mess is Mess.UNREADABLE
            hover = self.rng.uniform(1.0, 2.0) if final and mess is Mess.HELD_ABOVE else 0.0
            if final and mess is Mess.WAVED:
                child.wave(card, place)
            child.lay(card, place, face=0.0 if final and mess is Mess.SWEPT_EARLY else 1.0, hover=hover)
            self._lying.append((seat, card))
        if mess is Mess.SWEPT_EARLY:  # the card is hidden by fingers until the sweep
            child.rest_on(card, 0.0)
            card.move(child.t, child.t + 0.05, card.last._replace(face=1.0))
            child.wait(0.05)
            return card
        if mess is Mess.OCCLUDED:
            child.rest_on(card, self.rng.uniform(1.0, 2.5))
        if mess is Mess.NUDGED:
            child.withdraw()
            child.wait(self.rng.uniform(0.1, 1.0))
            child.nudge(card)
        child.withdraw()
        return card

    def _mend(self, seat: int, wrong: Piece, rank: str, mess: Mess) -> None:
        child, place = self.children[seat], wrong.last.place
        self._lying.remove((seat, wrong))
        if mess is Mess.UNREADABLE:  # pushed out of the glare
            child.nudge(wrong)
            wrong.gone = child.t
            self.stage.pieces.append(Piece(rank, wrong.copy).appear(child.t, wrong.last))
            self._lying.append((seat, self.stage.pieces[-1]))
        else:
            child.put_back(wrong)
            if mess is not Mess.EXTRA_CARD:
                self._lying.append((seat, child.draw(rank)))
                child.lay(self._lying[-1][1], place)
        child.withdraw()

    def _settle(self, turn: Turn, hasty: int | None, leave: bool) -> None:
        """The winner takes the cards. With no winner, each player takes their own."""
        takers = {seat: seat if turn.winner is None else turn.winner for seat, _ in self._lying}
        for taker in sorted(set(takers.values())):
            self._unswept.append((taker, [card for seat, card in self._lying if takers[seat] == taker]))
        self._lying = []
        if leave:
            return
        face_up = Mess.FACE_UP_WINNINGS in self.script.mess
        for taker, cards in reversed(self._unswept):
            winner = self.children[taker]
            sweeper = self.children[taker if hasty is None else hasty]
            if self.script.game == "war":
                sweeper.sweep(cards, winner.seat.pile, face=0.0)
                for piece in cards + winner.pile:
                    piece.gone = sweeper.t
                winner.wait_until(sweeper.t)
                winner.take_pile(winner.cards_left + len(cards), str(cards[0].rank))
            else:
                sweeper.sweep(cards, winner.seat.winnings, face=float(face_up))
            sweeper.withdraw()
            self._all_wait(0)
        self._unswept, self._hands_lying = [], 0
        self._all_wait(self.rng.uniform(0.1, 0.6) / self.script.pace)
