"""A list of callbacks."""

from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Listeners(Generic[P]):
    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[P, object]] = {}

    def add(self, callback: Callable[P, object]) -> Callable[[], object]:
        """Returns the way to remove it again."""
        key = object()
        self._callbacks[key] = callback
        return lambda: self._callbacks.pop(key, None)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for callback in list(self._callbacks.values()):
            callback(*args, **kwargs)
