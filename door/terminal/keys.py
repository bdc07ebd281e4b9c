"""Bytes in, keys and terminal reports out, however the bytes were split on the way.

The door sets no keyboard mode and cannot reset one, so it reads keys in whichever mode it finds.
"""

import codecs
from enum import Enum, auto
from typing import NamedTuple

from door.terminal import key_reports, mouse

ESCAPE_WAIT_MS = 150  # After this much silence, an ESC byte is taken for the Esc key.
SEQUENCE_WAIT_MS = 1000  # After this much silence, an unfinished sequence is forgotten.

_ESC, _CR, _LF, _NUL, _BEL = 0x1B, 0x0D, 0x0A, 0x00, 0x07
_CSI, _ST = 0x9B, 0x9C  # Each 8-bit control stands for ESC and the byte that is 0x40 less.
_EIGHT_BIT_OPENERS = b"\x8f\x90\x9b\x9d\x9e\x9f"
_ARROWS = dict(zip(b"ABCD", ("up", "down", "right", "left"), strict=True))
_RXVT_ARROWS = dict(zip(b"abcd", _ARROWS.values(), strict=True))  # With Shift or Ctrl.
_KEYPAD = dict(zip(b"jklmnopqrstuvwxyX M", [*"*+,-./0123456789= ", "enter"], strict=True))
_SS3_KEYS = _ARROWS | _RXVT_ARROWS | _KEYPAD
_SCAN_CODES = dict(zip(b"HPMKS", ("up", "down", "right", "left", "backspace"), strict=True))
_LOWEST_SCAN_CODE = 0x0F
_CONTROLS = {
    _CR: "enter",
    _LF: "enter",
    0x08: "backspace",
    0x7F: "backspace",
    0x0C: "repaint",
    0x09: "tab",
}
# Nearly every read is exactly one of these.
_WHOLE_KEYS = {bytes([code]): chr(code) for code in range(0x20, 0x7F)} | {
    b"\x1b[%c" % code: arrow for code, arrow in _ARROWS.items()
}
_SYNCTERM = b"=67;84;101;114;109"  # The codes of the letters "CTerm".
_KEYBOARD_CP437 = "ßµ°²"  # From 0xC0 up, the rest of CP437 is line art and mathematics.


class CursorReport(NamedTuple):
    row: int
    column: int


class SyncTermReport:
    """The terminal has said that it is SyncTERM."""


class PageReport(Enum):
    """What our own page says besides keys. Each value is a whole control sequence, less its CSI."""

    HIDDEN = b"?9p"  # It is no longer in front of the player.
    ANYONE_THERE = b"5n"


_PAGE_REPORTS = {report.value: report for report in PageReport}

# A key is its character, or a name such as "left".
Event = str | CursorReport | SyncTermReport | PageReport | mouse.MouseReport


class _State(Enum):
    TEXT = auto()
    CHARACTER = auto()  # Part of a UTF-8 character, or a whole one in a code page.
    AFTER_CR = auto()
    LONG_AFTER_CR = auto()  # An LF still belongs to the CR, but a NUL begins a scan code.
    AFTER_NUL = auto()
    ESCAPE = auto()
    LATE_ESCAPE = auto()  # It has been reported as Esc, but it may yet begin a delayed arrow.
    CSI_OR_CENT = auto()  # The 8-bit CSI is also CP437's cent sign.
    CSI = auto()
    AFTER_CSI_O = auto()  # The window has lost the focus, or IcyTerm is sending a function key.
    SS3 = auto()
    STRING_START = auto()  # If nothing follows, it was Alt and a key, or a VT52's F1.
    STRING = auto()
    MOUSE = auto()
    LAST_BYTE = auto()


# In these states a short silence decides what was meant, and may give a key.
_UNDECIDED = (_State.ESCAPE, _State.CHARACTER, _State.CSI_OR_CENT)
_ENDED_BY_A_PAUSE = (_State.AFTER_NUL, _State.AFTER_CSI_O, _State.STRING_START)


