"""The frame and the pieces of a web page of tables. It has no script, and needs no other file.

Each function returns HTML. A name, or anything else that somebody typed, goes in through `text`.
"""

import html
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ansi_art.svg import to_svg
from door.board.names import printable
from door.ui.web_style import META_POLICY, STYLE_ELEMENTS

# Hosts run codes that begin with these in a displayed file. A browser reads a reference instead.
_HOST_CODES = "@|%"
_MEDALS = {1: ' class="first"', 2: ' class="medal"', 3: ' class="medal"'}
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
{style}
</head>
<body>
<main>
{banner}
<h1>{heading}</h1>
{parts}
</main>
</body>
</html>
"""


class Column(NamedTuple):
    heading: str
    kind: Literal["name", "points", "number", "date"] = "number"  # Chooses its style.


class Row(NamedTuple):
    rank: int
    cells: Sequence[object]  # Each is HTML or a number. There is one for each column.


def web_page(board_name: str, subject: str, art: Sequence[bytes], parts: Iterable[str]) -> bytes:
    page = _PAGE.format(
        policy=META_POLICY,
        title=html.escape(printable(title(board_name, subject))),
        style=STYLE_ELEMENTS,
        banner=_banner(tuple(art)),
        heading=title(board_name and text(board_name), subject),
        parts="\n".join(parts),
    )
    for character in _HOST_CODES:
        page = page.replace(character, f"&#{ord(character)};")
    return page.encode()


@lru_cache(maxsize=4)
def _banner(art: tuple[bytes, ...]) -> str:
    return to_svg(art)


def text(typed: str) -> str:
    """It is set apart, so that a right-to-left script cannot reorder what stands beside it."""
    return f"<bdi>{html.escape(printable(typed))}</bdi>"


def player(name: str, initials: str = "") -> str:
    return (
        f'{text(name)} <span class="initials">{text(initials)}</span>' if initials else text(name)
    )


def day(iso_date: str) -> str:
    """On a narrow screen, the year stands above the month and the day."""
    return f"<span>{html.escape(iso_date[:5])}</span>{html.escape(iso_date[5:])}"


def link(url: str, words: str) -> str:
    return f'<a href="{html.escape(url)}">{html.escape(words)}</a>'


def button(url: str, words: str) -> str:
    return f'<p><a class="button" href="{html.escape(url)}">{html.escape(words)}</a></p>'


def note(words: str) -> str:
    return f"<p>{html.escape(words)}</p>"


def linked_note(url: str, words: str) -> str:
    return f"<p>{link(url, words)}</p>"


def table(caption: str, colour: int, columns: Sequence[Column], rows: Iterable[Row]) -> str:
    """The caption is HTML, on a band of this EGA background. A column of ranks comes first."""
    headings = "".join(
        f'<th scope="col" class="{column.kind}">{html.escape(column.heading)}</th>'
        for column in columns
    )
    cells = "".join(
        '<th scope="row" class="name">{}</th>'
        if kind == "name"
        else f'<td class="{kind}">{{}}</td>'
        for _, kind in columns
    )
    body = "".join(
        f"<tr{_MEDALS.get(row.rank, '')}><td>{row.rank or ''}</td>{cells.format(*row.cells)}</tr>\n"
        for row in rows
    )
    return (
        f'<table>\n<caption class="band{colour}">{caption}</caption>\n'
        f'<thead><tr><th scope="col" class="rank" aria-label="Rank">#</th>{headings}</tr></thead>\n'
        f"<tbody>\n{body}</tbody>\n</table>"
    )


def title(board_name: str, subject: str = "high scores") -> str:
    what = f"Rampdoor {subject}".strip()
    return f"{what} at {board_name}" if board_name else what
