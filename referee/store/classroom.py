"""The class's file: the roster, how each table is joined, and the lesson that a crash would cut short."""

import secrets
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

from filelock import FileLock, Timeout
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from referee.documents import read_document, write_document
from referee.errors import RefereeError
from referee.messages.phrase import Phrase
from referee.score.names import name_key
from referee.storage import cannot_write, config_folder

VERSION = 1
CODE_LETTERS = "ACDEFHJKMNPRTUVWXY3479"  # none is easily taken for another
_Token = Annotated[str, Meta(pattern=r"^[\w-]{16,64}$")]


def new_token() -> str:
    return secrets.token_urlsafe(16)


class TableRecord(Struct, frozen=True):
    token: _Token = field(default_factory=new_token)
    code: str = field(default_factory=lambda: "".join(secrets.choice(CODE_LETTERS) for _ in range(6)))
    group: list[str] = []
    settings: dict[str, Any] = {}


class LessonRecord(Struct, frozen=True):
    at: float = 0.0  # when it was last heard of, in Unix time
    flags: dict[str, Any] = {}  # the settings that its command gave
    games: list[str] = []  # each table's, by id
    hands: dict[str, int] = {}  # how many were played in each game
    held: bool = False
    shared: bool = False  # by the teacher's button, and not by a flag


class ClassFile(Struct, frozen=True):
    token: _Token = field(default_factory=new_token)  # the teacher's
    ports: tuple[int, int] | None = None  # plain and secure, so that devices find it again
    roster: list[str] = []
    absent: list[str] = []
    tables: list[TableRecord] = []
    lesson: LessonRecord | None = None  # None once it has been closed

    def knows(self, name: str) -> bool:
        seated = (each for table in self.tables for each in table.settings.get("names", ()))
        return name_key(name) in map(name_key, (*self.roster, *seated))

    def renamed(self, name: str, to: str) -> "ClassFile":
        """To "" forgets the name. So does renaming to another pupil's, who keeps their own place."""
        merged = name_key(to) != name_key(name) and name_key(to) in map(name_key, self.roster)

        def swap(names: list[str]) -> list[str]:
            return [("" if merged else to) if name_key(each) == name_key(name) else each for each in names]

        def listed(names: list[str]) -> list[str]:
            return [*filter(None, swap(names))]

        def at(table: TableRecord) -> TableRecord:
            seated = {"names": swap(table.settings.get("names", []))}
            return replace(table, group=listed(table.group), settings=table.settings | seated)

        tables = [*map(at, self.tables)]
        return replace(self, roster=listed(self.roster), absent=listed(self.absent), tables=tables)


def class_path() -> Path:
    return config_folder() / "class.json"


def reserve_class() -> ExitStack:
    """Only the holder may save the file. It is held until the result is closed, or this process dies."""
    held = ExitStack()
    try:
        held.enter_context(FileLock(class_path().with_name(".class.lock"), timeout=0))
    except Timeout:
        raise RefereeError(Phrase("store.classroom.running")) from None
    except OSError as error:
        raise cannot_write(class_path(), error) from error
    return held


def read_class() -> ClassFile:
    if not class_path().is_file():
        return ClassFile()
    return read_document(class_path(), ClassFile, VERSION, "store.classroom.wanted")


def save_class(record: ClassFile) -> None:
    write_document(class_path(), record, VERSION, private=True)


def rename_in_class(name: str, to: str) -> bool:
    """False if the class has no such pupil. Raises RefereeError if it has, and is running."""
    if not read_class().knows(name):
        return False
    with reserve_class():
        save_class(read_class().renamed(name, to))
    return True
