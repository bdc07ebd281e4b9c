"""Closes the days, and opens and closes the seasons, whose time has come.

Nothing runs at a set time. Whoever next uses the store, even to read it, closes them first, and
the outcome is the same however late that is.
"""

from door.store import bests, calendar, games, seasons
from door.store.database import Database, mark_bulletins_stale


def close_days(db: Database, now: float) -> bool:
    """Return whether any table has changed."""
    changes = seasons.carry_out_plans(db, now), _end_attempts_on_closed_days(db, now)
    return any(changes)


def _end_attempts_on_closed_days(db: Database, now: float) -> bool:
    if not calendar.is_a_day_due(db, now):
        return False
    calendar.keep_closed(db, now)
    days, noted = calendar.read(db), calendar.noted_as_closed(db)
    last_closed = max(days.last_closed(now), noted if noted < days.day_at(now) else "")
    if not noted:
        _settle_earlier_releases(db, calendar.days_after(last_closed, 1)[:7], now)
    attempts = calendar.unfinished_dailies(db, last_closed)
    # A call that is in mid-play ends its own game at this moment, with moves that only it has.
    if any(games.is_leased(db, game_id, now) for game_id, _ in attempts):
        return False
    for game_id, day in attempts:
        games.end_as_quit(db, game_id, min(now, days.closes_at(day)))
    calendar.note_as_closed(db, last_closed)
    mark_bulletins_stale(db)
    return True


def _settle_earlier_releases(db: Database, open_month: str, now: float) -> None:
    """They named a month's champions while its dailies waited, and let games be parked."""
    waiting = db.execute(
        "SELECT id, player, daily, day FROM games WHERE finished IS NULL AND began IS NULL"
    ).fetchall()
    for game_id, _, daily, day in waiting:
        if daily and day < open_month:
            bests.withdraw_daily(db, game_id)
    for player_id in sorted({player_id for _, player_id, daily, _ in waiting if not daily}):
        games.end_all_but_newest(db, player_id, now)
