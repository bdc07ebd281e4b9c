"""The SAUCE record, in which an editor describes the drawing that it follows."""

from typing import NamedTuple

_SAUCE_BYTES = 128
_COMMENT_BYTES = 64
_OTHER_TYPES = {b"\1\3": "RIP", b"\1\4": "PCBoard", b"\1\5": "Avatar", b"\1\x08": "TundraDraw"}
_BINARY_TYPES = {5: "BIN", 6: "XBin"}


class Sauce(NamedTuple):
    columns: int = 80
    rows: int = 0  # 0 where the editor did not say.
    ice: bool = False  # With iCE colour, blink means a bright background.
    font: str = ""
    other_format: str = ""  # The file's format, if that is known not to be ANSI.


def split_sauce(data: bytes) -> tuple[bytes, Sauce]:
    """The drawing, and what is said about it."""
    sauce, record = Sauce(), data[-_SAUCE_BYTES:]
    if len(record) == _SAUCE_BYTES and record.startswith(b"SAUCE"):
        data = data[:-_SAUCE_BYTES]
        comments = len(b"COMNT") + _COMMENT_BYTES * record[104]
        if data[-comments:].startswith(b"COMNT"):
            data = data[:-comments]
        sauce = Sauce(
            columns=int.from_bytes(record[96:98], "little") or sauce.columns,
            rows=int.from_bytes(record[98:100], "little"),
            ice=bool(record[105] & 1),
            font=record[106:].partition(b"\0")[0].decode("cp437").strip(),
            other_format=_BINARY_TYPES.get(record[94]) or _OTHER_TYPES.get(record[94:96], ""),
        )
    return data.partition(b"\x1a")[0], sauce
