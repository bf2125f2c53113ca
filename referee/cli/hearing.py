"""`--answers listen` is leave to fetch the speech model."""

import sys

from tqdm import tqdm

from referee.hearing import model
from referee.messages.phrase import Phrase
from referee.runtime.speech_model import SPEECH_MODEL
from referee.ui.console import say


def fetch_speech_model() -> None:
    """A failure is told of by each table that wants to listen, which then plays on."""
    if not model.needs_fetching():
        return
    say(Phrase("hearing.model.fetching", megabytes=model.MEGABYTES))
    with tqdm(total=100, bar_format="{l_bar}{bar}|", leave=False, disable=not sys.stderr.isatty()) as bar:
        SPEECH_MODEL.watchers.append(watcher := lambda: bar.update(SPEECH_MODEL.state.percent - bar.n))
        SPEECH_MODEL.prepare(may_fetch=True)
        SPEECH_MODEL.watchers.remove(watcher)
