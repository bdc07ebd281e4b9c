"""How the news is set out, the same on the screen and in the bulletin."""

from collections.abc import Iterator
from datetime import date
from textwrap import wrap

from ansi_art.canvas import WIDTH, cells
from ansi_art.colours import BLACK, BLUE, BROWN, CYAN, GREEN, GREY, MAGENTA, RED, WHITE, YELLOW
from ansi_art.widgets import band
from door.features.news.events import ANNOUNCEMENT, DAILY, LEAGUE, RACE, Event
from door.store.game_news import FEAT, RECORD, STREAK

NO_NEWS = "All is quiet. Play a game, and make the headlines!"
_LABELS = {
    RECORD: ("RECORD", RED),
    FEAT: ("FEAT", GREEN),
    STREAK: ("STREAK", BROWN),
    DAILY: ("DAILY", CYAN),
    LEAGUE: ("LEAGUE", BLUE),
    RACE: ("RACE", MAGENTA),
    ANNOUNCEMENT: ("SYSOP", GREY),
}
_MARGIN = 13
_TEXT_WIDTH = WIDTH - _MARGIN - 2


def day_name(day: date) -> str:
    return f"{day:%A}, {day}"


def _wrapped(packed: bytes) -> Iterator[bytes]:
    glyphs, end = packed[::2].decode("cp437"), 0
    for line in wrap(glyphs, _TEXT_WIDTH):
        start = glyphs.index(line, end)
        end = start + len(line)
        yield packed[2 * start : 2 * end]


def _event_rows(event: Event) -> list[bytes]:
    word, colour = _LABELS[event.kind]
    face = cells(f" {word:<7}", BLACK if colour == GREY else WHITE, colour)
    label = cells("  ▐", colour) + face + cells("▌ ", colour)
    parts = (event.headline, WHITE), (event.detail, YELLOW if event.kind == ANNOUNCEMENT else GREY)
    first, *rest = [row for text, ink in parts for row in _wrapped(cells(text, ink))]
    return [label + first, *(cells(" " * _MARGIN) + row for row in rest)]


def news_rows(events: list[Event]) -> list[bytes]:
    """The events under a heading for each day, with a blank row between one and the next."""
    rows: list[bytes] = []
    day = None
    for event in events:
        if rows:
            rows.append(b"")
        if event.day != day:
            day = event.day
            rows.append(band(f"{day:%A}", str(day)))
        rows += _event_rows(event)
    return rows
