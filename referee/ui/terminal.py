"""The terminal's side of a match: calls on standard output, and everything else on standard error."""

import json
import re
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from referee.match.match import Match

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def as_text(line: str) -> str:
    """A file's name may hold anything, and must not steer the terminal."""
    return _CONTROL_CHARACTERS.sub(" ", line)


def say(line: str) -> None:
    """Tells the person at the terminal, if there is one."""
    with suppress(OSError):
        print(as_text(line), file=sys.stderr, flush=True)


class Terminal:
    def __init__(self, match: "Match", as_json: bool) -> None:
        self._failure: OSError | None = None
        self.clearing: Callable[[], AbstractContextManager[Any]] = nullcontext  # of any progress bar
        self._match, self._as_json = match, as_json
        self._shown: dict[str, object] = {}
        match.on_event(self._print_event)
        match.on_notice(self._print_notice)
        for notice in match.notices:
            self._print_notice(notice["message"])

    def prompt(self) -> None:
        """From now on, also says how to deal, whose answer is due, and what has become of the camera."""
        self._match.on_change(self._print_changes)
        self._print_changes()

    def raise_any_failure(self) -> None:
        """Standard output that is closed or full stops the match; this says why, afterwards."""
        if self._failure:
            raise self._failure

    def _print_event(self, event: dict[str, Any]) -> None:
        try:
            with self.clearing():
                print(json.dumps(event) if self._as_json else as_text(event["message"]), flush=True)
        except OSError as error:  # this may be the page's thread, in the middle of a change
            self._failure = error
            self._match.stopped.set()

    def _print_notice(self, message: str) -> None:
        with self.clearing():
            say(message)

    def _print_changes(self) -> None:
        state = self._match.state()
        game, status, question = state["game"], state["status"], state["question"]
        if state["phase"] == "ready":
            self._say_once("deal", f"{game['title']}. {' '.join(game['deal'])}")
        self._say_once("offer", state["resume"] and f"{state['resume']['message']} Type resume.")
        trouble = status["message"] if status["kind"] == "camera_lost" else None
        if self._shown.get("camera") and not trouble:
            say("The camera is back.")
        self._say_once("camera", trouble)
        self._say_once("held", state["held"] and "On hold. Type resume to go on.")
        self._say_once("question", question and _prompt(state), question)
        self._say_once("ending", state["ending"] and "Deal again for a new game, or type keep to play on.")

    def _say_once(self, topic: str, line: object, about: object = None) -> None:
        if line and self._shown.get(topic) != (line, about):
            say(str(line))
        self._shown[topic] = (line, about) if line else None


BUZZER_KEYS = "al"  # at the two ends of the keyboard, in seat order


def _prompt(state: dict[str, Any]) -> str:
    question = state["question"]
    if question["product"] is not None:
        how = "Type y or n." if question["seat"] else "Type your buzzer key."
    elif question["can_buzz"]:
        keys = zip(state["players"], BUZZER_KEYS, strict=True)
        how = ", ".join(f"{player['name']}: type {key}" for player, key in keys) + ", then the answer."
    else:
        how = {"think": "Press Enter.", "aloud": "Say it, then press Enter.", "type": ""}[question["mode"]]
    return f"{question['message']} {how}".strip()
