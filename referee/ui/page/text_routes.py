"""The page's words. They are served as a module, so the browser has them before any script draws."""

import html
import json
import re
from pathlib import Path

from aiohttp import web

from referee.text import ENGLISH, Catalogue


def page_sections(catalogue: Catalogue) -> dict[str, object]:
    return {name: catalogue.entry(name) for name in ("common", *catalogue.sections("page*"))}


def text_routes(index: Path) -> list[web.RouteDef]:
    async def send_words(request: web.Request) -> web.Response:
        sections = json.dumps(page_sections(ENGLISH))
        module = f"export const language = {json.dumps(ENGLISH.language)};\nexport default {sections};\n"
        return web.Response(text=module, content_type="text/javascript")

    async def send_index(request: web.Request) -> web.Response:
        page = index.read_text(encoding="utf-8").replace("{language}", ENGLISH.language)
        page = re.sub(r"\{(page\.[\w.]+)\}", lambda key: html.escape(ENGLISH(key[1])), page)
        return web.Response(text=page, content_type="text/html")

    return [web.get("/", send_index), web.get("/catalogue.js", send_words)]
