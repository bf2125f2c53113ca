"""Failures that a person can mend. The message is one line: the cause, then the remedy."""

from referee.messages.phrase import Phrase
from referee.text import ENGLISH


class RefereeError(Exception):
    """An input, camera or stored file that cannot be used. It may be given a phrase in place of words."""

    exit_status = 1

    def __str__(self) -> str:
        is_phrase = len(self.args) == 1 and isinstance(self.args[0], Phrase)
        return ENGLISH.say(self.args[0]) if is_phrase else super().__str__()


class UsageError(RefereeError):
    """Arguments that are wrong, or do not fit together."""

    exit_status = 2
