"""Presses keys in another program's console, which only a process that has joined that console may do.

Usage: python console.py PID [LINE]     types the line, or with none presses Ctrl-C
"""

import ctypes
import msvcrt
import struct
import sys

KEY_EVENT, CTRL_C_EVENT, CODE_PAGE_OF_A_NEW_CONSOLE = 1, 0, 437


def must(succeeded: int) -> None:
    if not succeeded:
        raise ctypes.WinError()


kernel = ctypes.windll.kernel32
kernel.FreeConsole()
must(kernel.AttachConsole(int(sys.argv[1])))
if len(sys.argv) == 2:
    must(kernel.SetConsoleCtrlHandler(None, True))
    must(kernel.GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0))
else:
    must(kernel.SetConsoleCP(CODE_PAGE_OF_A_NEW_CONSOLE))
    keys = [(13 if letter == "\r" else 0, ord(letter)) for letter in sys.argv[2] + "\r"]
    records = b"".join(
        struct.pack("<HxxiHHHHI", KEY_EVENT, True, 1, key, 0, letter, 0) for key, letter in keys
    )
    with open("CONIN$", "r+b", buffering=0) as keyboard:  # noqa: PTH123
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(keyboard.fileno()))
        must(kernel.WriteConsoleInputW(handle, records, len(keys), ctypes.byref(ctypes.c_ulong())))
