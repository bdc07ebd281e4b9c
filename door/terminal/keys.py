"""Bytes in, keys and terminal reports out, however the bytes were split on the way."""

import codecs
from enum import Enum, auto
from typing import NamedTuple

ESCAPE_WAIT_MS = 150  # After this much silence, an ESC byte is taken for the Esc key.
SEQUENCE_WAIT_MS = 1000  # After this much silence, an unfinished sequence is forgotten.

_ESC, _CR, _LF, _NUL, _BEL = 0x1B, 0x0D, 0x0A, 0x00, 0x07
_ARROWS = dict(zip(b"ABCD", ("up", "down", "right", "left"), strict=True))
_SCAN_CODES = dict(zip(b"HPMK", ("up", "down", "right", "left"), strict=True))
_CONTROLS = {_CR: "enter", _LF: "enter", 0x08: "backspace", 0x7F: "backspace", 0x0C: "repaint"}
# Nearly every read is exactly one of these.
_WHOLE_KEYS = {bytes([code]): chr(code) for code in range(0x20, 0x7F)} | {
    b"\x1b[%c" % code: arrow for code, arrow in _ARROWS.items()
}
_SYNCTERM = b"=67;84;101;114;109"  # These are the codes of the letters "CTerm".


class CursorReport(NamedTuple):
    row: int
    column: int


class SyncTermReport:
    """The terminal has said that it is SyncTERM."""


Event = str | CursorReport | SyncTermReport  # A key is its character, or a name such as "left".


class _State(Enum):
    TEXT = auto()
    AFTER_CR = auto()
    AFTER_NUL = auto()
    ESCAPE = auto()
    LATE_ESCAPE = auto()  # It has been reported as Esc, but it may yet begin a delayed arrow.
    CSI = auto()
    SS3 = auto()
    STRING = auto()
    LAST_BYTE = auto()


class KeyDecoder:
    def __init__(self, longest_sequence: int = 128) -> None:
        self.utf8 = False
        # `feed` should be called at this time, even with no bytes.
        self.deadline: int | None = None
        self._longest = longest_sequence
        self._state = _State.TEXT
        self._parameters = b""
        self._last_byte_at = 0
        self._partial = codecs.getincrementaldecoder("utf-8")("ignore")

    def feed(self, data: bytes, now: int) -> list[Event]:
        if self._state is _State.TEXT and (key := _WHOLE_KEYS.get(data)):
            return [key]
        events: list[Event] = []
        if self._state is not _State.TEXT:
            self._expire(now - self._last_byte_at, events)
        if data:
            self._last_byte_at = now
        for byte in data:
            if event := self._step(byte):
                events.append(event)
        waiting = self._state is _State.ESCAPE
        self.deadline = self._last_byte_at + ESCAPE_WAIT_MS if waiting else None
        return events

    def _expire(self, silence: int, events: list[Event]) -> None:
        if self._state is _State.ESCAPE and silence >= ESCAPE_WAIT_MS:
            events.append("esc")
            self._state = _State.LATE_ESCAPE
        if silence >= (ESCAPE_WAIT_MS if self._state is _State.AFTER_NUL else SEQUENCE_WAIT_MS):
            self._state = _State.TEXT

    def _step(self, byte: int) -> Event | None:
        state, self._state = self._state, _State.TEXT
        if byte == _ESC:
            self._state, self._parameters = _State.ESCAPE, b""
            return None
        if state is _State.TEXT:
            return self._text(byte)
        if state is _State.AFTER_CR:
            return None if byte in (_LF, _NUL) else self._text(byte)
        if state is _State.AFTER_NUL:
            return _SCAN_CODES.get(byte) or self._text(byte)
        if state is _State.STRING:
            self._state = _State.TEXT if byte == _BEL else state
            return None
        if not 0x20 <= byte < 0x7F:
            return self._text(byte)  # No sequence holds such a byte, so it must be a key.
        if state is _State.CSI or state is _State.SS3:
            return self._in_sequence(state, byte)
        if state is _State.LAST_BYTE:
            return None
        if byte in b"[O":
            self._state = _State.CSI if byte == ord("[") else _State.SS3
        elif state is _State.LATE_ESCAPE:
            return self._text(byte)
        elif byte in b"]P_^X":
            self._state = _State.STRING
        elif byte in b"()*+#%":
            self._state = _State.LAST_BYTE
        return None

    def _text(self, byte: int) -> str | None:
        if 0x20 <= byte < 0x7F:
            return chr(byte)
        if byte >= 0x80:
            character = (
                self._partial.decode(bytes([byte])) if self.utf8 else bytes([byte]).decode("cp437")
            )
            return character if character.isprintable() else None
        if byte in (_CR, _NUL):
            self._state = _State.AFTER_CR if byte == _CR else _State.AFTER_NUL
        return _CONTROLS.get(byte)

    def _in_sequence(self, state: _State, byte: int) -> Event | None:
        parameters = self._parameters
        if byte < 0x40:
            self._state = state
            self._parameters = (parameters + bytes([byte]))[: self._longest]
        elif byte in _ARROWS:
            return _ARROWS[byte] if len(parameters) < self._longest else None
        elif state is _State.SS3:
            return "enter" if byte == ord("M") else None
        elif byte in b"O[" and not parameters:
            # IcyTerm and the Linux console send their function keys this way.
            self._state = _State.LAST_BYTE
        elif byte == ord("~") and parameters == b"3":
            return "backspace"  # This is Delete, which BBS terminals send as 0x7F.
        elif byte == ord("c") and parameters.startswith(_SYNCTERM):
            return SyncTermReport()
        elif byte == ord("R"):
            row, _, column = parameters.partition(b";")
            if row.isdigit() and column.isdigit():
                return CursorReport(int(row[:6]), int(column[:6]))
        return None
