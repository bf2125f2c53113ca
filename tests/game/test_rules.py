import pytest

from referee.errors import UsageError
from referee.game import GAMES, Game, Options, Turn, rules_for
from referee.game.dealing import how_to_deal
from referee.score.log import USUAL_SEATS
from referee.score.settings import settings_of
from referee.text import ENGLISH


def game_of(players=2, piles=None, **options):
    game = Game(rules_for(Options(**options)), USUAL_SEATS[players])
    game.position.piles.update(piles or {})
    return game


def play(game, *hands, **more):
    """Each hand is its ranks with spaces between, and "" for a seat that does not turn."""
    seated = zip(game.position.piles, hands, strict=True)
    return tuple(game.push(Turn({seat: hand.split() for seat, hand in seated if hand}, **more)).outcome)


def scores(game):
    return list(game.rules.scores(game.position).values())


@pytest.mark.parametrize(
    ("options", "size", "out"),
    [
        ({}, 48, {"K", "JOKER"}),
        ({"up_to": 5}, 20, {"6", "J"}),
        ({"up_to": 10}, 40, {"J", "Q"}),
        ({"up_to": 11}, 44, {"Q"}),
        ({"pictures": 10}, 52, {"JOKER"}),
        ({"deck": "printed", "up_to": 9}, 36, {"10"}),
        ({"game": "war"}, 52, {"JOKER"}),
        ({"game": "war", "jokers": True}, 54, set()),
        ({"game": "war", "numbers_only": True}, 36, {"A", "J"}),
        ({"game": "war", "deck": "printed"}, 48, set()),
    ],
)
def test_the_deck_follows_the_options(options, size, out):
    rules = rules_for(Options(**options))
    assert rules.size == size
    assert not out & set(rules.ranks)
    assert f"{size} cards" in ENGLISH.say(how_to_deal(rules, 2)[0])


@pytest.mark.parametrize(
    ("options", "hands", "products"),
    [
        ({}, ("A J", "Q 10"), [11, 120]),
        ({"deck": "printed"}, ("1 11", "12 9"), [11, 108]),
        ({"pictures": 10}, ("K Q", "J A"), [100, 10]),
        ({"game": "table", "table": 7}, ("Q", "A"), [84, 7]),
        ({"game": "three-cards"}, ("Q Q Q", "A 2 3"), [1728, 6]),
        ({"game": "speed"}, ("7", "8"), [56, 56]),
        ({"game": "war", "jokers": True}, ("A", "JOKER"), [14, 15]),
        ({"game": "war"}, ("K", "2"), [13, 2]),
        ({"game": "war", "deck": "printed"}, ("12", "1"), [12, 1]),
    ],
)
def test_products(options, hands, products):
    game = game_of(**options)
    play(game, *hands)
    assert list(game.steps[-1].products.values()) == products


def test_a_double_war_takes_twelve_cards():
    game = game_of()
    assert play(game, "3 8", "4 6") == ("war", None, 0)
    assert play(game, "2 6", "A Q") == ("war", None, 0)
    assert play(game, "7 8", "6 9") == ("won", "left", 12)


def test_only_the_tied_go_to_war_and_a_tie_for_second_is_nothing():
    game = game_of(3)
    assert play(game, "2 3", "A 6", "5 5") == ("won", "right", 6)
    play(game, "2 5", "A 7", "5 2")
    assert game.rules.turning(game.position) == ("left", "right")
    assert play(game, "3 7", "", "9 4") == ("won", "right", 10)


def test_a_war_that_nobody_has_cards_for_gives_everyone_their_own_back():
    game = game_of(3, {"left": 4, "top": 4, "right": 4})
    play(game, "2 5", "A 7", "5 2")
    assert play(game, "3 4", "", "2 6") == ("returned", None, 0)
    assert scores(game) == [4, 2, 4]
    assert game.ending == ("cards", ("left", "right"))  # top's two unturned cards count for nobody


def test_the_only_tied_player_with_cards_takes_the_lot():
    game = game_of(3, {"left": 2, "top": 4, "right": 4})
    assert play(game, "2 5", "A 7", "5 2") == ("forfeit", "right", 6)
    assert game.ending is None
    assert game.rules.turning(game.position) == ("top", "right")


