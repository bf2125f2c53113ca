"""Finds the field that msgspec refused, so that a person can be told in their own words."""

import re

from msgspec import ValidationError

_AT = re.compile(r"`\$\.(\w+)[^`]*`$")
_NAMED = re.compile(r"Object (?:contains unknown|missing required) field `(.*)`", re.DOTALL)


def faulty_field(error: ValidationError) -> str:
    """The outermost field that is wrong, missing or unknown. Empty if the whole is at fault."""
    found = _AT.search(str(error)) or _NAMED.match(str(error))
    return found[1] if found else ""
