"""Failures that a person can mend. The message is one line: the cause, then the remedy."""

import re

from referee.messages.phrase import Phrase, verbatim
from referee.text import ENGLISH

_AT = re.compile(r"`\$\.(\w+)[^`]*`$")
_NAMED = re.compile(r"Object (?:contains unknown|missing required) field `(.*)`", re.DOTALL)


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


def faulty_field(error: Exception) -> str:
    """The outermost field that msgspec refused, to name in a message. Empty if the whole is at fault."""
    found = _AT.search(str(error)) or _NAMED.match(str(error))
    return found[1] if found else ""
