"""Drops telnet commands from a host's line. Some hosts pass them on; a door must not answer."""

from enum import Enum, auto

_SE, _SB, _IAC = 0xF0, 0xFA, 0xFF
_LONGEST_SUBNEGOTIATION = 512  # one that never ends must not swallow the keys for ever


class _State(Enum):
    TEXT = auto()
    COMMAND = auto()
    OPTION = auto()
    SUBNEGOTIATION = auto()


class TelnetFilter:
    def __init__(self) -> None:
        self._state = _State.TEXT
        self._previous = self._length = 0

    def feed(self, data: bytes) -> bytes:
        if self._state is _State.TEXT and _IAC not in data:
            return data
        return bytes(byte for byte in data if self._is_typed(byte))

    def _is_typed(self, byte: int) -> bool:
        state, self._state = self._state, _State.TEXT
        if state is _State.TEXT:
            if byte != _IAC:
                return True
            self._state = _State.COMMAND
        elif state is _State.COMMAND:
            if byte == _SB:
                self._state, self._previous, self._length = _State.SUBNEGOTIATION, byte, 0
            elif _SB < byte < _IAC:
                self._state = _State.OPTION
            return byte < _SE  # no command at all, so the 255 was a stray
        elif state is _State.SUBNEGOTIATION:
            # Pairs of 255 are not counted, since some clients do not double it.
            ended = (self._previous, byte) == (_IAC, _SE)
            self._previous, self._length = byte, self._length + 1
            if not ended and self._length < _LONGEST_SUBNEGOTIATION:
                self._state = state
        return False
