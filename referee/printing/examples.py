"""Worked turns for the rules page. The game itself deals and judges them, so they hold for any options."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from referee.game import Game, Rules, Step, Turn
from referee.messages.phrase import Phrase, all_of

DEALS = 1000  # one deal of three cards each in about 150 is a tie


class WorkedTurn(NamedTuple):
    step: Step  # its seats are numbers
    face_down: int  # cards that each player laid first


def worked_examples(rules: Rules) -> dict[str, list[WorkedTurn]]:
    """A "turn" that somebody wins outright and, in a game with wars, a "war" and the turn that settles it."""
    deals = list(_deals(rules))
    turns = [deal for deal in deals if deal[0].step.outcome.verdict == "won"]
    wars = [deal for deal in deals if deal[0].step.outcome.verdict != "won" and rules.has_wars]
    return {kind: max(found, key=_clarity) for kind, found in (("turn", turns), ("war", wars)) if found}


def explanation(rules: Rules, step: Step) -> Phrase:
    verdict, seat, takes = step.outcome
    if seat is None:
        return Phrase("printing.example.war" if verdict == "war" else "printing.example.no_war")
    winner = Phrase("printing.example.player", number=seat)
    if rules.needs_answer:
        key = "printing.example.says_first" if rules.race else "printing.example.says"
        return Phrase(key, winner=winner, result=step.products[seat], count=takes)
    cards_decide = rules.picks_factors or not rules.multiplies
    shown = {each: hand[0] for each, hand in step.turn.hands.items()} if cards_decide else step.products
    beaten = all_of([value for other, value in shown.items() if other != seat])
    return Phrase("printing.example.beats", best=shown[seat], beaten=beaten, winner=winner, count=takes)


def _deals(rules: Rules) -> Iterator[list[WorkedTurn]]:
    """The first turn of many shuffled games, with the second where that settles a war."""
    shuffler, seats = random.Random(0), [str(number + 1) for number in range(rules.players[0])]
    deck = [rank for rank, copies in rules.deck.items() for _ in range(copies)]
    for _ in range(DEALS):
        pile = iter(shuffler.sample(deck, min(len(deck), 2 * len(seats) * rules.hand_size)))
        game, deal = Game(rules, seats), []
        for _ in range(2):
            face_down = rules.face_down(game.position)
            hands = {seat: [next(pile) for _ in range(rules.hand_size)] for seat in seats}
            picks = {seat: shuffler.randint(2, 9) for seat in seats if rules.picks_factors}
            step = game.push(Turn(hands, answered_by=seats[0] if rules.needs_answer else None, picks=picks))
            deal.append(WorkedTurn(step, face_down))
            if not game.position.at_war:
                yield deal
                break


def _clarity(deal: list[WorkedTurn]) -> tuple[bool, int, bool, bool, int]:
    """The best example has a winner, many different cards, no multiplying by 1, and results just apart."""
    factors = [factor for turn in deal for hand in turn.step.factors.values() for factor in hand]
    last = deal[-1].step
    margin = max(last.products.values()) - min(last.products.values())
    return last.outcome.winner is not None, len(set(factors)), 1 not in factors, margin > 0, -margin
