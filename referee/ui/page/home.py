"""The page of one table at home, and sharing it with a phone or a tablet."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from referee.errors import RefereeError
from referee.io.browser import BROWSER
from referee.messages.classroom import MOST_TABLES
from referee.messages.phrase import Phrase
from referee.runtime.keeper import Keeper
from referee.runtime.table import Table
from referee.runtime.tape import Tape
from referee.store.classroom import new_token
from referee.ui import desktop
from referee.ui.page.access import Access, open_to
from referee.ui.page.app import add_table
from referee.ui.page.network import network_addresses
from referee.ui.page.pictures import invitation
from referee.ui.page.requests import json_route
from referee.ui.page.server import Server


class PageServer(NamedTuple):
    url: str
    port: int
    share_url: str | None  # for another device; None unless shared and on a network
    viewer_came: Event


class _Share(Struct):
    trusted: bool | None = None  # whether other screens may do all that this one may


class _RunClass(Struct):
    tables: Annotated[int, Meta(ge=1, le=MOST_TABLES)]


@contextmanager
def serve(
    table: Table,
    keeper: Keeper,
    port: int | None = None,
    share: bool = False,
    tape: Tape | None = None,
    run_class: Callable[[int], str] | None = None,
) -> Iterator[PageServer]:
    """Serves `table` for the length of the block. `run_class` gives the query of the teacher's address."""
    access = Access(new_token() if share else None, {"/": new_token()}, "family", plain_sharing=share)
    server = Server(access, port)

    def plain_url() -> str | None:
        addresses = network_addresses() if share else []
        return server.guest_url("/", f"http://{addresses[0]}:{server.port}") if addresses else None

    def sharing(asked: _Share) -> object:
        if asked.trusted is not None:
            access.guest_role = "owner" if asked.trusted else "family"
            table.update()
        ways = [invitation(server.guest_url("/", origin)) for origin in server.share()]
        trusted = access.guest_role == "owner"
        return {"ways": ways, "plain": plain_url(), "came": access.guests_came, "trusted": trusted}

    def make_shortcut(_: object) -> object:
        said = desktop.make_shortcut()
        table.notify(None, "shortcut")
        return {"said": said}

    viewer_came = add_table(server.app, table, keeper, tape)
    routes = [json_route("/share", sharing, _Share)]
    if desktop.launcher():
        routes.append(json_route("/shortcut", make_shortcut))
    if run_class:
        routes.append(json_route("/class", lambda asked: {"query": run_class(asked.tables)}, _RunClass))
    server.app.add_routes(open_to("owner", routes))
    with server.running():
        share_url = plain_url()
        if share and not share_url:
            table.notify(Phrase("play.notice.no_network"))
        elif share and table.camera == BROWSER:  # over plain HTTP no device would give its camera
            try:
                share_url = server.guest_url("/", server.share()[0])
            except RefereeError as error:
                table.notify(error.phrase)
        yield PageServer(server.url, server.port, share_url, viewer_came)
