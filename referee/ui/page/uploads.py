"""Takes the pictures of a page that is the camera, and sets its pace."""

import asyncio
import time

from aiohttp import web

from referee.errors import refusal
from referee.io.browser import BROWSER, Upload, Wanted
from referee.io.pacing import LOOKS_PER_SECOND
from referee.runtime.table import Table
from referee.ui.page.access import Allowance
from referee.ui.page.requests import body, query

MOST_PICTURES_A_SECOND = 15


def upload_route(table: Table) -> web.RouteDef:
    """Each answer waits until the next picture is due. A hidden tab's own timers would be slowed."""
    allowance, due = Allowance(MOST_PICTURES_A_SECOND, burst=MOST_PICTURES_A_SECOND), 0.0

    def take(upload: Upload, jpeg: bytes) -> Wanted:
        if table.camera is None:
            raise refusal("no_camera")
        if table.camera == BROWSER:
            return table.browser.put(upload, jpeg)
        if not upload.take:
            return "nothing"
        wanted, table.camera = table.browser.put(upload, jpeg), BROWSER
        table.update()
        return wanted

    async def handle(request: web.Request) -> web.Response:
        nonlocal due
        allowance.spend()
        upload, jpeg = query(request, Upload), await body(request, table.browser.most_bytes)
        wanted = await asyncio.to_thread(take, upload, jpeg)
        if wanted == "tiles":
            period, now = (2 if upload.still else 1) / LOOKS_PER_SECOND, time.monotonic()
            due = min(max(due + period, now), now + period)
            await asyncio.sleep(due - now)
        return web.json_response({"wanted": wanted})

    return web.post("/camera/picture", handle)
