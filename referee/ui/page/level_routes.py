"""Each child's level."""

from aiohttp import web

from referee.errors import refusal
from referee.messages.pupils import Level
from referee.runtime.table import Table
from referee.runtime.tutor import Tutor
from referee.score.names import name_key, tidy_names
from referee.store.classroom import read_class
from referee.ui.page.requests import Named, json_route


class _NewLevel(Named):
    level: Level


def level_routes(table: Table, tutor: Tutor) -> list[web.RouteDef]:
    def children(_: object) -> object:
        """Those at the table come first."""
        tutor.flush()
        saved, listed = tutor.levels(), dict[str, object]()
        levels = {name_key(name): level for name, level in saved.items()}
        others = read_class().roster if table.surroundings.table else table.surroundings.known_names
        for name in filter(None, (*table.settings.names, *others, *saved)):
            listed.setdefault(name_key(name), {"name": name, "level": levels.get(name_key(name), Level())})
        return {"children": [*listed.values()]}

    def save(new: _NewLevel) -> None:
        if not (names := tidy_names([new.name])):
            raise refusal("no_new_name")
        tutor.set_level(names[0], new.level)

    return [json_route("/levels", children), json_route("/levels/save", save, _NewLevel)]
