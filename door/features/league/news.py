"""Which of the league's news this board tells among its own."""

from ansi_art.glyphs import safe_text
from door.features.league import membership
from door.features.league.packets import News
from door.store.database import Database


def league_news(db: Database, first_day: str, today: str) -> list[News]:
    """The hub may repeat an item, or send one with no words or from a day that has not come."""
    report = membership.read_report(db)
    found = {
        each.id: each
        for each in (report.news if report else ())
        if first_day <= each.day <= today and safe_text(each.headline).strip()
    }
    return list(found.values())