def test_a_catcher_takes_the_stakes_even_on_a_tie():
    game = game_of()
    play(game, "3 8", "4 6")
    assert play(game, "2 6", "3 4", given_to="right") == ("given", "right", 8)
    assert not game.position.at_war


def test_solo_repeats_the_wrong_pile_until_it_is_empty():
    game = game_of(1, game="solo", up_to=2)
    for right in (True, False, True, False):
        play(game, "A 2", answered_by="bottom" if right else None)
    assert (game.position.round, game.position.piles, game.ending) == (2, {"bottom": 4}, None)
    assert game.rules.copies_left(game.position) == {"A": 4, "2": 4}
    play(game, "A 2", answered_by="bottom")
    play(game, "A 2")
    play(game, "A 2", answered_by="bottom")
    assert (scores(game), game.ending.reason) == ([8], "cards")


@pytest.mark.parametrize(("down", "takes"), [(None, 6), (3, 10), (0, 4)])
def test_classic_war_counts_the_face_down_cards(down, takes):
    game = game_of(game="war", down=down)
    play(game, "K", "K")
    assert play(game, "9", "6") == ("won", "left", takes)
    assert scores(game) == [26 + takes // 2, 26 - takes // 2]


def test_everyone_joins_a_classic_war():
    game = game_of(3, game="war")
    play(game, "K", "2", "K")
    assert game.rules.turning(game.position) == ("left", "top", "right")
    assert play(game, "3", "A", "4") == ("won", "top", 9)


def test_a_player_who_cannot_finish_a_classic_war_is_out():
    game = game_of(2, {"left": 50, "right": 2}, game="war")
    assert play(game, "K", "K") == ("forfeit", "left", 3)
    assert (scores(game), game.ending) == ([52, 0], ("cards", ("left",)))


def test_a_classic_war_that_none_can_finish_is_a_draw():
    game = game_of(3, {"left": 2, "top": 0, "right": 1}, game="war")
    play(game, "K", "", "K")
    assert game.ending == ("stalemate", ("left", "right"))


def test_in_a_short_war_everyone_lays_the_same_smaller_number():
    game = game_of(2, {"left": 49, "right": 3}, game="war", down=3, short_wars=True)
    play(game, "K", "K")
    assert game.rules.face_down(game.position) == 1
    assert play(game, "2", "5") == ("won", "right", 6)


def test_the_last_war_is_settled_before_the_game_stops():
    game = game_of(game="war", max_wars=1)
    play(game, "K", "K")
    play(game, "4", "4")
    assert game.ending is None
    play(game, "2", "5")
    assert game.ending == ("wars", ("right",))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"game": "war", "jokers": True, "deck": "printed"}, "no jokers"),
        ({"game": "war", "jokers": True, "numbers_only": True}, "use one"),
        ({"game": "war", "up_to": 5}, "--up-to is not an option"),
        ({"game": "table"}, "needs the number"),
        ({"table": 7}, "--table is not an option"),
        ({"jokers": True}, "--jokers is not an option"),
        ({"pictures": 10, "deck": "printed"}, "no picture cards"),
        ({"pictures": 10, "up_to": 5}, "use one"),
        ({"pictures": 11}, "must be 10"),
        ({"up_to": 13}, "from 2 to 12"),
        ({"minutes": float("nan")}, "above 0"),
        ({"game": "snap"}, "no game called"),
    ],
)
def test_options_that_do_not_fit_are_refused_with_the_reason(options, reason):
    with pytest.raises(UsageError, match=reason):
        settings_of(options)


def test_it_says_how_many_to_deal_and_to_set_aside():
    assert "6 cards each, face down. Set 2 cards aside." in ENGLISH.say(
        how_to_deal(rules_for(Options(up_to=5)), 3)[-1]
    )
    assert "26 each for 2 players, 17 each for 3" in ENGLISH.say(
        how_to_deal(rules_for(Options(game="war")), None)[-1]
    )


@pytest.mark.parametrize("game", GAMES.values())
def test_every_game_explains_itself(game):
    rules = game(Options(game.name, table=7 if "table" in game.takes_options else None, minutes=10))
    assert "10 minutes" in ENGLISH.say(rules.how_to_play()["end"])
