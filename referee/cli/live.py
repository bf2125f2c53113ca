"""Puts live play together: the camera, the journal, the recorder, the page and the terminal."""

import argparse
from collections import deque
from contextlib import ExitStack, closing
from dataclasses import replace
from importlib import import_module

from referee.cli.options import settings_from
from referee.cli.running import saving, showing, stopping_gently
from referee.errors import RefereeError, UsageError
from referee.learning import deck_kind, deck_names
from referee.match.history import History
from referee.match.live import LiveCamera
from referee.match.loop import Loop
from referee.match.match import Match
from referee.match.remembered import Remembered
from referee.match.settings import Json
from referee.match.tape import Tape
from referee.placement import load_profile
from referee.ui.terminal import Terminal, say
from referee.ui.terminal_input import listen


def play(args: argparse.Namespace) -> int:
    if args.resume and args.no_save:
        raise UsageError("--resume goes on with a saved game, so it cannot have --no-save: use one.")
    match = _new_match(args)
    loop, terminal = Loop(match), Terminal(match, args.json)
    import_module("referee.ui.page")  # now, so that no frame goes by while it loads
    with ExitStack() as stack:
        # A remembered camera may be gone by now, and that must not keep a parent from the page.
        camera = stack.enter_context(closing(LiveCamera(match, fall_back=args.camera is None)))
        tape = stack.enter_context(closing(Tape(match, args.record)))
        if not args.no_save:
            _offer(match, stack.enter_context(saving(match)).latest_unfinished(), at_once=args.resume)
        stack.enter_context(stopping_gently(match))
        stack.enter_context(showing(match, args, tape.save_clip))
        stack.callback(match.close)
        terminal.prompt()
        say("Type help for corrections. Ctrl-C stops.")
        listen(match)
        deque(loop.run(tape.keeping(camera.frames(on_switch=loop.start_afresh))), maxlen=0)
    terminal.raise_any_failure()
    return 0


def _new_match(args: argparse.Namespace) -> Match:
    """A flag that cannot be used is an error. A remembered choice that cannot is only mentioned."""
    notices: list[str] = []
    remembered = Remembered(notices.append, writable=not args.no_save)
    settings, learned = settings_from(args, remembered.settings), deck_names()
    if settings.learned_deck and args.deck is None:
        try:
            deck_kind(settings.learned_deck)
        except RefereeError as error:
            settings = replace(settings, learned_deck=None)
            notices.append(f"Playing with the {settings.deck} deck this time. {error}")
    profile = load_profile(args.profile) if args.profile else None
    if remembered.profile and not profile:
        try:
            profile = load_profile(remembered.profile)
        except RefereeError as error:
            notices.append(f"Playing without a profile this time. {error}")
    match = Match(settings, profile, remembered)
    match.decks += learned
    remembered.warn = match.notice
    for message in notices:
        match.notice(message)
    return match


def _offer(match: Match, unfinished: list[Json] | None, at_once: bool) -> None:
    with match.changing():
        match.offer(History.of(unfinished) if unfinished else None)
    if at_once and unfinished:
        match.command({"do": "resume_saved"})
    elif at_once:
        match.notice("There is no unfinished game to resume, so this is a new one.")
