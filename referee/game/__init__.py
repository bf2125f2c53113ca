"""The rules of every game, with no input or output: hands in, outcomes out."""

from functools import lru_cache

from referee.errors import refusal
from referee.game.addition import Addition
from referee.game.classic import ClassicWar
from referee.game.coach import Coach
from referee.game.game import Game, Step
from referee.game.multiplication import Multiplication, TableOfTheDay, ThreeCards
from referee.game.position import Ending, Outcome, Position, Turn
from referee.game.rules import Rules
from referee.game.solo import Solo
from referee.game.speed import Speed
from referee.messages.phrase import one_of
from referee.messages.settings import Options

__all__ = ["GAMES", "Ending", "Game", "Options", "Outcome", "Position", "Rules", "Step", "Turn", "rules_for"]

_ALL = (Multiplication, Coach, TableOfTheDay, ThreeCards, Speed, Solo, Addition, ClassicWar)
GAMES: dict[str, type[Rules]] = {rules.name: rules for rules in _ALL}


def rules_for(options: Options) -> Rules:
    """Raises UsageError when the options do not fit together."""
    if options.game not in GAMES:
        raise refusal("no_such_game", game=options.game, games=one_of(list(GAMES)))
    return _rules(GAMES[options.game], options)


@lru_cache(maxsize=64)
def _rules(game: type[Rules], options: Options) -> Rules:
    """Rules never change, so the thousands of games in a report can share them."""
    return game(options)
