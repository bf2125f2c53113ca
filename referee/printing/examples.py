"""Worked turns for the rules page. They are dealt from the game's deck and judged by the game itself, so they
hold for any options."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from referee.game import Game, Rules, Step, Turn
from referee.messages.phrase import Phrase, all_of

DEALS = 1000  # one deal of three cards each in about 150 is a tie


@dataclass(frozen=True)
class WorkedTurn:
    step: Step
    face_down: int  # cards that each player laid first
    explanation: Phrase


def player_name(seat: str) -> Phrase:
    """The seats of an example are numbered."""
    return Phrase("printing.example.player", number=seat)


def worked_turn(rules: Rules) -> list[WorkedTurn]:
    """A turn that somebody wins outright."""
    return max((deal for deal in _deals(rules) if _won_outright(deal)), key=_clarity)


def worked_war(rules: Rules) -> list[WorkedTurn]:
    """A tie and the turn that settles it. Empty for a game without wars."""
    wars = (deal for deal in _deals(rules) if not _won_outright(deal)) if rules.has_wars else ()
    return max(wars, key=_clarity, default=[])


def _deals(rules: Rules) -> Iterator[list[WorkedTurn]]:
    shuffler = random.Random(0)
    seats = [str(number + 1) for number in range(rules.players[0])]
    deck = [rank for rank, copies in rules.deck.items() for _ in range(copies)]
    for _ in range(DEALS):
        pile = iter(shuffler.sample(deck, min(len(deck), 2 * len(seats) * rules.hand_size)))
        game = Game(rules, seats)
        deal = [_play(game, seats, pile)]
        if game.position.at_war:
            deal.append(_play(game, seats, pile))
        if not game.position.at_war:
            yield deal


def _play(game: Game, seats: list[str], pile: Iterator[str]) -> WorkedTurn:
    rules = game.rules
    face_down = rules.face_down(game.position)
    hands = {seat: [next(pile) for _ in range(rules.hand_size)] for seat in seats}
    step = game.push(Turn(hands, answered_by=seats[0] if rules.needs_answer else None))
    return WorkedTurn(step, face_down, _explanation(rules, step))


def _won_outright(deal: list[WorkedTurn]) -> bool:
    return deal[0].step.outcome.verdict == "won"


def _explanation(rules: Rules, step: Step) -> Phrase:
    verdict, seat, takes = step.outcome
    if seat is None:
        return Phrase("printing.example.war" if verdict == "war" else "printing.example.no_war")
    winner = player_name(seat)
    if rules.needs_answer:
        key = "printing.example.says_first" if rules.race else "printing.example.says"
        return Phrase(key, winner=winner, result=step.products[seat], count=takes)
    shown = step.products if rules.multiplies else {each: hand[0] for each, hand in step.turn.hands.items()}
    beaten = all_of([value for other, value in shown.items() if other != seat])
    return Phrase("printing.example.beats", best=shown[seat], beaten=beaten, winner=winner, count=takes)


def _clarity(deal: list[WorkedTurn]) -> tuple[bool, int, bool, int]:
    """The best example has a winner, many different cards, no multiplying by 1, and close results."""
    factors = [factor for turn in deal for hand in turn.step.factors.values() for factor in hand]
    last = deal[-1].step
    margin = max(last.products.values()) - min(last.products.values())
    return last.outcome.winner is not None, len(set(factors)), 1 not in factors, -margin
