"""Things to print, and the reports. The PDF library is slow to import, so that waits until it is wanted."""

import asyncio
import unicodedata
from collections.abc import Callable
from pathlib import PurePath
from urllib.parse import quote

import msgspec
from aiohttp import web

from referee.errors import refusal
from referee.messages.validation import faulty_field
from referee.report import Records, child_report, class_report, facts_csv, game_report, load_records
from referee.runtime.table import Table
from referee.score.names import name_key
from referee.score.settings import changed, player_count
from referee.ui.page.requests import json_route

LONGEST_NAME = 40  # characters of a child's name in a file name


class NamedChild(msgspec.Struct):
    name: str


class Download(msgspec.Struct):
    """The query of a link."""

    paper: str = "any"
    name: str | None = None  # one child's, or else everybody's
    up_to: int = 12
    backs: bool = False
    game: str | None = None  # the rules of this game with the number cards, or else of the game in play


class PaperRoutes:
    def __init__(self, table: Table) -> None:
        self._table = table

    def routes(self) -> list[web.RouteDef]:
        return [
            _download("cards.pdf", _cards),
            _download("rules.pdf", self._rules),
            _download("chart.pdf", _chart),
            _download("report.pdf", self._report),
            _download("practice.pdf", self._practice),
            _download("facts.csv", lambda asked: facts_csv(self._records(), asked.name)),
            json_route("/reports/game", lambda _: game_report(self._table.shown_log())),
            json_route("/reports/class", lambda _: class_report(self._records())),
            json_route("/reports/child", lambda child: child_report(self._records(), child.name), NamedChild),
            json_route("/reports/named", self._named, NamedChild),
        ]

    def _records(self) -> Records:
        return load_records(in_play=self._table.shown_log())

    def _named(self, asked: NamedChild) -> object:
        """How the reports spell this child's name, if they know the child."""
        child = self._records().children.get(name_key(asked.name))
        return {"name": child and child.name}

    def _rules(self, asked: Download) -> bytes:
        from referee.printing import rules_pdf

        settings = self._table.settings
        if asked.game:
            up_to = None if asked.up_to == 12 else asked.up_to
            settings = changed(settings, {"game": asked.game, "deck": "printed", "up_to": up_to})
        return rules_pdf(settings.options, asked.paper, player_count(settings))

    def _report(self, asked: Download) -> bytes:
        from referee.report.pdfs import child_pdf, class_pdf

        return class_pdf(self._records()) if asked.name is None else child_pdf(self._records(), asked.name)

    def _practice(self, asked: Download) -> bytes:
        from referee.report.pdfs import practice_pdf

        return practice_pdf(self._records(), asked.name or "")


def _cards(asked: Download) -> bytes:
    from referee.printing import cards_pdf

    return cards_pdf(asked.paper, asked.up_to, asked.backs)


def _chart(asked: Download) -> bytes:
    from referee.printing import chart_pdf

    return chart_pdf(asked.paper)


def _download(filename: str, make: Callable[[Download], bytes]) -> web.RouteDef:
    async def handle(request: web.Request) -> web.Response:
        try:
            asked = msgspec.convert(dict(request.query), Download, strict=False)
        except msgspec.ValidationError as error:
            raise refusal("bad_command", field=faulty_field(error)) from None
        named = quote(_with_name(filename, asked.name or ""))
        return web.Response(
            body=await asyncio.to_thread(make, asked),
            content_type="application/pdf" if filename.endswith(".pdf") else "text/csv",
            headers={"Content-Disposition": f"attachment; filename=\"{filename}\"; filename*=UTF-8''{named}"},
        )

    return web.get(f"/download/{filename}", handle)


def _with_name(filename: str, name: str) -> str:
    """As in "report-Zoë-K.pdf". Only letters, their marks and digits are kept, in any script."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in name[:LONGEST_NAME])
    path = PurePath(filename)
    return "-".join([path.stem, *kept.split()]) + path.suffix
