"""Bytes to text, for a file or a name that does not say how it was encoded."""

import math
from collections.abc import Sequence
from contextlib import suppress

DOS = "cp437"
WINDOWS = "cp1252"  # It suits a file that a sysop edits, but would spoil the CP437 of a host's.
_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32")
_CTRL_Z = b"\x1a"  # DOS marks the end of a file with it, and rubbish may follow.


def decode_file(data: bytes, code_page: str = DOS) -> list[str]:
    """A text file's lines, whichever host wrote it or editor saved it."""
    if b"\0" in data.rstrip(b"\0"):
        whole = data.removesuffix(_CTRL_Z) if len(data) % 2 else data
        data = _detect(whole, (*_UNICODE, code_page)).encode()
    data = data.partition(_CTRL_Z)[0].rstrip(b"\0")
    # CR CR LF is one line end that has been through a text-mode write twice.
    lines = data.replace(b"\r\r\n", b"\n").splitlines()
    # Each line is decoded alone, so that how a name reads never depends on the rest of the file.
    return [decode_line(line, code_page) for line in lines]


def decode_line(line: bytes, code_page: str = DOS) -> str:
    with suppress(UnicodeDecodeError):
        return line.decode().removeprefix("\ufeff")
    return _detect(line, [code_page])


def _detect(data: bytes, encodings: Sequence[str]) -> str:
    # The import takes 33 ms, which a door's launch can spare only when it must.
    from charset_normalizer import from_bytes

    # Names and art are untidy text, so no reading is ruled out for that.
    best = from_bytes(data, cp_isolation=list(encodings), threshold=math.inf).best()
    return str(best) if best else data.decode(DOS)
