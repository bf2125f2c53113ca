"""Failures that a person can mend. The message is one line: the cause, then the remedy."""


class RefereeError(Exception):
    """An input, camera or stored file that cannot be used."""

    exit_status = 1


class UsageError(RefereeError):
    """Arguments that are wrong, or do not fit together."""

    exit_status = 2
