"""Read an .ANS file, as ANSI editors write them, into rows of cells."""

import codecs
import re
from typing import NamedTuple

from ansi_art.canvas import BLANK, WIDTH
from ansi_art.glyphs import safe_text
from ansi_art.sauce import Sauce, split_sauce
from ansi_art.sheet import LIKENESSES, MAX_ROWS, Sheet
from dropfiles.encoding import decode_line

MAX_BYTES = 1024 * 1024
_TOKEN = re.compile(
    rb"(?P<glyphs>[^\x1b\r\n\t]{1,4096})"
    rb"|(?P<music>\x1b\[[MN|][ -~]*\x0e)"
    rb"|\x1b\[(?P<parameters>[0-?]*)(?P<command>[ -/]*[@-~])"
    rb"|(?P<string>\x1b[]P_^X][^\x1b\a]*(?:\a|\x1b\\))"
    rb"|(?P<control>\x1b[()][ -~]|\x1b[78]|.)",
    re.DOTALL,
)
# A UTF-8 file spells out the pictures that DOS shows for the control codes 1 to 31, and for 127.
_DOS_PICTURES = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂"
_LIKENESSES = str.maketrans(_DOS_PICTURES, "oo*****■o■oo***><|!||■|^v><L-^v^")
_CP437_FONT = re.compile(r"|IBM \w+( 437)?")


class ArtError(Exception):
    """The file is not usable art."""


class Drawing(NamedTuple):
    rows: list[bytes]  # Each is as wide as a canvas.
    losses: list[str]  # How it differs from what its editor showed.


def read_ans(data: bytes) -> list[bytes]:
    """Return the picture's rows, each as wide as a canvas."""
    return read_drawing(data, MAX_ROWS).rows


def read_drawing(data: bytes, height: int) -> Drawing:
    """Return at most `height` rows from the top of the picture."""
    if len(data) > MAX_BYTES:
        raise ArtError(f"it is larger than {MAX_BYTES // 1024} KiB")
    body, sauce = split_sauce(data)
    if sauce.other_format:
        raise ArtError(f"its SAUCE record says that it is {sauce.other_format}: save it as ANSI")
    if sauce.columns > 255:
        raise ArtError(f"its SAUCE record says that it is {sauce.columns} columns wide")
    body, losses = _as_cp437(body)
    # A SAUCE height shows that an editor wrote the file. Other programs mostly end every row with
    # a line end, even a full one, and so do a few editors, whose height then gives them away.
    sheet = _draw(body, sauce, wraps_at_once=bool(sauce.rows))
    if sheet.full_row_had_line_end and 0 < sauce.rows < sheet.height:
        compact = _draw(body, sauce, wraps_at_once=False)
        sheet = compact if compact.height <= sauce.rows else sheet
    if not sheet.rows:
        raise ArtError(f"it draws nothing in its first {MAX_ROWS} rows")
    shown = sheet.rows[:height]
    if sheet.height > MAX_ROWS or any(set(row) != {BLANK} for row in sheet.rows[height:]):
        losses.append(f"only its top {height} rows are shown")
    if any(cell != BLANK for row in shown for cell in row[WIDTH:]):
        losses.append(f"only its first {WIDTH} columns are shown")
    if not _CP437_FONT.fullmatch(sauce.font):
        losses.append(f"its font, {sauce.font!r}, became CP437")
    losses += [loss for loss, row in sheet.losses.items() if row < height and loss not in losses]
    return Drawing([b"".join(row[:WIDTH]) for row in shown], losses)


def _draw(body: bytes, sauce: Sauce, *, wraps_at_once: bool) -> Sheet:
    sheet = Sheet(sauce, wraps_at_once=wraps_at_once)
    for token in _TOKEN.finditer(body):
        match token.lastgroup:
            case "glyphs":
                sheet.write(token[0])
            case "command":
                sheet.obey(token["command"], token["parameters"])
            case "control":
                sheet.control(token[0])
            case "music":
                sheet.lose("its music was left out")
            case "string":
                sheet.lose("its own fonts, palettes, images or links were left out")
        # A door reads its art at every call, so a long picture is read only as far as it must be.
        if sheet.height > MAX_ROWS and not (sauce.rows and sheet.full_row_had_line_end):
            break
    return sheet


def _as_cp437(body: bytes) -> tuple[bytes, list[str]]:
    """The drawing in CP437, and what that has lost."""
    if body.count(0) > len(body) // 4 or b"\0\0\0" in body[:16]:
        raise ArtError("it is not ANSI text")
    # Art is CP437, and a few of its blocks can pass for UTF-8. In real UTF-8 each begins with E2.
    if b"\xe2" not in body and not body.startswith(codecs.BOM_UTF8):
        return body, []
    text = decode_line(body).replace("\xa0", " ")
    safe = re.sub("[^\0-\x7f]", lambda found: safe_text(found[0].translate(_LIKENESSES))[:1], text)
    return safe.encode("cp437"), [] if safe == text else [LIKENESSES]
