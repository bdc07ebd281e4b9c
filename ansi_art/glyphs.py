"""Text to CP437 glyphs that are safe on every terminal, and glyphs to a caller's encoding."""

import unicodedata

ENCODINGS = ("cp437", "utf-8", "ascii")

# Below 0x20, 0x7F and 0xFF are commands to some terminals and to telnet.
_SAFE = frozenset(bytes([*range(0x20, 0x7F), *range(0x80, 0xFF)]).decode("cp437"))
_INVISIBLE = frozenset({"Cc", "Cf", "Mn", "Me"})
_ASCII_ART = {
    **dict.fromkeys("█▌▐■", "#"),
    **dict.fromkeys("│║", "|"),
    **dict.fromkeys("░·∙°", "."),
    **dict(zip("▀▄▒▓─═≡«»√≈", '"o:#-==<>v~', strict=True)),
}


def safe_text(text: str) -> str:
    """Return `text` as printable CP437 characters, each exactly one cell wide."""
    if _SAFE.issuperset(text):
        return text
    return "".join(map(_stand_in, unicodedata.normalize("NFC", text)))


def _stand_in(character: str) -> str:
    if character in _SAFE:
        return character
    if unicodedata.category(character) in _INVISIBLE:
        return ""
    base = unicodedata.normalize("NFKD", character)[0]
    return base if base in _SAFE else "?"


def _ascii_for(character: str) -> str:
    if character in _ASCII_ART:
        return _ASCII_ART[character]
    if "\u2500" <= character <= "\u257f":
        return "+"
    base = unicodedata.normalize("NFKD", character)[0]
    return base if base.isascii() else "?"


_TO_ASCII = "".join(map(_ascii_for, bytes(range(256)).decode("cp437"))).encode("ascii")


def transcode(cp437: bytes, encoding: str) -> bytes:
    """Translate glyphs for a terminal, leaving escape sequences as they are."""
    if encoding == "cp437":
        return cp437
    if encoding == "ascii":
        return cp437.translate(_TO_ASCII)
    return cp437.decode("cp437").encode("utf-8")
