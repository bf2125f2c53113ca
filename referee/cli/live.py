"""Puts live play together: the camera, the journal, the recorder, the page and the terminal."""

import argparse
from collections import deque
from contextlib import closing
from importlib import import_module

from msgspec.structs import asdict, replace

from referee.cli.running import opens_browser, reporting, showing
from referee.cli.settings import settings_from
from referee.errors import RefereeError, refusal
from referee.io.browser import BROWSER
from referee.learning import deck_kind, deck_names
from referee.messages.commands import AcceptOffer
from referee.messages.inputs import Notify
from referee.messages.phrase import Phrase
from referee.placement import load_profile, remembered_profile
from referee.runtime.keeper import Keeper
from referee.runtime.live import FIRST_CAMERA, LiveCamera
from referee.runtime.loop import Loop
from referee.runtime.table import Table
from referee.runtime.tape import Tape
from referee.store.classroom import read_class, reserve_class, save_class
from referee.store.remembered import Remembered
from referee.ui import desktop
from referee.ui.terminal_input import listen


def play(args: argparse.Namespace) -> None:
    if args.resume and args.no_save:
        raise refusal("resume_unsaved")
    notices: list[Phrase] = []
    remembered = Remembered(notices.append, writable=not args.no_save)
    table = _new_table(args, remembered, notices)
    loop, keeper = Loop(table), Keeper(table, remembered, saving=not args.no_save)
    class_size = 0

    def run_class(tables: int) -> str:
        nonlocal class_size
        with reserve_class():
            save_class(record := read_class())  # a new one has a new token
        class_size = tables
        table.stopped.set()
        desktop.note_page(f"http://127.0.0.1:{page.port}/?token={record.token}")
        return f"?token={record.token}"

    import_module("referee.ui.page")  # now, so that no frame goes by while it loads
    with reporting(table, keeper, args) as terminal:
        for notice in notices:
            table.notify(notice)
        camera = LiveCamera(table, _cameras_to_fall_back_on(args))
        with closing(camera), closing(Tape(table, args.record)) as tape:
            offered = not args.no_save and keeper.offer_latest()
            if args.resume:
                table.send(AcceptOffer() if offered else Notify(Phrase("play.saved.none"), "resumed"))
            with showing(table, keeper, args, tape, None if args.no_save else run_class) as page:
                desktop.note_page(page.url)
                if not args.no_save and (offer := desktop.shortcut_offer()):
                    table.notify(offer, "shortcut")
                terminal.prompt()
                listen(table, keeper)
                deque(loop.run(tape.keeping(camera.frames(on_switch=loop.start_afresh))), maxlen=0)
    if class_size:
        from referee.classroom.room import afresh
        from referee.cli.classroom import teach

        args.port, args.no_browser = page.port, True  # the open tab goes there by itself
        teach(args, class_size, lambda _: replace(table.settings, **afresh(asdict(table.settings))))


def _cameras_to_fall_back_on(args: argparse.Namespace) -> list[str]:
    """A camera that nobody named this time must not keep a parent from the page."""
    if args.camera is not None:
        return []
    return [FIRST_CAMERA, BROWSER] if opens_browser(args) and not args.json else [FIRST_CAMERA]


def _new_table(args: argparse.Namespace, remembered: Remembered, notices: list[Phrase]) -> Table:
    """A flag that cannot be used is an error. A remembered choice that cannot is only mentioned."""
    settings = settings_from(args, remembered.settings)
    if settings.camera is None:
        settings = replace(settings, camera=FIRST_CAMERA)
    try:
        deck_kind(settings.deck)
    except RefereeError as error:
        settings = replace(settings, deck=settings.deck_kind)
        notices.append(Phrase("play.notice.shipped_deck", deck=settings.deck, why=error.phrase))
    if args.profile:
        table = Table(settings, load_profile(args.profile))
    else:
        table = Table(settings, remembered_profile(remembered.choices.profile, notices.append))
    table.update(learned_decks=tuple(deck_names()))
    return table
