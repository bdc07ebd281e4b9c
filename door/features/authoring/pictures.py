"""Finds what a game's pictures and lessons lose at the edges of a layout."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from unittest.mock import patch

from ansi_art.canvas import BLANK_ROW, WIDTH, Canvas, Size
from ansi_art.widgets import unstressed
from games.plug_ins import Unfit
from games.protocol import DrawOptions, Lesson

_LESSON_LINES, _LESSON_WIDTH = 13, 44


@contextmanager
def _nothing_clipped(picture: str) -> Iterator[None]:
    """A canvas clips in silence, so it is watched as it is drawn on."""
    put = Canvas.put

    def watched(canvas: Canvas, x: int, y: int, packed: bytes) -> None:
        glyphs = packed[::2]
        lost = glyphs[: max(0, -x)] + glyphs[max(0, canvas.width - x) :]
        # Scenery of blocks and lines may run off the edge, but no ASCII may.
        if re.search(b"[!-~]", lost if 0 <= y < len(canvas.rows) else glyphs):
            drawn = glyphs.decode("cp437").strip()
            raise Unfit(f"{picture} overflows: {drawn!r} does not fit at column {x}, row {y}")
        put(canvas, x, y, packed)

    with patch.object(Canvas, "put", watched):
        yield


def check_picture(draw: Callable[[], Canvas], size: Size) -> None:
    picture = f"its {'narrow' if size.is_narrow else 'wide'} picture"
    with _nothing_clipped(picture):
        canvas = draw()
    if not isinstance(canvas, Canvas):
        raise Unfit(f"{picture} must be a Canvas, not {canvas!r:.40}")
    if (canvas.width, len(canvas.rows)) != size:
        raise Unfit(
            f"{picture} is {canvas.width}x{len(canvas.rows)}, but the layout is "
            f"{size.width}x{size.height}: begin with Canvas.blank(self.draw_options.size)"
        )
    if any(len(row) != 2 * WIDTH or row[2 * size.width :: 2].strip() for row in canvas.rows):
        raise Unfit(f"{picture} overflows: one of its rows is too long or too short")
    if canvas.rows[-1][::2] != BLANK_ROW[::2]:
        raise Unfit(f"{picture} overflows into the last row, which the status line covers")


def check_lesson(lesson: Lesson, draw_options: DrawOptions) -> None:
    which = f"its lesson {lesson.heading!r}"
    for lines in (lesson.lines, lesson.touch_lines):
        if len(lines) > _LESSON_LINES:
            raise Unfit(f"{which} overflows: a page holds {_LESSON_LINES} lines")
        for line in lines:
            if len(unstressed(line)) > _LESSON_WIDTH:
                raise Unfit(f"{which} overflows: {line!r} is over {_LESSON_WIDTH} characters")
    if lesson.illustrate:
        with _nothing_clipped(which):
            lesson.illustrate(Canvas(), draw_options)