class KeyDecoder:
    def __init__(self, longest_sequence: int = 128) -> None:
        # The terminal's own answer, if any. It only settles bytes that could be either.
        self.encoding = ""
        # `feed` should be called at this time, even with no bytes.
        self.deadline: int | None = None
        self._longest = longest_sequence
        self._state = _State.TEXT
        self._pending = b""  # A sequence's parameters, or a character's first bytes.
        self._mouse_values = 0
        self._sends_eight_bit = False
        self._physical_keys: key_reports.PhysicalKeys | None = None
        self._events: list[Event] = []
        self._last_byte_at = 0
        self._last_key_at: int | None = None

    def feed(self, data: bytes, now: int) -> list[Event]:
        if self._state is _State.TEXT and not self.deadline and (key := _WHOLE_KEYS.get(data)):
            self._last_key_at = now
            return [key]
        events = self._events = []
        if self._physical_keys:
            events += self._physical_keys.take_keys(now, self._last_key_at)
        if self._state is not _State.TEXT:
            self._expire(now - self._last_byte_at)
        if data:
            self._last_byte_at = now
        for byte in data:
            self._step(byte)
        self.deadline = self._last_byte_at + self._patience if self._state in _UNDECIDED else None
        if self._physical_keys and (due := self._physical_keys.deadline):
            self.deadline = min(due, self.deadline or due)
        return events

    @property
    def _patience(self) -> int:
        more_is_certain = self._state is _State.CHARACTER and self.encoding == "utf-8"
        return SEQUENCE_WAIT_MS if more_is_certain else ESCAPE_WAIT_MS

    def _emit(self, event: Event | None) -> None:
        if event is not None:
            self._events.append(event)
            if isinstance(event, str):
                self._last_key_at = self._last_byte_at

    def _expire(self, silence: int) -> None:
        state = self._state
        if silence < self._patience:
            return
        if state is _State.ESCAPE:
            self._emit("esc")
            self._state = _State.LATE_ESCAPE
        elif state is _State.AFTER_CR:
            self._state = _State.LONG_AFTER_CR
        elif state in _UNDECIDED:
            self._code_page_text(self._pending)
            self._state = _State.TEXT
        if silence >= SEQUENCE_WAIT_MS or state in _ENDED_BY_A_PAUSE:
            self._state = _State.TEXT

    def _step(self, byte: int) -> None:
        state, self._state = self._state, _State.TEXT
        if state is _State.TEXT or not self._continues(state, byte):
            self._begin(byte)

    def _continues(self, state: _State, byte: int) -> bool:
        """Take the byte as part of what came before, or return False if it cannot be."""
        match state:
            case _State.CHARACTER:
                return self._in_character(byte)
            case _State.AFTER_CR:
                return byte in (_LF, _NUL)
            case _State.LONG_AFTER_CR:
                return byte == _LF
            case _State.AFTER_NUL:  # Doorway mode sends NUL and a scan code for any special key.
                self._emit(_SCAN_CODES.get(byte))
                return byte >= _LOWEST_SCAN_CODE and byte != _ESC
            case _State.AFTER_CSI_O:
                return byte in b"PQRS"
            case _State.CSI_OR_CENT:
                return self._after_csi_or_cent(byte)
            case _State.MOUSE:
                return (byte >= 0x20 or byte == _NUL) and self._in_mouse_report(byte)
            case _State.STRING | _State.STRING_START:
                # In UTF-8 the 8-bit terminator has a byte before it, which is swallowed as text.
                ends = byte == _BEL or (byte == _ST and self._sends_eight_bit)
                if byte >= 0x20 and not ends:
                    self._state = _State.STRING
                return ends or byte >= 0x20
        if not 0x20 <= byte < 0x7F:
            return False  # No other sequence holds such a byte, so it must be a key.
        if state is _State.LATE_ESCAPE and byte not in b"[O":
            return False
        if state is _State.CSI or state is _State.SS3:
            self._in_sequence(state, byte)
        elif state is not _State.LAST_BYTE:
            self._after_escape(byte)
        return True

    def _begin(self, byte: int) -> None:
        self._pending = b""
        if 0x20 <= byte < 0x7F:
            self._emit(chr(byte))
        elif byte == _ESC:
            self._state = _State.ESCAPE
        elif byte < 0x80:
            if byte in (_CR, _NUL):
                self._state = _State.AFTER_CR if byte == _CR else _State.AFTER_NUL
            self._emit(_CONTROLS.get(byte))
        elif byte in _EIGHT_BIT_OPENERS and self._sends_eight_bit:
            self._after_escape(byte - 0x40)
        elif byte == _CSI and self.encoding != "cp437":
            self._state, self._pending = _State.CSI_OR_CENT, bytes([byte])
        elif 0xC2 <= byte <= 0xF4:
            self._state, self._pending = _State.CHARACTER, bytes([byte])
        else:
            self._code_page_text(bytes([byte]))

    def _in_character(self, byte: int) -> bool:
        """Whatever is valid UTF-8 is read as UTF-8, since a code page's letters hardly ever are."""
        pending, self._pending = self._pending + bytes([byte]), b""
        try:
            character = codecs.getincrementaldecoder("utf-8")().decode(pending)
        except UnicodeDecodeError:
            self._code_page_text(pending[:-1])
            return False
        if not character:
            self._state, self._pending = _State.CHARACTER, pending
        elif character.isprintable():
            self._emit(character)
        elif character in _EIGHT_BIT_OPENERS.decode("latin-1"):
            self._sends_eight_bit = True
            self._after_escape(ord(character) - 0x40)
        return True

    def _code_page_text(self, data: bytes) -> None:
        for byte, character in zip(data, data.decode("cp437"), strict=True):
            # Latin-1 keeps its accented letters where CP437 has nothing that people type.
            is_latin_1 = byte >= 0xC0 and chr(byte).isalpha() and character not in _KEYBOARD_CP437
            if is_latin_1 and self.encoding != "cp437":
                self._emit(chr(byte))
            elif character.isprintable():
                self._emit(character)

    def _after_csi_or_cent(self, byte: int) -> bool:
        if byte not in b"0123456789<=>?ABCDIMO":
            self._code_page_text(self._pending)
            return False
        self._sends_eight_bit, self._pending = True, b""
        self._in_sequence(_State.CSI, byte)
        return True

    def _after_escape(self, byte: int) -> None:
        if byte == ord("["):
            self._state = _State.CSI
        elif byte in b"O?":  # A VT52's keypad sends ESC ? where a VT100's sends ESC O.
            self._state = _State.SS3
        elif byte in b"]P_^X":
            self._state = _State.STRING_START
        elif byte in b"()*+#%/":
            self._state = _State.LAST_BYTE
        else:
            self._emit(_ARROWS.get(byte))  # A VT52's arrows are ESC and a letter.

    def _in_mouse_report(self, byte: int) -> bool:
        self._pending += bytes([byte])
        values, wanted = mouse.split_values(self._pending), self._mouse_values
        if len(values) < wanted or (len(values) == wanted and 0xC2 <= byte <= 0xDF):
            self._state = _State.MOUSE
        else:
            self._emit(mouse.from_values(values[:wanted]))
        return len(values) <= wanted

    def _in_sequence(self, state: _State, byte: int) -> None:
        parameters = self._pending
        if state is _State.SS3 and (byte >= 0x40 or byte == 0x20):
            self._emit(_SS3_KEYS.get(byte))
        elif byte == ord("$") and parameters.isdigit():
            return  # rxvt ends a shifted key this way, though no other sequence may end so.
        elif byte < 0x40:
            self._state = state
            self._pending = (parameters + bytes([byte]))[: self._longest]
        elif not parameters:
            self._end_bare_csi(byte)
        elif len(parameters) < self._longest:
            self._emit(self._read_csi(parameters, byte))

    def _end_bare_csi(self, final: int) -> None:
        if final in mouse.TRAILING_VALUES:
            self._state, self._mouse_values = _State.MOUSE, mouse.TRAILING_VALUES[final]
        elif final == ord("O"):
            self._state = _State.AFTER_CSI_O
        elif final == ord("["):
            self._state = _State.LAST_BYTE  # The Linux console sends its function keys this way.
        else:
            self._emit(_ARROWS.get(final) or _RXVT_ARROWS.get(final))

    def _read_csi(self, parameters: bytes, final: int) -> Event | None:
        first, _, rest = parameters.partition(b";")
        if final in _ARROWS or (final == ord("~") and first == b"3"):
            # The second is Delete, which BBS terminals send as 0x7F. kitty marks a release with 3.
            return None if rest.endswith(b":3") else _ARROWS.get(final, "backspace")
        if final == ord("R") and first.isdigit() and rest.isdigit():
            return CursorReport(int(first[:6]), int(rest[:6]))
        if final == ord("c") and parameters.startswith(_SYNCTERM):
            return SyncTermReport()
        if final in b"np":
            return _PAGE_REPORTS.get(parameters + bytes([final]))
        if final in b"Mm":
            return mouse.from_parameters(parameters, final)
        return self._read_key_report(parameters, final) if final in b"~u_Kk" else None

    def _read_key_report(self, parameters: bytes, final: int) -> str | None:
        if final == ord("~") and parameters.startswith(b"27;"):
            return key_reports.xterm_key(parameters)
        if final == ord("u") and parameters[:1].isdigit():
            return key_reports.kitty_key(parameters)
        if final == ord("_"):
            return key_reports.windows_key(parameters)
        if final in b"Kk" and parameters.startswith(b"="):
            self._physical_keys = self._physical_keys or key_reports.PhysicalKeys()
            self._physical_keys.receive(parameters[1:], self._last_byte_at, down=final == ord("K"))
        return None
