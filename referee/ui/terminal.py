"""The terminal's side of a table: calls on standard output, and everything else on standard error."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from referee.messages.events import Event, Notice, Why
from referee.messages.phrase import Phrase, sentences, series
from referee.messages.state import Question, State
from referee.runtime.table import Changed, News, Table
from referee.ui.console import as_text, say
from referee.ui.language import words

BUZZER_KEYS = "al"  # at the two ends of the keyboard, in seat order


class Terminal:
    """It prints from a queue of its own, since a terminal can be paused and play must go on."""

    def __init__(self, table: Table, as_json: bool, until_saved: Callable[[], None], explain: bool) -> None:
        """An event is printed only after `until_saved`, so a call that was seen survives a crash."""
        self.clearing: Callable[[], AbstractContextManager[Any]] = nullcontext  # of any progress bar
        self._table, self._as_json, self._until_saved = table, as_json, until_saved
        self._queue = ThreadPoolExecutor(1, "terminal")
        self.failure: OSError | None = None  # standard output that is closed or full stops the table
        self._printed = (Event, Notice, Why) if explain else (Event, Notice)
        self._prompting = False
        self._shown: dict[str, object] = {}
        table.listen(self._note)

    def prompt(self) -> None:
        """From now on, also says how to deal, whose answer is due, and what has become of the camera."""
        self._prompting = True
        self._queue.submit(self._print_changes, self._table.state)
        self._queue.submit(say, Phrase("terminal.welcome"))

    def flush(self) -> None:
        self._queue.submit(lambda: None).result()

    def _note(self, news: News) -> None:
        if isinstance(news, self._printed):
            self._queue.submit(self._print, news)
        elif isinstance(news, Changed) and self._prompting:
            self._queue.submit(self._print_changes, news.state())

    def _print(self, news: Event | Notice | Why) -> None:
        self._until_saved()
        at_table = {"table": number} if (number := self._table.surroundings.table) else {}
        told = Phrase("terminal.at_table", table=number, line=news.message) if number else news.message
        try:
            with self.clearing():
                if isinstance(news, Notice):
                    say(told)
                else:
                    line = json.dumps(words().render(news) | at_table) if self._as_json else as_text(told)
                    print(line + "\n", end="", flush=True)  # in one piece, since other tables print too
        except OSError as error:
            self.failure = error
            self._table.stopped.set()

    def _print_changes(self, state: State) -> None:
        if state.phase == "ready":
            deal = Phrase("terminal.deal", game=state.game.title, deal=sentences(*state.game.deal))
            self._say_once("deal", deal)
        self._say_once("offer", state.resume and Phrase("terminal.offer", offer=state.resume))
        trouble = state.status.message if state.status.kind == "camera_lost" else None
        if self._shown.get("camera") and not trouble:
            say(Phrase("terminal.camera_back"))
        self._say_once("camera", trouble)
        self._say_once("outage", state.outage and Phrase("terminal.outage"), state.outage)
        self._say_once("held", Phrase("terminal.held") if state.held and not state.held_by_dialog else None)
        self._say_once("mend", state.mend and sentences(state.mend.way, state.mend.message))
        self._say_once("question", state.question and _prompt(state, state.question), state.question)
        self._say_once("ending", state.ending and Phrase("terminal.ending"))

    def _say_once(self, topic: str, line: object, about: object = None) -> None:
        if isinstance(line, Phrase) and self._shown.get(topic) != (line, about):
            say(line)
        self._shown[topic] = (line, about) if line else None


def _prompt(state: State, question: Question) -> Phrase:
    how: Phrase | None
    if question.product is not None:
        how = Phrase("terminal.prompt.judge" if question.seat else "terminal.prompt.who_first")
    elif question.can_buzz:
        keys = zip(state.players, BUZZER_KEYS, strict=True)
        buzzers = series(Phrase("terminal.prompt.buzzer", name=player.name, key=key) for player, key in keys)
        how = Phrase("terminal.prompt.race", buzzers=buzzers)
    else:
        how = None if question.mode == "type" else Phrase(f"terminal.prompt.{question.mode}")
    return sentences(question.message, how)
