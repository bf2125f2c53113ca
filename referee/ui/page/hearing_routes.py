"""Takes the sound of a page's microphone, and a person's leave to fetch the speech model."""

import asyncio

import msgspec
from aiohttp import web

from referee.runtime.ear import Ear, Offer
from referee.runtime.table import Table
from referee.ui.page.access import open_to, rationed
from referee.ui.page.requests import body, json_route, query

LARGEST_SOUND = 1024 * 1024
OFFERS_A_SECOND = 30  # from all of a table's screens
IDLE_SECONDS = 0.2


def add_hearing(app: web.Application, table: Table) -> None:
    ear = Ear(table)

    async def take_sound(request: web.Request) -> web.Response:
        offer, sound = query(request, Offer), await body(request, LARGEST_SOUND)
        receipt = await asyncio.to_thread(ear.take, offer, sound)
        if not receipt.wanted:  # it sets that screen's pace, since a hidden tab's own timers are slowed
            await asyncio.sleep(IDLE_SECONDS)
        return web.json_response(msgspec.to_builtins(receipt))

    app.add_routes(open_to("pupil", [rationed(web.post("/hearing/sound", take_sound), OFFERS_A_SECOND)]))
    app.add_routes(open_to("family", [json_route("/hearing/fetch", lambda _: ear.prepare(may_fetch=True))]))
    app.on_shutdown.append(lambda _: asyncio.to_thread(ear.close))
