"""The bulletin as a web page, which can also spell the names that CP437 cannot."""

import html
from functools import lru_cache

from ansi_art.export import to_html
from ansi_art.glyphs import safe_text
from door.bulletins.sections import Line
from door.names import printable

# A name stands between these columns, counting the space before it.
_NAME_FROM, _NAME_TO = 7, 42
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{title}</title>
<style>
body{{background:#000;color:#aaa}}
pre{{width:79ch;margin:1em auto;font:16px/1.15 monospace}}
.name{{display:inline-block;width:{name_width}ch;overflow:hidden;vertical-align:bottom}}
</style>
<pre>{body}</pre>
</html>
"""


def web_page(title: str, lines: list[Line]) -> str:
    return _PAGE.format(
        title=html.escape(printable(title)),
        name_width=_NAME_TO - _NAME_FROM,
        body="\n".join(map(_line, lines)),
    )


def _line(line: Line) -> str:
    row, stand_in = line.row, safe_text(line.name)
    if stand_in == line.name:
        return _spans(row)
    # A box of fixed width keeps the columns, however wide a browser draws the name.
    leader = _spans(row[2 * (_NAME_FROM + 1 + len(stand_in)) : 2 * _NAME_TO])
    box = f'<span class="name"> <bdi>{html.escape(printable(line.name))}</bdi>{leader}</span>'
    return _spans(row[: 2 * _NAME_FROM]) + box + _spans(row[2 * _NAME_TO :])


@lru_cache(maxsize=512)  # Few rows change from one game to the next.
def _spans(row: bytes) -> str:
    return to_html([row]).removeprefix("<pre>").removesuffix("</pre>")
