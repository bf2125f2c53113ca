"""Things to print, and the reports. The PDF library is slow to import, so that waits until it is wanted."""

import asyncio
import unicodedata
from collections.abc import Callable

import msgspec
from aiohttp import web

from referee import report
from referee.errors import refusal
from referee.runtime.table import Table
from referee.score.names import LONGEST_NAME, name_key
from referee.score.settings import changed, player_count
from referee.ui.language import words
from referee.ui.page.requests import Named, attachment, json_route, query


class Download(msgspec.Struct):
    """The query of a link."""

    paper: str = "any"
    name: str | None = None  # one child's, or else everybody's
    up_to: int = 12
    backs: bool = False
    table: int | None = None  # of a certificate
    game: str | None = None  # the rules of this game with the number cards, or else of the game in play


def printing_routes(table: Table) -> list[web.RouteDef]:
    def printable(sheet: str, asked: Download) -> bytes:
        from referee.printing import cards_pdf, chart_pdf, rules_pdf

        if sheet == "cards":
            return cards_pdf(asked.paper, asked.up_to, asked.backs, words())
        if sheet == "chart":
            return chart_pdf(asked.paper, words())
        settings, up_to = table.settings, None if asked.up_to == 12 else asked.up_to
        if asked.game:
            settings = changed(settings, {"game": asked.game, "deck": "printed", "up_to": up_to})
        return rules_pdf(settings.options, asked.paper, player_count(settings), words())

    def certificate(_: str, asked: Download) -> bytes:
        from referee.report.pdfs import certificate_pdf

        if not asked.name or asked.table is None:
            raise refusal("bad_command", field="table" if asked.name else "name")
        records = report.load_records(in_play=table.shown_log())
        return certificate_pdf(records, asked.name, asked.table, asked.paper, words())

    sheets = [_download(sheet, "pdf", printable) for sheet in ("cards", "rules", "chart")]
    return [*sheets, _download("certificate", "pdf", certificate)]


def game_report_route(table: Table) -> web.RouteDef:
    return json_route("/reports/game", lambda _: report.game_report(table.shown_log(), words()))


def report_routes(table: Table) -> list[web.RouteDef]:
    def records() -> report.Records:
        return report.load_records(in_play=table.shown_log())

    def named(asked: Named) -> object:
        """How the reports spell this child's name, if they know the child."""
        child = records().children.get(name_key(asked.name))
        return {"name": child and child.name}

    def on_paper(sheet: str, asked: Download) -> bytes:
        from referee.report.pdfs import child_pdf, class_pdf, home_pdf, practice_pdf

        if sheet == "practice":
            return practice_pdf(records(), asked.name or "", asked.paper, words())
        if sheet == "send-home":
            return home_pdf(records(), asked.name, asked.paper, words())
        if asked.name is None:
            return class_pdf(records(), asked.paper, words())
        return child_pdf(records(), asked.name, asked.paper, words())

    return [
        *(_download(sheet, "pdf", on_paper) for sheet in ("report", "practice", "send-home")),
        _download("facts", "csv", lambda _, asked: report.facts_csv(records(), asked.name)),
        _download("answers", "csv", lambda _, asked: report.answers_csv(records(), asked.name)),
        json_route("/reports/class", lambda _: report.class_report(records(), words())),
        json_route(
            "/reports/child", lambda child: report.child_report(records(), child.name, words()), Named
        ),
        json_route("/reports/named", named, Named),
    ]


def _download(stem: str, kind: str, make: Callable[[str, Download], bytes]) -> web.RouteDef:
    async def handle(request: web.Request) -> web.Response:
        asked = query(request, Download)
        # As in "report-Zoë-K.pdf". Only letters, their marks and digits are kept, in any script.
        kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in asked.name or "")
        more = [*kept[:LONGEST_NAME].split(), *([str(asked.table)] if asked.table else [])]
        return attachment(await asyncio.to_thread(make, stem, asked), stem, kind, *more)

    return web.get(f"/download/{stem}.{kind}", handle)
