"""Drops telnet commands from a host's line. Some hosts pass them on; a door must not answer."""

import re

_COMMAND = re.compile(
    rb"\xff(?:\xfa(?:[^\xff]|\xff[^\xf0]){0,256}?\xff\xf0|[\xfb-\xfe].|[\xf0-\xf9\xff]|(?=[^\xf0-\xff]))",
    re.DOTALL,
)
_LONGEST = 600


class TelnetFilter:
    def __init__(self) -> None:
        self._unfinished = b""

    def feed(self, data: bytes) -> bytes:
        rest, typed = self._unfinished + data, b""
        while (start := rest.find(0xFF)) >= 0:
            typed, rest = typed + rest[:start], rest[start:]
            if command := _COMMAND.match(rest):
                rest = rest[command.end() :]
            else:
                self._unfinished = rest if len(rest) < _LONGEST else b""
                return typed
        self._unfinished = b""
        return typed + rest
