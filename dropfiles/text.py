"""Turn a file's bytes into trimmed lines, whichever host wrote it or editor saved it."""

import codecs

CTRL_Z = b"\x1a"  # DOS marks the end of a file with it, and rubbish may follow
PADDING = " \t\0\xa0\ufeff"


def split_lines(data: bytes) -> list[str]:
    if wide_encoding := _wide_encoding(data):
        data = data.decode(wide_encoding, errors="ignore").encode()
    data = data.removeprefix(codecs.BOM_UTF8).partition(CTRL_Z)[0].rstrip(b"\0")
    # CR CR LF is one line end that has been through a text-mode write twice.
    lines = data.replace(b"\r\r\n", b"\n").splitlines()
    # Line by line, so that how a name reads never depends on the rest of the file.
    return [_decode(line).strip(PADDING) for line in lines]


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Drop files are mostly ASCII, which in UTF-16 makes every other byte zero.
    head = data[:256]
    zero_excess = head[1::2].count(0) - head[::2].count(0)
    if abs(zero_excess) > len(head) / 4:
        return "utf-16-le" if zero_excess > 0 else "utf-16-be"
    return None


def _decode(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252" if _is_windows_text(line) else "cp437")


def _is_windows_text(line: bytes) -> bool:
    """Windows keeps accented letters where CP437 keeps line art, so see if they make words."""
    text = line.decode("cp1252", errors="replace")
    words = "".join(c if c.isalpha() or not c.isascii() else " " for c in text).split(" ")
    return all(word.isascii() or _is_accented_word(word) for word in words)


def _is_accented_word(word: str) -> bool:
    accents = [c for c in word if not c.isascii()]
    # The three letters left out are CP437's solid block, square and triple bar.
    if not all("À" <= c <= "ÿ" and c.isalpha() and c not in "Ûþð" for c in accents):
        return False
    # Windows' á is CP437's ß, which follows a vowel or stands in for a B.
    if accents == ["á"] and word.partition("á")[0][-1:] in "aeiouAEIOU":
        return False
    plausible_case = word.istitle() or word.islower() or word.isupper()
    return plausible_case and len(accents) <= len(word) * 0.6
