"""Separates telnet's commands from what the caller typed, however the bytes were split.

The server acts on the commands. A door drops them, because its host has already answered them.
"""

from enum import Enum, auto
from typing import NamedTuple

IAC, SB, SE = 0xFF, 0xFA, 0xF0
_FIRST_COMMAND = 0xEC


class Negotiation(NamedTuple):
    verb: int  # WILL, WONT, DO or DONT.
    option: int


class Subnegotiation(NamedTuple):
    # The option and its data, as they were sent. Some clients double a 255 here and some do not.
    content: bytes


class Overflow:
    """A subnegotiation passed the limit on its length, and has been abandoned."""


Command = Negotiation | Subnegotiation | Overflow


class _State(Enum):
    TEXT = auto()
    AFTER_IAC = auto()
    AFTER_VERB = auto()
    SUBNEGOTIATION = auto()


class TelnetParser:
    def __init__(self, longest_subnegotiation: int = 512) -> None:
        self._longest = longest_subnegotiation
        self._state = _State.TEXT
        self._pending = bytearray()  # The command so far, without its IAC.

    def feed(self, data: bytes) -> tuple[bytes, list[Command]]:
        """Return the typed bytes, which never include a 255, and the finished commands."""
        if self._state is _State.TEXT and IAC not in data:
            return data, []
        typed = bytearray()
        commands: list[Command] = []
        for byte in data:
            if self._state is _State.TEXT:
                if byte == IAC:
                    self._state = _State.AFTER_IAC
                else:
                    typed.append(byte)
            elif self._state is _State.AFTER_IAC and byte < _FIRST_COMMAND:
                # No command begins this way, so the 255 was a stray and this byte is a key.
                self._state = _State.TEXT
                typed.append(byte)
            elif command := self._continue_command(byte):
                commands.append(command)
        return bytes(typed), commands

    def _continue_command(self, byte: int) -> Command | None:
        state, self._state = self._state, _State.TEXT
        if state is _State.AFTER_IAC:
            self._pending[:] = [byte]
            if byte == SB:
                self._state = _State.SUBNEGOTIATION
            elif SB < byte < IAC:
                self._state = _State.AFTER_VERB
            return None
        if state is _State.AFTER_VERB:
            return Negotiation(self._pending[0], byte)
        if byte == SE and self._pending[-1] == IAC:
            return Subnegotiation(bytes(self._pending[1:-1]))
        if len(self._pending) >= self._longest:
            return Overflow()
        self._pending.append(byte)
        self._state = _State.SUBNEGOTIATION
        return None
