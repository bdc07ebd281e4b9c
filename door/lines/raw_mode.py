"""Raw mode on standard input and output, which hosts hand over cooked."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

if sys.platform == "win32":
    import ctypes
    import msvcrt

    _UTF_8 = 65001
    # For input: Ctrl-C and escape sequences. For output: control codes, wrapping and sequences.
    _MODES = {0: 0x0001 | 0x0200, 1: 0x0001 | 0x0002 | 0x0004}

    @contextmanager
    def raw_mode(*, interruptible: bool) -> Iterator[None]:
        """Binary pipes, or a console that sends and obeys escape sequences."""
        kernel = ctypes.windll.kernel32
        with ExitStack() as undo:
            for fd, wanted in _MODES.items():
                # Never undone: the mode belongs to this process alone, and changing it would wait
                # for a read that is blocked.
                msvcrt.setmode(fd, os.O_BINARY)
                handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(fd)), ctypes.c_ulong()
                if kernel.GetConsoleMode(handle, ctypes.byref(mode)):
                    undo.callback(kernel.SetConsoleMode, handle, mode)
                    undo.callback(kernel.SetConsoleOutputCP, kernel.GetConsoleOutputCP())
                    kernel.SetConsoleMode(handle, wanted)
                    kernel.SetConsoleOutputCP(_UTF_8)
            yield

else:
    import termios

    _INPUT, _OUTPUT, _LOCAL, _CHARACTERS = 0, 1, 3, 6

    @contextmanager
    def raw_mode(*, interruptible: bool) -> Iterator[None]:
        """`interruptible` keeps Ctrl-C, for someone at their own keyboard."""
        saved = {fd: termios.tcgetattr(fd) for fd in (0, 1) if os.isatty(fd)}
        for fd in saved:
            mode = termios.tcgetattr(fd)
            mode[_INPUT] &= ~(
                termios.ICRNL | termios.INLCR | termios.IGNCR | termios.IXON | termios.ISTRIP
            )
            mode[_OUTPUT] &= ~termios.OPOST
            mode[_LOCAL] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN)
            if not interruptible:
                mode[_LOCAL] &= ~termios.ISIG
            disabled = os.fpathconf(fd, "PC_VDISABLE")
            keys = {
                termios.VMIN: 1,
                termios.VTIME: 0,
                termios.VSUSP: disabled,
                termios.VQUIT: disabled,
            }
            for index, value in keys.items():
                mode[_CHARACTERS][index] = value
            termios.tcsetattr(fd, termios.TCSANOW, mode)
        try:
            yield
        finally:
            for fd, mode in saved.items():
                with suppress(termios.error):  # The terminal may have gone.
                    termios.tcsetattr(fd, termios.TCSANOW, mode)
