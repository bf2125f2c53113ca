"""The saved games: carrying on with one, and giving them to the children who really played."""

import msgspec
from aiohttp import web

from referee.runtime.keeper import Keeper, describe_saved
from referee.score.history import History
from referee.score.names import name_key
from referee.store.journal import latest_copies
from referee.ui.page.requests import Named, json_route

MOST_LISTED = 100


class _Child(msgspec.Struct):
    name: str | None = None


class _Game(msgspec.Struct):
    id: str
    names: list[str] = []


class _Rename(Named):
    to: str


def game_routes(keeper: Keeper) -> list[web.RouteDef]:
    def unfinished(_: object) -> object:
        return {"games": [{"id": game, "message": words} for game, words in keeper.unfinished().items()]}

    def played(child: _Child) -> object:
        keeper.flush()
        key = name_key(child.name or "")
        games = [game for game in latest_copies() if not key or key in map(name_key, game.log.given_names)]
        listed = [
            {
                "id": game.log.id,
                "day": game.started.date(),
                "seats": game.log.seats,
                "names": [game.log.names.get(seat, "") for seat in game.log.seats],
                "message": describe_saved(game, History.of(game.log.actions)),
            }
            for game in games[:MOST_LISTED]
        ]
        return {"games": listed}

    return [
        json_route("/games/unfinished", unfinished),
        json_route("/games/resume", lambda game: keeper.resume(game.id), _Game),
        json_route("/reports/games", played, _Child),
        json_route("/reports/reassign", lambda game: keeper.reassign(game.id, game.names), _Game),
        json_route("/reports/rename", lambda child: keeper.rename(child.name, child.to), _Rename),
    ]
