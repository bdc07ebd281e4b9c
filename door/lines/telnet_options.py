"""Negotiates the five telnet options that a door needs. Nothing else touches telnetlib3.

Only its option state machine is used. Its server classes wait for the client's answers before
they start, and they inflate whatever a client marks as compressed.
"""

import asyncio
from contextlib import suppress

from telnetlib3 import TelnetWriter
from telnetlib3.telopt import BINARY, DO, DONT, ECHO, IAC, NAWS, SGA, TTYPE, WILL, WONT

from door.lines.telnet_parser import Negotiation

# These are sent together, and nothing waits for the answers. Busybox refuses DO SGA.
_OPENING = ((WILL, ECHO), (WILL, SGA), (WILL, BINARY), (DO, BINARY), (DO, TTYPE), (DO, NAWS))
_EVERY_OPTION = {bytes([option]) for option in range(256)}
_NEVER_OFFERED = _EVERY_OPTION - {ECHO, SGA, BINARY}
_NEVER_WANTED = _EVERY_OPTION - {SGA, BINARY, TTYPE, NAWS}


class TelnetOptions:
    def __init__(self, transport: asyncio.Transport) -> None:
        self._writer = TelnetWriter(transport, None, server=True)
        self._writer.always_wont, self._writer.always_dont = _NEVER_OFFERED, _NEVER_WANTED
        for verb, option in _OPENING:
            self._writer.iac(verb, option)

    def answer(self, request: Negotiation) -> None:
        writer, verb, option = self._writer, bytes([request.verb]), bytes([request.option])
        # RFC 854 wants an answer when an option that was on is turned off. telnetlib3 gives none.
        if verb == DONT and writer.local_option.enabled(option):
            writer.iac(WONT, option)
        elif verb == WONT and writer.remote_option.enabled(option):
            writer.iac(DONT, option)
        with suppress(ValueError):  # The request made no sense, and needs no answer.
            for byte in (IAC, verb, option):
                writer.feed_byte(byte)

    def close(self) -> None:
        # The writer's private tables refer back to it, so only the garbage collector could free
        # it, and collecting thousands at once would pause every caller.
        vars(self._writer).clear()
