"""The rules of every game, with no input or output: hands in, outcomes out."""

from referee.errors import UsageError
from referee.game.classic import ClassicWar
from referee.game.game import Game, Step
from referee.game.multiplication import Multiplication, TableOfTheDay, ThreeCards
from referee.game.options import Options
from referee.game.position import Ending, Hands, Outcome, Position, Turn
from referee.game.rules import Rules
from referee.game.solo import Solo
from referee.game.speed import Speed
from referee.game.wording import listed

__all__ = [
    "GAMES",
    "Ending",
    "Game",
    "Hands",
    "Options",
    "Outcome",
    "Position",
    "Rules",
    "Step",
    "Turn",
    "rules_for",
]

_ALL: tuple[type[Rules], ...] = (Multiplication, TableOfTheDay, ThreeCards, Speed, Solo, ClassicWar)
GAMES = {rules.name: rules for rules in _ALL}


def rules_for(options: Options) -> Rules:
    """Raises UsageError when the options do not fit together."""
    if options.game not in GAMES:
        raise UsageError(f"There is no game called {options.game!r}: choose {listed(list(GAMES), 'or')}.")
    return GAMES[options.game](options)
