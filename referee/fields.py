"""Named JSON files that a person may have edited. Every complaint names the file and the field."""

import json
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

from referee.errors import RefereeError
from referee.storage import safe_name

_MEND = "Mend it or delete it."


class Fields:
    def __init__(self, data: object, source: str, remedy: str = _MEND) -> None:
        if not isinstance(data, dict):
            raise RefereeError(f"{source} is damaged: it should hold a JSON object. {remedy}")
        self._data, self._source, self._remedy = data, source, remedy

    @classmethod
    def parse(cls, content: bytes, source: str) -> "Fields":
        try:
            return cls(json.loads(content), source)
        except json.JSONDecodeError as error:
            cause = f"line {error.lineno} is not JSON ({error.msg})"
        except (ValueError, RecursionError):
            cause = "it is not JSON"
        raise RefereeError(f"{source} is damaged: {cause}. {_MEND}")

    @classmethod
    def read(cls, path: Path) -> "Fields":
        try:
            return cls.parse(path.read_bytes(), str(path))
        except OSError as error:
            raise RefereeError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from error

    def check_format(self, newest: int, known: Collection[str]) -> None:
        """Refuses a later version, and a field that is not `known`, which is most often a misspelt one."""
        version = self.get("version", lambda v: type(v) is int and v >= 1, f"a whole number such as {newest}")
        if version > newest:
            raise RefereeError(
                f'{self._source} has "version" {version}, and this referee reads up to {newest}. '
                "Upgrade the referee to use it."
            )
        for field in self._data:
            if field != "version" and field not in known:
                raise self.complaint(field, f"is not one of {', '.join(known)}")

    def get(self, field: str, valid: Callable[[Any], object], expected: str, optional: bool = False) -> Any:
        value = self._data.get(field)
        if (value is None and optional) or valid(value):
            return value
        raise self.complaint(field, f"should be {expected}")

    def complaint(self, field: str, fault: str) -> RefereeError:
        return RefereeError(f"In {self._source}, {json.dumps(field[:40])} {fault}. {self._remedy}")


def named_file(folder: Path, name: str) -> Path:
    """Where the thing of this name is kept. A file that was copied in also answers to its own name."""
    copied_in = (path for path in folder.glob("*.json") if path.stem.casefold() == name.casefold())
    return next(copied_in, folder / f"{safe_name(name)}.json")


def names_in(folder: Path) -> list[str]:
    """A damaged file is listed too, so that choosing it says what is wrong."""
    names = []
    for path in sorted(folder.glob("[!.]*.json")):
        name = path.stem
        with suppress(RefereeError):
            name = Fields.read(path).get("name", lambda v: isinstance(v, str) and v.isprintable(), "text")
        names.append(name if named_file(folder, name) == path else path.stem)
    return names
