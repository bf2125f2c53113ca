"""Things to print, and the reports. The PDF library is slow to import, so that waits until it is wanted."""

import asyncio
from collections.abc import Callable, Mapping

from aiohttp import web

from referee.errors import UsageError
from referee.match.match import Match
from referee.match.settings import Json
from referee.report import child_report, class_report, facts_csv, game_report, load_records
from referee.ui.page.requests import field, json_route

Query = Mapping[str, str]


class PaperRoutes:
    def __init__(self, match: Match) -> None:
        self._match = match

    def routes(self) -> list[web.RouteDef]:
        return [
            _download("cards.pdf", _cards),
            _download("rules.pdf", self._rules),
            _download("chart.pdf", _chart),
            _download("report.pdf", _report),
            _download("practice.pdf", _practice),
            _download("facts.csv", lambda query: facts_csv(load_records(), query.get("name"))),
            json_route("/reports/game", self._game),
            json_route("/reports/class", lambda _: class_report(load_records())),
            json_route("/reports/child", lambda data: child_report(load_records(), field(data, "name", str))),
        ]

    def _rules(self, query: Query) -> bytes:
        from referee.printing import rules_pdf

        settings = self._match.settings
        return rules_pdf(settings.options, _paper(query), settings.player_count)

    def _game(self, _: Json) -> Json:
        return game_report(self._match.history())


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


def _report(query: Query) -> bytes:
    from referee.report.pdfs import child_pdf, class_pdf

    return child_pdf(load_records(), query["name"]) if "name" in query else class_pdf(load_records())


def _practice(query: Query) -> bytes:
    from referee.report.pdfs import practice_pdf

    return practice_pdf(load_records(), query.get("name", ""))
