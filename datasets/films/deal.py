"""Plays a script's game on paper. It shares no code with `referee.game`, so each checks the other."""

import math
import random
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from datasets.films.script import Mess, Script

Hands = dict[int, tuple[str, ...]]  # by seat, counted in the order left, top, right, bottom
LONGEST_CLASSIC_WAR = 24  # turns; played out, it can go on for ever


@dataclass(frozen=True)
class Turn:
    hands: Hands
    products: dict[int, int]
    winner: int | None
    takes: int
    stakes: int = 0  # cards that each player first lays face down
    war_follows: bool = False


@dataclass
class Deal:
    cards_each: int
    scores: list[int]
    turns: list[Turn] = field(default_factory=list)
    finished: bool = False


def deal(script: Script, rng: random.Random) -> Deal:
    stock = [rank for rank in script.values for _ in range(4)]
    rng.shuffle(stock)
    game = Deal(len(stock) // script.seats, [0] * script.seats)
    dealer = _Dealer(script, stock, rng)
    if script.game == "war":
        _play_classic(script, dealer, game)
    else:
        _play_for_products(script, dealer, game)
    return game


class _Dealer:
    """Hands out the scripted cards, or shuffled ones, rigged where the script wants a tie or a repeat."""

    def __init__(self, script: Script, stock: list[str], rng: random.Random) -> None:
        self.script = script
        self.stock = deque(stock)
        endless = LONGEST_CLASSIC_WAR if script.game == "war" else len(stock)
        self.limit = len(script.hands) if script.hands is not None else script.max_turns or endless
        first = rng.randrange(2) if script.seats * script.hand_size <= 4 and not script.up_to else 0
        ties = 2 if Mess.DOUBLE_WAR in script.mess else int(Mess.WAR in script.mess)
        self.tied_turns = range(first, first + ties)
        self.repeated_turn = first + ties + 1 if Mess.SAME_HAND_TWICE in script.mess else -1

    def draw(self, before: Sequence[Turn], seats: Sequence[int]) -> Hands:
        number = len(before)
        if self.script.hands is not None:
            hands = {seat: tuple(hand) for seat, hand in enumerate(self.script.hands[number]) if hand}
            if list(hands) != list(seats):
                raise ValueError(f"turn {number + 1} needs cards from seats {list(seats)}, counted from 0")
            return hands
        size = self.script.hand_size
        if number == self.repeated_turn and list(before[-1].hands) == list(seats):
            self._bring_to_top([rank for hand in before[-1].hands.values() for rank in hand])
        elif (number in self.tied_turns and len(seats) > 1) or number + 1 == self.repeated_turn:
            pairs = [rank for rank in dict.fromkeys(self.stock) if self.stock.count(rank) == 4]
            if number in self.tied_turns:
                best = sorted(pairs, key=self.script.values.__getitem__)[-size:]
                self._bring_to_top(best + best[::-1])
            else:
                self._bring_to_top(pairs[: size * len(seats)])  # each has a second copy left
        return {seat: tuple(self.stock.popleft() for _ in range(size)) for seat in seats}

    def _bring_to_top(self, ranks: list[str]) -> None:
        if all(self.stock.count(rank) >= ranks.count(rank) for rank in ranks):
            for rank in ranks:
                self.stock.remove(rank)
            self.stock.extendleft(reversed(ranks))


def _products(script: Script, hands: Hands) -> dict[int, int]:
    values = script.values
    products = {seat: math.prod(values[rank] for rank in hand) for seat, hand in hands.items()}
    if script.game == "speed":
        return dict.fromkeys(products, math.prod(products.values()))
    return {seat: product * (script.table or 1) for seat, product in products.items()}


def _best(products: dict[int, int]) -> list[int]:
    return [seat for seat, product in products.items() if product == max(products.values())]


def _play_for_products(script: Script, dealer: _Dealer, game: Deal) -> None:
    size, seats = script.hand_size, range(script.seats)
    left, laid = [game.cards_each] * script.seats, [0] * script.seats
    turning = list(seats)
    while len(turning) >= min(2, script.seats) and len(game.turns) < dealer.limit:
        hands = dealer.draw(game.turns, turning)
        products = _products(script, hands)
        for seat in hands:
            left[seat] -= size
            laid[seat] += size
        best = _best(products)
        turning = [seat for seat in best if left[seat] >= size]
        if script.game in ("speed", "solo"):  # answers decide these, and a film holds none
            game.turns.append(Turn(hands, products, None, 0))
        elif len(turning) > 1:
            game.turns.append(Turn(hands, products, None, 0, war_follows=True))
            continue
        elif len(best) == 1 or turning:
            winner = (turning or best)[0]
            game.scores[winner] += sum(laid)
            game.turns.append(Turn(hands, products, winner, sum(laid)))
        else:
            game.scores = [score + own for score, own in zip(game.scores, laid, strict=True)]
            game.turns.append(Turn(hands, products, None, 0))
        laid = [0] * script.seats
        turning = [seat for seat in seats if left[seat] >= size]
    game.finished = len(turning) < min(2, script.seats)


def _play_classic(script: Script, dealer: _Dealer, game: Deal) -> None:
    """Stops short of a war that somebody has too few cards for."""
    held = game.scores = [game.cards_each] * script.seats
    stakes, on_table = 0, list[str]()
    while len(game.turns) < dealer.limit:
        turning = [seat for seat in range(script.seats) if held[seat]]
        if len(turning) < 2:
            break
        hands = dealer.draw(game.turns, turning)
        products = _products(script, hands)
        best = _best(products)
        if len(best) > 1 and any(held[seat] - 1 - stakes <= script.down for seat in turning):
            break
        for seat, hand in hands.items():
            held[seat] -= 1 + stakes
            on_table += [*hand, *(dealer.stock.pop() for _ in range(stakes))]
        if len(best) > 1:
            game.turns.append(Turn(hands, products, None, 0, stakes, war_follows=True))
            stakes = script.down
        else:
            held[best[0]] += len(on_table)
            game.turns.append(Turn(hands, products, best[0], len(on_table), stakes))
            dealer.stock.extend(on_table)
            stakes, on_table = 0, []
    game.finished = not on_table and sum(count > 0 for count in held) < 2
