"""The saved games: carrying on with one, and giving them to the children who really played."""

import asyncio
from datetime import date

import msgspec
from aiohttp import web

from referee.messages.phrase import Phrase, sentences
from referee.runtime.keeper import Keeper, describe_saved
from referee.score.history import History
from referee.score.names import name_key
from referee.store.games_file import games_file
from referee.store.journal import latest_copies
from referee.ui.page.requests import Named, attachment, file_route, json_route

MOST_LISTED = 100
LARGEST_GAMES_FILE = 128 * 1024 * 1024


class _Child(msgspec.Struct):
    name: str | None = None


class _Game(msgspec.Struct):
    id: str
    names: list[str] = []


class _Rename(Named):
    to: str


def game_routes(keeper: Keeper) -> list[web.RouteDef]:
    def unfinished(_: object) -> object:
        return {"games": [{"id": game, "message": about} for game, about in keeper.unfinished().items()]}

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

    async def save_file(_: web.Request) -> web.Response:
        await asyncio.to_thread(keeper.flush)
        return attachment(await asyncio.to_thread(games_file), f"referee-games-{date.today()}", "json")

    def open_file(content: bytes, name: str) -> object:
        new, known, unreadable = keeper.take_in(content, name)
        message = sentences(
            Phrase("page_games_file.new", file=name, count=new),
            Phrase("page_games_file.known", count=known) if known else None,
            Phrase("page_games_file.unreadable", count=unreadable) if unreadable else None,
        )
        return {"message": message}

    return [
        web.get("/download/games.json", save_file),
        file_route("/games/open", open_file, LARGEST_GAMES_FILE),
        json_route("/games/unfinished", unfinished),
        json_route("/games/resume", lambda game: keeper.resume(game.id), _Game),
        json_route("/reports/games", played, _Child),
        json_route("/reports/reassign", lambda game: keeper.reassign(game.id, game.names), _Game),
        json_route("/reports/rename", lambda child: keeper.rename(child.name, child.to), _Rename),
    ]
