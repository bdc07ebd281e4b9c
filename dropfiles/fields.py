"""Values from a drop file's lines, numbered from 1 as in every format's description.

Drop files have no labels, so a lost or added line silently changes what the rest mean. Readers
therefore check some lines that they have no use for.
"""

from collections.abc import Collection, Mapping

from dropfiles.caller import LayoutError

MAX_DIGITS = 18  # A number this long always fits a 64-bit integer.
MAX_TIME_DIGITS = 10  # A longer number is a host's way of saying that there is no limit.
LAST_MINUTE = 60  # A caller gets these seconds when the host has rounded their time down to 0.
SLOWEST_MODEM = 300
FASTEST_MODEM = 33_600  # Network hosts invent speeds, from 38,400 up.


class Fields:
    """One file's lines, with the name and environment that hint at which host wrote it."""

    def __init__(self, lines: list[str], file_name: str, environ: Mapping[str, str]) -> None:
        self.lines = list(lines)
        self.file_name = file_name.upper()
        self.environ = environ
        self.launched_by_synchronet = "SBBSNODE" in environ

    @property
    def last_filled(self) -> int:
        return max((line for line, text in enumerate(self.lines, 1) if text), default=0)

    def discard(self, line: int) -> None:
        del self.lines[line - 1]

    def peek(self, line: int) -> str:
        """A line that need not be there."""
        return self.lines[line - 1] if line <= len(self.lines) else ""

    def text(self, line: int, meaning: str) -> str:
        if line > len(self.lines):
            raise LayoutError(line, f"should be {meaning}, but the file ends before it")
        return self.lines[line - 1]

    def word(self, line: int, meaning: str, choices: Collection[str]) -> str:
        word = self.text(line, meaning).upper()
        if word not in choices:
            raise unexpected(line, meaning)
        return word

    def number(self, line: int, meaning: str) -> int:
        number = to_number(self.text(line, meaning))
        if number is None:
            raise unexpected(line, meaning)
        return number

    def number_or_blank(self, line: int, meaning: str) -> int | None:
        return self.number(line, meaning) if self.text(line, meaning) else None

    def screen_size(self, line: int, meaning: str) -> int | None:
        size = self.number_or_blank(line, meaning)
        return size if size and size > 0 else None

    def time_left(self, line: int, meaning: str, seconds_each: int = 1) -> int | None:
        """Seconds, or None for the blank, negative and enormous values that mean no limit."""
        text = self.text(line, meaning)
        if not text:
            return None
        whole, _, fraction = text.partition(".")
        if not is_digits(whole.removeprefix("-") + fraction):
            raise unexpected(line, meaning)
        if whole.startswith("-") or len(whole) > MAX_TIME_DIGITS:
            return None
        # A fraction is dropped, but it must not leave a 0, which can mean no limit.
        return int(whole or 0) * seconds_each or int(bool(fraction.strip("0")))


def unexpected(line: int, meaning: str) -> LayoutError:
    return LayoutError(line, f"should be {meaning}")


def is_digits(text: str) -> bool:
    return text.isascii() and text.isdigit()


def to_number(text: str) -> int | None:
    digits = text.removeprefix("-")
    return int(text) if is_digits(digits) and len(digits) <= MAX_DIGITS else None


def to_port(text: str) -> int | None:
    """The 1 of `COM1` or `COM1:`. Port 0 is the board's own console."""
    port = text.upper().partition(":")[0]
    return to_number(port[3:].strip()) if port.startswith("COM") else None


def to_handle(number: int | None) -> int | None:
    """Hosts write -1 for no socket. Zero is a real descriptor."""
    return None if number is None or number < 0 else number


def modem_speed(speed: int | None, *, local: bool) -> int | None:
    if local or speed is None:
        return None
    return speed if SLOWEST_MODEM <= speed <= FASTEST_MODEM else None


def shown_name(line: int, *candidates: str | None) -> str:
    """The first name that is filled in. A file with none is refused at `line`."""
    for name in candidates:
        if name:
            return name
    raise unexpected(line, "the caller's name")
