"""Stand-ins for what a browser lacks, so that the rest of the referee runs there as it is."""

import concurrent.futures
import re
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from referee.tab.bridges.threads import Turns

_BRIDGED = {
    "cv2": "opencv",
    "onnxruntime": "onnx",
    "aiohttp": "web",
    "aiohttp.web": "web",
    "filelock": "locks",
}
# Imported beside code that a tab needs, and used only by code that it does not.
_ABSENT = re.compile(
    r"(PIL|aiohttp|charset_normalizer|platformdirs|segno"
    r"|referee\.io\.(camera|clip|drawing|photos|streams|video|webcams)"
    r"|referee\.ui\.page\.(home|hearing_routes)"
    r"|referee\.learning\.(faces|lesson|matcher|outlines|search))\b"
)


def install() -> None:
    """Before anything else of the referee is imported."""
    concurrent.futures.ThreadPoolExecutor = Turns  # type: ignore[misc, assignment]
    sys.meta_path.insert(0, _AbsentLibraries())
    for library, bridge in _BRIDGED.items():
        sys.modules[library] = import_module(f"{__name__}.{bridge}")


class _AbsentLibraries:
    """They can be imported, and fail only if they are used."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if _ABSENT.match(name) else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _AbsentModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


class _AbsentModule(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)

        def refuse(*_: object, **__: object) -> None:
            raise NotImplementedError(f"A browser tab has no {self.__name__}.{name}")

        return type(name, (Exception,), {"__init__": refuse})  # it may be subclassed, or caught
