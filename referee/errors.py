"""Failures that a person can mend. The message is one line: the cause, then the remedy."""

from referee.messages.phrase import Phrase, verbatim
from referee.text import ENGLISH


class RefereeError(Exception):
    """An input, camera or stored file that cannot be used. It may be given a phrase in place of words."""

    exit_status = 1

    @property
    def phrase(self) -> Phrase:
        given = self.args[0] if len(self.args) == 1 else None
        return given if isinstance(given, Phrase) else verbatim(super().__str__())

    def __str__(self) -> str:
        return ENGLISH.say(self.phrase)


class UsageError(RefereeError):
    """Arguments that are wrong, or do not fit together."""

    exit_status = 2


def refusal(key: str, /, **values: object) -> UsageError:
    return UsageError(Phrase(f"refusals.{key}", **values))
