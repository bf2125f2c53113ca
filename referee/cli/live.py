"""Puts live play together: the camera, the journal, the recorder, the page and the terminal."""

import argparse
from contextlib import ExitStack, closing
from dataclasses import replace

from referee.cli.options import settings_from
from referee.cli.running import saving, showing, stopping_gently
from referee.errors import RefereeError, UsageError
from referee.io.camera import Camera
from referee.learning import deck_names
from referee.match.history import History
from referee.match.live import LiveCamera
from referee.match.loop import Loop
from referee.match.match import Match
from referee.match.remembered import Remembered
from referee.match.settings import Json
from referee.match.tape import Tape
from referee.placement import Profile, load_profile
from referee.ui.terminal import Terminal, say
from referee.ui.terminal_input import listen

FIRST_CAMERA = "0"


def play(args: argparse.Namespace) -> int:
    if args.resume and args.no_save:
        raise UsageError("--resume goes on with a saved game, so it cannot have --no-save: use one.")
    early_notices: list[str] = []
    remembered = Remembered(early_notices.append, writable=not args.no_save)
    settings = settings_from(args, remembered.settings)
    profile = load_profile(args.profile) if args.profile else _remembered_profile(remembered, early_notices)

    with ExitStack() as stack:
        source, camera = _open_camera(args.camera, settings.camera, early_notices)
        match = Match(replace(settings, camera=source), profile, remembered)
        live = stack.enter_context(closing(LiveCamera(match, camera)))
        match.decks += deck_names()
        loop = Loop(match)
        tape = stack.enter_context(closing(Tape(match, args.record)))
        terminal, remembered.warn = Terminal(match, args.json), match.notice
        for message in early_notices:
            match.notice(message)
        if not args.no_save:
            _offer(match, stack.enter_context(saving(match)).latest_unfinished(), at_once=args.resume)
        stack.enter_context(stopping_gently(match))
        stack.enter_context(showing(match, args, tape.save_clip))
        stack.callback(match.close)
        terminal.prompt()
        say("Type help for corrections. Ctrl-C stops.")
        listen(match)
        suspected = None
        for _ in loop.run(tape.keeping(live.frames(on_switch=loop.start_afresh))):
            if loop.wrong_deck not in (None, suspected):
                suspected = loop.wrong_deck
                match.notice(
                    f"These look like {suspected} cards. Choose that deck, or use --deck {suspected}."
                )
    terminal.raise_any_failure()
    return 0


def _remembered_profile(remembered: Remembered, notices: list[str]) -> Profile | None:
    try:
        return load_profile(remembered.profile) if remembered.profile else None
    except RefereeError as error:
        notices.append(f"Playing without the usual profile. {error}")
        return None


def _open_camera(asked_for: str | None, chosen: str | None, notices: list[str]) -> tuple[str, Camera]:
    """A remembered camera may be gone by now, and that must not keep a parent from the page."""
    source = FIRST_CAMERA if chosen is None else chosen
    try:
        return source, Camera(source)
    except RefereeError as error:
        if asked_for is not None or source == FIRST_CAMERA:
            raise
        try:
            camera = Camera(FIRST_CAMERA)
        except RefereeError:
            raise error from None
        notices.append(f"Using camera {FIRST_CAMERA} this time. {error}")
        return FIRST_CAMERA, camera


def _offer(match: Match, unfinished: list[Json] | None, at_once: bool) -> None:
    with match.changing():
        match.offer(History.of(unfinished) if unfinished else None)
    if at_once and unfinished:
        match.command({"do": "resume_saved"})
    elif at_once:
        match.notice("There is no unfinished game to resume, so this is a new one.")
