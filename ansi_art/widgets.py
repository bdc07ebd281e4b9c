"""The pieces that give every screen the same look."""

import re
from functools import lru_cache

from ansi_art import colours
from ansi_art.canvas import BLANK, WIDTH, Canvas, Region, cells
from ansi_art.colours import BLACK, BLUE, CYAN, GREY, LIGHT_BLUE, LIGHT_CYAN, WHITE, YELLOW

__all__ = [
    "band",
    "big_number",
    "button",
    "centre_sprite",
    "dialog",
    "fitted",
    "key_line",
    "key_regions",
    "keycap",
    "meter",
    "panel",
    "prose",
    "ribbon",
    "unstressed",
]

KEY_ROW = 22
_NAMED_KEYS = ("up", "down", "left", "right", "enter", "backspace", "tab", "esc")

# Each digit is three pixels by five, a row of three bits to an octal figure.
_DIGITS = (0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717)


def prose(text: str, foreground: int = GREY, stress: int = WHITE, background: int = BLACK) -> bytes:
    """Pack our own words, stressing any [bracketed] parts. Callers' names go through `cells`."""
    parts = re.split(r"[\[\]]", text)
    return b"".join(
        cells(part, stress if i % 2 else foreground, background) for i, part in enumerate(parts)
    )


def fitted(
    text: str, width: int, foreground: int, background: int = BLACK, align: str = "<"
) -> bytes:
    """Anybody's text, cut or padded to this many cells. `align` is as in a format: <, ^ or >."""
    packed, space = cells(text, foreground, background)[: 2 * width], cells(" ", GREY, background)
    spare = width - len(packed) // 2
    before = {"<": 0, "^": (spare + 1) // 2, ">": spare}[align]
    return space * before + packed + space * (spare - before)


def unstressed(text: str) -> str:
    return text.replace("[", "").replace("]", "")


def key_called(name: str) -> str:
    """The key that these stressed words name, or "" if they are only stressed."""
    key = " " if name == "Space" else name.lower()
    return key if len(key) == 1 or key in _NAMED_KEYS else ""


@lru_cache(maxsize=512)
def key_regions(
    text: str, y: int, width: int = WIDTH, *, in_key_line: bool = False
) -> tuple[Region, ...]:
    """Where each [key] is in a centred line of prose, with the words that follow it.

    Those end at a wide gap or at punctuation. A digit is a key only in the line of keys, because
    anywhere else it is a figure. A range such as [1]-[3] is no one key. Y confirms what cannot be
    undone, so it takes only an exact click in the line of keys, where no N is beside it.
    """
    in_key_line |= y == KEY_ROW and width == WIDTH
    before, *parts = text.replace("]-[", "-").split("[")
    x, regions = width // 2 - len(unstressed(text)) // 2 + len(before), []
    for part in parts:
        name, _, words = part.partition("]")
        if (key := key_called(name)) and (in_key_line or not key.isdigit()):
            label = words.partition("  ")[0]
            for mark in "" if in_key_line else ",./)":
                label = label.partition(mark)[0]
            meant = "" if key == "y" and not in_key_line else key
            regions.append(Region(x, y, len(name + label), 1, meant, exact=key == "y"))
        x += len(name + words)
    return tuple(regions)


def key_line(canvas: Canvas, keys: str) -> None:
    """Each [key] can be clicked, so callers' words must never be among these.

    Keys that do not fit on one row are broken at their wide gaps, and take the rows above.
    """
    rows = [keys] if len(unstressed(keys)) <= canvas.width else _broken(keys, "  ", canvas.width)
    top, canvas.rows_of_keys = canvas.key_row + 1 - len(rows), len(rows)
    if canvas.regions:
        canvas.regions = tuple(region for region in canvas.regions if region.y < top)
    for y, row in enumerate(rows, top):
        canvas.fill(0, y, canvas.width, 1)
        canvas.centre(y, prose(row, CYAN, YELLOW))
        canvas.regions += key_regions(row, y, canvas.width, in_key_line=True)


def _broken(text: str, gap: str, width: int) -> list[str]:
    first, *rest = text.split(gap)
    rows = [first]
    for part in filter(None, rest):
        if len(unstressed(rows[-1] + gap + part)) <= width:
            rows[-1] += gap + part
        else:
            rows.append(part)
    return rows


def button(canvas: Canvas, y: int, packed: bytes, key: str, middle: int | None = None) -> None:
    """Centre these cells, and let a click on them mean the key."""
    middle = canvas.width // 2 if middle is None else middle
    canvas.centre(y, packed, middle)
    canvas.add_region(middle - len(packed) // 4, y, len(packed) // 2, 1, key)


def keycap(key: str, colour: int = CYAN) -> bytes:
    return cells("▐", colour) + cells(key, colours.WHITE, colour) + cells("▌", colour)


def ribbon(text: str, foreground: int = WHITE, background: int = BLUE, width: int = 0) -> bytes:
    """Words on a band that fades out at both ends."""
    band = cells(f" {text} ".center(width - 6), foreground, background)
    return cells("░▒▓", background) + band + cells("▓▒░", background)


def band(left: str, right: str = "", background: int = BLUE, width: int = WIDTH) -> bytes:
    """A heading across the whole screen, with words at each end."""
    fade = "░▒▓" if width == WIDTH else "▓"
    room = width - 2 * len(fade) - 1 - len(right)
    words = fitted(f" {left}", room - 1, YELLOW, background)
    words += cells(f" {right} ", WHITE, background)
    return cells(fade, background) + words + cells(fade[::-1], background)


def meter(filled: int, total: int, width: int, colour: int) -> bytes:
    lit = min(width, width * filled // total) if total else 0
    return cells("■" * lit, colour) + cells("·" * (width - lit), colours.DARK_GREY)


def panel(
    canvas: Canvas, x: int, y: int, width: int, height: int, title: str = "", edge: int = BLUE
) -> None:
    """An empty box, lit from the top left."""
    lit, inner = edge | colours.BRIGHT, width - 2
    canvas.put(x, y, cells("┌" + "─" * inner, lit) + cells("┐", edge))
    canvas.stamp(x, y + 1, [cells("│", lit) + BLANK * inner + cells("│", edge)] * (height - 2))
    canvas.put(x, y + height - 1, cells("└", lit) + cells("─" * inner + "┘", edge))
    if title:
        canvas.text(x + 2, y, f" {title} ", LIGHT_CYAN if lit == LIGHT_BLUE else WHITE)


def dialog(canvas: Canvas, y: int, lines: list[str], background: int = BLUE) -> None:
    """A solid card over the middle of whatever is drawn. Each [key] on it can be clicked."""
    lines = [row for line in lines for row in _broken(line, " ", canvas.width - 2)]
    width = min(canvas.width, max(len(unstressed(line)) for line in lines) + 6)
    x, rim = canvas.width // 2 - width // 2, background | colours.BRIGHT
    canvas.fill(x, y, width, len(lines) + 2, cells(" ", GREY, background))
    canvas.text(x, y, "▀" * width, rim, background)
    canvas.text(x, y + len(lines) + 1, "▄" * width, rim, background)
    for offset, line in enumerate(lines, 1):
        canvas.centre(y + offset, prose(line, WHITE, YELLOW, background))
        canvas.regions += key_regions(line, y + offset, canvas.width)


def big_number(
    number: int, foregrounds: tuple[int, ...], background: int = BLACK
) -> tuple[bytes, ...]:
    """Digits three rows tall, with a colour for each row."""

    def glyph(digit: str, row: int, column: int) -> str:
        bits = _DIGITS[int(digit)] << 3 >> (12 - 6 * row + 2 - column)
        return " ▄▀█"[(bits >> 2 & 2) | (bits & 1)]

    return tuple(
        cells(
            " ".join("".join(glyph(d, r, c) for c in range(3)) for d in str(number)),
            foreground,
            background,
        )
        for r, foreground in enumerate(foregrounds)
    )


def centre_sprite(
    canvas: Canvas, y: int, sprite: tuple[bytes, ...], middle: int | None = None
) -> None:
    middle = canvas.width // 2 if middle is None else middle
    canvas.stamp(middle - len(sprite[0]) // 4, y, sprite)
