"""Things to print, and the reports. The PDF library is slow to import, so that waits until it is wanted."""

import asyncio
from collections.abc import Callable, Mapping

from aiohttp import web

from referee.errors import UsageError
from referee.report import child_report, class_report, facts_csv, game_report, load_records
from referee.report.records import Records
from referee.runtime.table import Table
from referee.score.settings import player_count
from referee.ui.page.requests import Json, field, json_route

Query = Mapping[str, str]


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
            _download("facts.csv", lambda query: facts_csv(self._records(), query.get("name"))),
            json_route("/reports/game", self._game),
            json_route("/reports/class", lambda _: class_report(self._records())),
            json_route(
                "/reports/child", lambda data: child_report(self._records(), field(data, "name", str))
            ),
        ]

    def _rules(self, query: Query) -> bytes:
        from referee.printing import rules_pdf

        settings = self._table.settings
        return rules_pdf(settings.options, _paper(query), player_count(settings))

    def _game(self, _: Json) -> Json:
        return game_report(self._table.shown_log())

    def _records(self) -> Records:
        return load_records(in_play=self._table.shown_log())

    def _report(self, query: Query) -> bytes:
        from referee.report.pdfs import child_pdf, class_pdf

        return child_pdf(self._records(), query["name"]) if "name" in query else class_pdf(self._records())

    def _practice(self, query: Query) -> bytes:
        from referee.report.pdfs import practice_pdf

        return practice_pdf(self._records(), query.get("name", ""))


def _download(filename: str, make: Callable[[Query], bytes]) -> web.RouteDef:
    async def handle(request: web.Request) -> web.Response:
        return web.Response(
            body=await asyncio.to_thread(make, request.query),
            content_type="application/pdf" if filename.endswith(".pdf") else "text/csv",
            headers={"Content-Disposition": f'attachment; filename="{filename}"'},
        )

    return web.get(f"/download/{filename}", handle)


def _paper(query: Query) -> str:
    return query.get("paper", "any")


def _cards(query: Query) -> bytes:
    from referee.printing import cards_pdf

    try:
        up_to = int(query.get("up_to", "12"))
    except ValueError:
        raise UsageError("The highest card must be a number from 2 to 12.") from None
    return cards_pdf(_paper(query), up_to, backs=query.get("backs") == "true")


def _chart(query: Query) -> bytes:
    from referee.printing import chart_pdf

    return chart_pdf(_paper(query))
