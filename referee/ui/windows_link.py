"""A Windows shortcut, which only the shell's COM object can write."""

import ctypes
import sys
from pathlib import Path
from uuid import UUID

assert sys.platform == "win32"

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_QUERY_INTERFACE, _RELEASE, _SAVE, _SET_PATH = 0, 2, 6, 20  # places in the tables of methods
_IN_PROCESS = 1


def save_link(link: Path, target: str) -> None:
    """Raises OSError."""
    com, shell_link, file = ctypes.oledll.ole32, ctypes.c_void_p(), ctypes.c_void_p()
    com.CoInitialize(None)
    try:
        com.CoCreateInstance(_SHELL_LINK, None, _IN_PROCESS, _I_SHELL_LINK, ctypes.byref(shell_link))
        _call(shell_link, _SET_PATH, ctypes.c_wchar_p(target))
        _call(shell_link, _QUERY_INTERFACE, ctypes.c_char_p(_I_PERSIST_FILE), ctypes.pointer(file))
        _call(file, _SAVE, ctypes.c_wchar_p(str(link)), ctypes.c_int(True))
    finally:
        for interface in filter(None, (file, shell_link)):
            _call(interface, _RELEASE)
        ctypes.windll.ole32.CoUninitialize()


def _call(interface: ctypes.c_void_p, method: int, *arguments: object) -> None:
    ctypes.WINFUNCTYPE(ctypes.HRESULT, *map(type, arguments))(method, "")(interface, *arguments)
