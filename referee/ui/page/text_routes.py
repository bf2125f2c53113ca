"""The page's words. They are served as a module, so the browser has them before any script draws."""

import json

from aiohttp import web

from referee.text import ENGLISH, Catalogue


def page_sections(catalogue: Catalogue) -> dict[str, object]:
    return {name: catalogue.entry(name) for name in ("common", *catalogue.sections("page*"))}


def text_route(catalogue: Catalogue = ENGLISH) -> web.RouteDef:
    async def send(request: web.Request) -> web.Response:
        sections = json.dumps(page_sections(catalogue))
        module = f"export const language = {json.dumps(catalogue.language)};\nexport default {sections};\n"
        return web.Response(text=module, content_type="text/javascript")

    return web.get("/catalogue.js", send)
