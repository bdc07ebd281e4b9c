"""Binary pipes, or a console that sends and obeys escape sequences."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

assert sys.platform == "win32"

import ctypes  # noqa: E402
import msvcrt  # noqa: E402

_UTF_8 = 65001
# These turn on Ctrl-C and escape sequences for input, and control codes, wrapping and escape
# sequences for output.
_MODES = {0: 0x0001 | 0x0200, 1: 0x0001 | 0x0002 | 0x0004}


@contextmanager
def raw_console() -> Iterator[None]:
    kernel = ctypes.windll.kernel32
    with ExitStack() as undo:
        for fd, wanted in _MODES.items():
            # This is never undone. The mode belongs to this process alone, and changing it would
            # wait for a read that is blocked.
            msvcrt.setmode(fd, os.O_BINARY)
            handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(fd)), ctypes.c_ulong()
            if kernel.GetConsoleMode(handle, ctypes.byref(mode)):
                undo.callback(kernel.SetConsoleMode, handle, mode)
                undo.callback(kernel.SetConsoleOutputCP, kernel.GetConsoleOutputCP())
                kernel.SetConsoleMode(handle, wanted)
                kernel.SetConsoleOutputCP(_UTF_8)
        yield
