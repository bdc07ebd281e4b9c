"""How the news is set out, the same on the screen and in the bulletin."""

from datetime import date

from ansi_art.canvas import BLANK, WIDTH, cells
from ansi_art.colours import BLACK, BLUE, BROWN, CYAN, GREEN, GREY, MAGENTA, RED, WHITE, YELLOW
from ansi_art.widgets import band
from door.features.news.events import ANNOUNCEMENT, CHAMPION, DAILY, LEAGUE, RACE, SEASON, Event
from door.store.game_news import FEAT, RECORD, STREAK
from door.ui.blocks import wrapped

NO_NEWS = "All is quiet. Play a game, and make the headlines!"
_LABELS = {
    RECORD: ("RECORD", RED),
    FEAT: ("FEAT", GREEN),
    STREAK: ("STREAK", BROWN),
    DAILY: ("DAILY", CYAN),
    SEASON: ("SEASON", GREEN),
    CHAMPION: ("CHAMP", RED),
    LEAGUE: ("LEAGUE", BLUE),
    RACE: ("RACE", MAGENTA),
    ANNOUNCEMENT: ("SYSOP", GREY),
}
_MARGIN = 13


def day_name(day: date) -> str:
    return f"{day:%A}, {day}"


def _event_rows(event: Event, width: int) -> list[bytes]:
    word, colour = _LABELS[event.kind]
    face = cells(f" {word:<7}", BLACK if colour == GREY else WHITE, colour)
    label = cells("  ▐", colour) + face + cells("▌ ", colour)
    parts = (event.headline, WHITE), (event.detail, YELLOW if event.kind == ANNOUNCEMENT else GREY)
    margin = _MARGIN if width == WIDTH else 1
    rows = [
        BLANK * margin + packed[2 * start : 2 * end]
        for packed in (cells(text, ink) for text, ink in parts)
        for start, end in wrapped(packed, width - margin - 2)
    ]
    if margin < _MARGIN:
        return [label[4:], *rows]
    return [label + rows[0][len(label) :], *rows[1:]]


def news_rows(events: list[Event], width: int = WIDTH) -> list[bytes]:
    """The events under a heading for each day, with a blank row between one and the next."""
    rows: list[bytes] = []
    day = None
    for event in events:
        if rows:
            rows.append(b"")
        if event.day != day:
            day = event.day
            rows.append(band(f"{day:%A}", str(day), width=width))
        rows += _event_rows(event, width)
    return rows
