"""The page's files and words. They hold nothing of a game, so anybody may have them."""

import html
import json
import re
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from referee.text import LANGUAGES, Catalogue, catalogue_of
from referee.ui.language import words

STATIC = Path(__file__).with_name("static")

# Spelled out, since the Windows registry often calls JavaScript plain text, which browsers refuse to run.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def page_sections(catalogue: Catalogue) -> dict[str, object]:
    return {name: catalogue.entry(name) for name in ("common", *catalogue.sections("page*"))}


def static_routes() -> list[web.RouteDef]:
    """One route for each file, so that no request ever names a path on disk."""

    def route(url: str, suffix: str, content: Callable[[], bytes]) -> web.RouteDef:
        async def send(request: web.Request) -> web.Response:
            return web.Response(body=content(), headers={"Content-Type": CONTENT_TYPES[suffix]})

        return web.get(url, send)

    files = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*")}
    served = {name: path for name, path in files.items() if path.suffix in CONTENT_TYPES}
    routes = [route(f"/static/{name}", path.suffix, path.read_bytes) for name, path in served.items()]
    return [*routes, route("/catalogue.js", ".js", words_module)]


def html_page(name: str) -> web.Response:
    page = (STATIC / name).read_text(encoding="utf-8").replace("{language}", words().language)
    page = re.sub(r"\{(page\w*\.[\w.]+)\}", lambda key: html.escape(words()(key[1])), page)
    return web.Response(text=page, content_type="text/html")


def words_module() -> bytes:
    """A module, so that the browser has the words before any script draws."""
    sections = json.dumps(page_sections(words()))
    names = json.dumps({each: catalogue_of(each, False)("common.language") for each in LANGUAGES})
    exports = f"export const language = {json.dumps(words().language)}, languages = {names};"
    return f"{exports}\nexport default {sections};\n".encode()
