"""Anybody's text as a terminal can show it: whole in Unicode, and else in its nearest letters."""

import unicodedata

__all__ = ["safe_text"]

ENCODINGS = ("cp437", "utf-8", "ascii")

# Below 0x20, 0x7F and 0xFF are commands to some terminals and to telnet.
_SAFE = frozenset(bytes([*range(0x20, 0x7F), *range(0x80, 0xFF)]).decode("cp437"))
_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji are misspelt without them.
# What takes the place of a character of each category that a terminal obeys or cannot be sent.
_NOT_TEXT = {"Cc": "", "Cf": "", "Cs": "?", "Zl": " ", "Zp": " "}
# A picture's cell has room for one character, where a transliteration may take several.
_ASCII_CELLS = {
    **dict.fromkeys("█▌▐■", "#"),
    **dict.fromkeys("│║⌠⌡", "|"),
    **dict.fromkeys("░·∙°", "."),
    **dict(zip("▀▄▒▓─═≡«»√≈⌐¬±≥≤÷", '"o:#-==<>v~--+></', strict=True)),
    **dict(zip("æÆß¢£¥₧ƒ¡αΓπΣσµτΦΘΩδφε", "aAscLYPf!aGpSsmtFTOdfe", strict=True)),
}


def whole_text(text: str) -> str:
    """For a terminal that shows Unicode. Only what it would obey is taken out."""
    if not text.isprintable():
        text = "".join(
            c if c in _JOINERS else _NOT_TEXT.get(unicodedata.category(c), c) for c in text
        )
    return unicodedata.normalize("NFC", text)


def safe_text(text: str) -> str:
    """Printable CP437, a cell for each character. It may grow, so measure or cut it afterwards."""
    if _SAFE.issuperset(text):
        return text
    return "".join(safe_pieces(whole_text(text)))


def safe_pieces(text: str) -> list[str]:
    """What stands for each character of a whole text."""
    # CP437 has a few Greek letters, for mathematics. Greek that is half in them cannot be read.
    greek = {c for c in text if "\u0370" <= c <= "\u03ff"}
    kept = _SAFE if greek <= _SAFE else _SAFE - greek
    return [c if c in kept else _nearest_letters(c) for c in text]


def ascii_text(text: str) -> str:
    if text.isascii():
        return whole_text(text)
    return "".join(c if c.isascii() else _nearest_letters(c) for c in whole_text(text))


def _nearest_letters(character: str) -> str:
    from anyascii import anyascii  # It is slow to load, and most calls never need it.

    is_silent = unicodedata.category(character)[0] in "LM" or character in _JOINERS
    return anyascii(character) or ("" if is_silent else "?")


def _ascii_cell(character: str) -> str:
    if character in _ASCII_CELLS:
        return _ASCII_CELLS[character]
    if "\u2500" <= character <= "\u257f":
        return "+"
    base = unicodedata.normalize("NFKD", character)[0]
    return base if base.isascii() else "?"


_TO_ASCII = "".join(map(_ascii_cell, bytes(range(256)).decode("cp437"))).encode("ascii")


def transcode(cp437: bytes, encoding: str) -> bytes:
    """Translate glyphs for a terminal, leaving escape sequences as they are."""
    if encoding == "cp437":
        return cp437
    if encoding == "ascii":
        return cp437.translate(_TO_ASCII)
    return cp437.decode("cp437").encode("utf-8")
