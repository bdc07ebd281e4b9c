"""Raw mode on a pty or terminal, which hosts hand over cooked."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

assert sys.platform != "win32"

import termios  # noqa: E402

_INPUT, _OUTPUT, _LOCAL, _CHARACTERS = 0, 1, 3, 6


@contextmanager
def raw_terminal(*descriptors: int, interruptible: bool) -> Iterator[None]:
    """`interruptible` keeps Ctrl-C, for someone at their own keyboard."""
    saved = {fd: termios.tcgetattr(fd) for fd in descriptors if os.isatty(fd)}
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
        keys = {termios.VMIN: 1, termios.VTIME: 0, termios.VSUSP: disabled, termios.VQUIT: disabled}
        for index, value in keys.items():
            mode[_CHARACTERS][index] = value
        termios.tcsetattr(fd, termios.TCSANOW, mode)
    try:
        yield
    finally:
        for fd, mode in saved.items():
            with suppress(termios.error):  # The terminal may have gone.
                termios.tcsetattr(fd, termios.TCSANOW, mode)
