"""Bytes to text, for a file or a name that does not say how it was encoded.

This is the only place that guesses. Drop files, settings, art and rlogin names all use it.
"""

import codecs
import re
from typing import Literal

CodePage = Literal["cp437", "cp1252"]

_CTRL_Z = b"\x1a"  # DOS marks the end of a file with it, and rubbish may follow.

# These are the bytes of CP437 text that make no sense as Windows-1252.
_NOT_WINDOWS_TEXT = rb"""(?x)
    [\x81\x8d\x8f\x90\x9d]  # Windows has no character for these.
    | [A-Za-z][\x82-\x84\x86-\x89\x8b\x98]  # An opening quote or a rare sign follows a letter.
    | \x82[a-z](?!.*[\x91\x92])  # A single opening quote is never closed.
    | [\x83\x87-\x89][a-z]  # A rare sign begins a word.
    | [A-Za-z][\x8a\x8c\x8e][a-z] | [a-z][\x8a\x8c\x8e]  # A capital is out of place.
    | ^[^\x84\x93]*[A-Za-z][\x93\x94][a-z]  # A quote that closes nothing is inside a word.
    | [A-Za-z][\xa1-\xa5][a-z] | [a-z][\xa1\xa4]  # A sign that stands before a word is inside one.
    | (?:a|ei)\xe1(?:e|(?![a-z]))  # DOS's sharp s follows a vowel.
    | [\xb0-\xb2\xc4\xcd\xdb-\xdf]{3}  # This is line art.
    | (?!\xc4\xc4|\xdc\xdc)[\xb0-\xb2\xc4\xcd\xdb-\xdf]{2}  # So is this, but for two real vowels.
"""


def decode_file(data: bytes, usual: CodePage = "cp437") -> list[str]:
    """A text file's lines, whichever host wrote it or editor saved it."""
    if wide_encoding := _wide_encoding(data):
        data = data.decode(wide_encoding, errors="ignore").encode()
    data = data.removeprefix(codecs.BOM_UTF8).partition(_CTRL_Z)[0].rstrip(b"\0")
    # CR CR LF is one line end that has been through a text-mode write twice.
    lines = data.replace(b"\r\r\n", b"\n").splitlines()
    # Each line is decoded alone, so that how a name reads never depends on the rest of the file.
    return [decode_line(line, usual) for line in lines]


def decode_line(line: bytes, usual: CodePage = "cp437") -> str:
    """A line that is not UTF-8, and gives no sign either way, is in the `usual` code page."""
    if _is_utf8(line):
        return line.decode("utf-8")
    if usual == "cp1252":
        return line.decode("cp437" if re.search(_NOT_WINDOWS_TEXT, line) else usual)
    # Windows keeps its accented letters where DOS keeps its line art, so see which makes words.
    return line.decode("cp1252" if _makes_windows_words(line) else "cp437")


def drawing_encoding(drawing: bytes) -> str:
    """A drawing is CP437 unless it is clearly UTF-8, since a few blocks can pass for both."""
    has_utf8_blocks = re.search(rb"\xe2[\x94-\x96]", drawing)
    is_marked = drawing.startswith(codecs.BOM_UTF8)
    return "utf-8-sig" if (is_marked or has_utf8_blocks) and _is_utf8(drawing) else "cp437"


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return True


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # These files are mostly ASCII, which in UTF-16 makes every other byte zero.
    head = data[:256]
    zero_excess = head[1::2].count(0) - head[::2].count(0)
    if abs(zero_excess) > len(head) / 4:
        return "utf-16-le" if zero_excess > 0 else "utf-16-be"
    return None


def _makes_windows_words(line: bytes) -> bool:
    text = line.decode("cp1252", errors="replace")
    words = "".join(c if c.isalpha() or not c.isascii() else " " for c in text).split(" ")
    return all(word.isascii() or _is_accented_word(word) for word in words)


def _is_accented_word(word: str) -> bool:
    accents = [c for c in word if not c.isascii()]
    # The three letters left out are CP437's solid block, square and triple bar.
    if not all("À" <= c <= "ÿ" and c.isalpha() and c not in "Ûþð" for c in accents):
        return False
    # Windows's á is CP437's ß, which follows a vowel or stands in for a B.
    if accents == ["á"] and word.partition("á")[0][-1:] in "aeiouAEIOU":
        return False
    plausible_case = word.istitle() or word.islower() or word.isupper()
    return plausible_case and len(accents) <= len(word) * 0.6
