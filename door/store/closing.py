"""Closes the days, and opens and closes the seasons, whose time has come.

Nothing runs at a set time. Whoever next uses the store, even to read it, closes them first, and
the outcome is the same however late that is.
"""

from door.store import bests, calendar, games, seasons
from door.store.database import Database, mark_bulletins_stale
from games.catalogue import GAMES


def is_due(db: Database, now: float) -> bool:
    return _is_a_day_due(db, now) or bool(seasons.due_plans(db, now))


def _is_a_day_due(db: Database, now: float) -> bool:
    days, noted = calendar.read(db), calendar.noted_as_closed(db)
    last_closed = days.last_closed(now)
    # Only a clock that was wrong can have closed today.
    is_behind = noted < last_closed or noted >= days.day_at(now)
    return is_behind or bool(_unfinished_dailies(db, max(noted, last_closed)))


def close_days(db: Database, now: float) -> bool:
    """Return whether any table has changed."""
    changes = seasons.carry_out_plans(db, now), _end_attempts_on_closed_days(db, now)
    return any(changes)


def _end_attempts_on_closed_days(db: Database, now: float) -> bool:
    if not _is_a_day_due(db, now):
        return False
    days, noted = calendar.read(db), calendar.noted_as_closed(db)
    last_closed = max(days.last_closed(now), noted if noted < days.day_at(now) else "")
    if not noted:
        _settle_earlier_releases(db, calendar.days_after(last_closed, 1)[:7], now)
    attempts = _unfinished_dailies(db, last_closed)
    # A call that is in mid-play ends its own game at this moment, with moves that only it has.
    if any(games.is_leased(db, game_id, now) for game_id, _ in attempts):
        return False
    for game_id, day in attempts:
        games.end_as_quit(db, game_id, min(now, days.closes_at(day)))
    calendar.note_as_closed(db, last_closed)
    mark_bulletins_stale(db)
    return True


def _unfinished_dailies(db: Database, last_day: str) -> list[tuple[int, str]]:
    """A game that is not installed cannot be ended, so its attempts wait until it is."""
    rows = db.execute(
        """SELECT id, day, game FROM games WHERE finished IS NULL AND daily AND day <= ?
           AND date(day, '+0 days') IS day -- A damaged row must not keep every day open.""",
        (last_day,),
    )
    return sorted((game_id, day) for game_id, day, game in rows if GAMES.installed(game))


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
