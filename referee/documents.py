"""Versioned JSON files that a person may have edited. Every complaint names the file and the field."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from referee.errors import RefereeError, faulty_field
from referee.messages.phrase import Phrase, series
from referee.storage import safe_name, save_atomically

D = TypeVar("D", bound=msgspec.Struct)
_Version = Annotated[int, msgspec.Meta(ge=1)]


class FieldError(Exception):
    """A field that is wrong. `__post_init__` raises it for what a type cannot express."""

    def __init__(self, field: str, fault: Phrase | None = None) -> None:
        self.field, self.fault = field, fault

    def phrase(self, key: str, **values: Any) -> Phrase:
        return Phrase(key, field=json.dumps(self.field[:40]), fault=self.fault, **values)


def read_document(path: Path, kind: type[D], newest: int, wanted: str) -> D:
    """`wanted` is the catalogue's table of what each field of `kind` should be."""
    data = read_json(path)
    if not isinstance(data, dict):
        raise RefereeError(Phrase("files.no_object", file=path))
    try:
        version = msgspec.convert(data.get("version"), _Version)
    except msgspec.ValidationError:
        fault = FieldError("version", Phrase("files.version", newest=newest))
        raise RefereeError(fault.phrase("files.field", file=path)) from None
    if version > newest:
        raise RefereeError(Phrase("files.newer", file=path, version=version, newest=newest))
    del data["version"]
    try:
        return convert(data, kind, wanted)
    except FieldError as error:
        raise RefereeError(error.phrase("files.field", file=path)) from None


def convert(data: dict[str, Any], kind: type[D], wanted: str) -> D:
    """A field that is null is taken as left out. Raises FieldError, with its fault."""
    fields = kind.__struct_fields__
    try:
        return msgspec.convert({k: v for k, v in data.items() if v is not None or k not in fields}, kind)
    except msgspec.ValidationError as error:
        field, fault = faulty_field(error), None
    except FieldError as error:
        field, fault = error.field, error.fault
    if field not in fields:
        fault = fault or Phrase("files.unknown", known=series(fields))
    raise FieldError(field, fault or Phrase("files.should_be", wanted=Phrase(f"{wanted}.{field}")))


def write_document(path: Path, document: msgspec.Struct, version: int, private: bool = False) -> None:
    text = json.dumps({"version": version} | msgspec.to_builtins(document), indent=2, ensure_ascii=False)
    numbers_on_one_line = re.sub(r"\[\n([-\d.e,\s]+)\]", lambda m: f"[{' '.join(m[1].split())}]", text)
    save_atomically(path, numbers_on_one_line.encode(errors="replace") + b"\n", private)


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())  # unlike msgspec, it takes what Notepad saves
    except OSError as error:
        raise RefereeError(Phrase("files.unreadable", file=path, cause=error.strerror)) from error
    except json.JSONDecodeError as error:
        raise RefereeError(Phrase("files.bad_line", file=path, line=error.lineno, cause=error.msg)) from None
    except (ValueError, RecursionError):
        raise RefereeError(Phrase("files.no_json", file=path)) from None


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
            match read_json(path):
                case {"name": str(stated)}:
                    name = stated
        names.append(name if name.isprintable() and named_file(folder, name) == path else path.stem)
    return names
