"""Versioned JSON files that a person may have edited. Every complaint names the file and the field."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from referee.errors import RefereeError
from referee.messages.phrase import Phrase, series
from referee.messages.validation import faulty_field
from referee.storage import safe_name

D = TypeVar("D", bound=msgspec.Struct)


class _Head(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)]


def read_document(path: Path, kind: type[D], newest: int, wanted: str) -> D:
    """`wanted` is the catalogue's table of what each field of `kind` should be."""
    data = read_json(path)
    if not isinstance(data, dict):
        raise RefereeError(Phrase("files.no_object", file=path))
    try:
        version = msgspec.convert(data, _Head).version
    except msgspec.ValidationError:
        raise complaint(path, "version", Phrase("files.version", newest=newest)) from None
    if version > newest:
        raise RefereeError(Phrase("files.newer", file=path, version=version, newest=newest))
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise complaint(path, faulty_field(error), fault(error, kind, wanted)) from None


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())  # unlike msgspec, it takes what Notepad saves
    except OSError as error:
        raise RefereeError(Phrase("files.unreadable", file=path, cause=error.strerror)) from error
    except json.JSONDecodeError as error:
        raise RefereeError(Phrase("files.bad_line", file=path, line=error.lineno, cause=error.msg)) from None
    except (ValueError, RecursionError):
        raise RefereeError(Phrase("files.no_json", file=path)) from None


def fault(error: msgspec.ValidationError, kind: type[msgspec.Struct], wanted: str) -> Phrase:
    field, known = faulty_field(error), [name for name in kind.__struct_fields__ if name != "version"]
    if field in known:
        return Phrase("files.should_be", wanted=Phrase(f"{wanted}.{field}"))
    return Phrase("files.unknown", known=series(known))


def complaint(path: Path, field: str, fault: Phrase) -> RefereeError:
    return RefereeError(Phrase("files.field", file=path, field=json.dumps(field[:40]), fault=fault))


def named_file(folder: Path, name: str) -> Path:
    """Where the thing of this name is kept. A file that was copied in also answers to its own name."""
    copied_in = (path for path in folder.glob("*.json") if path.stem.casefold() == name.casefold())
    return next(copied_in, folder / f"{safe_name(name)}.json")


class _Named(msgspec.Struct):
    name: str


def names_in(folder: Path) -> list[str]:
    """A damaged file is listed too, so that choosing it says what is wrong."""
    names = []
    for path in sorted(folder.glob("[!.]*.json")):
        name = path.stem
        with suppress(RefereeError, msgspec.ValidationError):
            name = msgspec.convert(read_json(path), _Named).name
        names.append(name if name.isprintable() and named_file(folder, name) == path else path.stem)
    return names
