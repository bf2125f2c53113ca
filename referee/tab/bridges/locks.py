"""`filelock`. One tab at a time has the files, which `static/start.js` sees to."""

from contextlib import nullcontext

Timeout = TimeoutError


class FileLock(nullcontext[None]):
    def __init__(self, *_: object, **__: object) -> None:
        super().__init__()
