"""A webcam referee for card games. The names in `__all__` are public, and every submodule is private."""

TYPE_CHECKING = False  # nothing is imported until it is used, so that the command is ready for Ctrl-C at once
if TYPE_CHECKING:
    from referee.errors import RefereeError
    from referee.runtime.api import read_photo, replay, watch

__version__ = "0.2.0"
__all__ = ["RefereeError", "__version__", "read_photo", "replay", "watch"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'referee' has no attribute {name!r}")
    from importlib import import_module

    if name == "RefereeError":
        return import_module("referee.errors").RefereeError
    import_module("referee.io.opencv").load_opencv()
    return getattr(import_module("referee.runtime.api"), name)


def __dir__() -> list[str]:
    return __all__
