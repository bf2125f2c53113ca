"""Real shuffled piles are played through the engine, whose counts must match them after every turn."""

import random
from collections import Counter

import pytest

from referee.game import Game, Options, Turn, rules_for
from referee.score.log import USUAL_SEATS

GAMES_EACH = 2000
MULTIPLYING = [
    (2, {}),
    (3, {}),
    (4, {"deck": "printed"}),
    (3, {"up_to": 5}),
    (4, {"up_to": 2}),
    (3, {"pictures": 10}),
    (3, {"game": "table", "table": 7, "up_to": 5}),
    (3, {"game": "three-cards", "up_to": 10}),
    (3, {"game": "coach", "up_to": 5}),
    (2, {"game": "addition", "up_to": 5}),
    (2, {"game": "speed", "up_to": 5}),
    (1, {"game": "solo", "up_to": 5}),
]
CLASSIC = [
    (2, {}),
    (3, {"jokers": True}),
    (4, {"down": 3}),
    (3, {"down": 3, "short_wars": True, "numbers_only": True}),
    (2, {"deck": "printed", "max_wars": 1}),
]


def deal(rules, players, rng):
    deck = list(Counter(rules.deck).elements())
    rng.shuffle(deck)
    each = len(deck) // players
    return {seat: deck[at * each : (at + 1) * each] for at, seat in enumerate(USUAL_SEATS[players])}


def take(pile, count):
    assert len(pile) >= count, "asked for cards that the player does not have"
    return [pile.pop() for _ in range(count)]


def all_cards(position):
    held = sum(position.piles.values()) + sum(position.winnings.values()) + sum(position.stakes.values())
    return held + position.unclaimed + position.to_repeat


def play_multiplying(rules, players, rng, slips=0.0):
    piles = deal(rules, players, rng)
    game, dealt, wrong = Game(rules, list(piles)), sum(map(len, piles.values())), []
    while not game.ending:
        assert len(game.steps) < 200, "the game does not end"
        hands = {seat: take(piles[seat], rules.hand_size) for seat in rules.turning(game.position)}
        someone, chance = rng.choice(list(piles)), rng.random()
        step = game.push(Turn(hands, someone if chance < slips else None, someone if chance < 0.7 else None))
        if step.outcome.verdict == "wrong":
            wrong += hands[someone]
        if wrong and not piles[someone]:
            piles[someone], wrong = wrong, []
        assert step.after.piles == {seat: len(pile) for seat, pile in piles.items()}
        assert all_cards(step.after) == dealt
    assert not game.position.stakes
    return game


@pytest.mark.parametrize(("players", "options"), MULTIPLYING, ids=str)
def test_multiplication_games_end_and_no_card_is_made_or_lost(players, options):
    rules, rng = rules_for(Options(**options)), random.Random(1)
    for _ in range(GAMES_EACH):
        play_multiplying(rules, players, rng, slips=0.05)


@pytest.mark.parametrize(("players", "options"), CLASSIC, ids=str)
def test_classic_war_makes_and_loses_no_card(players, options):
    """A whole game can take thousands of turns, so most start near the end, where the hard rules are."""
    rules, rng, endings = rules_for(Options("war", **options)), random.Random(2), Counter()
    for number in range(GAMES_EACH):
        piles = deal(rules, players, rng)
        if number >= 5:
            piles = {seat: pile[: rng.randint(1, 8)] for seat, pile in piles.items()}
        game, dealt, table = Game(rules, list(piles)), sum(map(len, piles.values())), []
        game.position.piles.update({seat: len(pile) for seat, pile in piles.items()})
        while not game.ending and len(game.steps) < (12 if number >= 5 else 2000):
            hands = {}
            for seat in rules.turning(game.position):
                table += take(piles[seat], 1 + rules.face_down(game.position))
                hands[seat] = table[-1:]
            step = game.push(Turn(hands))
            if list(step.products.values()).count(max(step.products.values())) > 1:
                needed = 1 if options.get("short_wars") else options.get("down", 1) + 1
                for pile in piles.values():
                    table += take(pile, len(pile) if len(pile) < needed else 0)
            if winner := step.outcome.winner:
                assert step.outcome.takes == len(table)
                piles[winner][:0], table = rng.sample(table, len(table)), []
            assert rules.scores(step.after) == {seat: len(pile) for seat, pile in piles.items()}
            assert all_cards(step.after) == dealt
        endings[game.ending and game.ending.reason] += 1
    assert endings["cards"]


def test_the_rates_of_draws_and_wars_are_the_known_ones():
    """Known from 40,000 deals, to the nearest point. The margin adds three standard errors of this sample."""
    rules, rng, deals, margin = rules_for(Options()), random.Random(3), 5000, 0.022
    of_two = [play_multiplying(rules, 2, rng) for _ in range(deals)]
    of_three = [play_multiplying(rules, 3, rng).position for _ in range(deals)]
    assert all(len(game.steps) == 12 for game in of_two)
    assert sum(len(game.ending.winners) == 2 for game in of_two) / deals == pytest.approx(0.22, abs=margin)
    assert sum(game.position.wars > 0 for game in of_two) / deals == pytest.approx(0.18, abs=margin)
    assert sum(any(end.piles.values()) for end in of_three) / deals == pytest.approx(0.13, abs=margin)
