"""Says when the day turns. That is at midnight, unless the board follows a league's hub."""

from door.session.clock import CallClock
from door.store.calendar import Calendar
from games.words import counted


def _time_left(clock: CallClock) -> str | None:
    """None means that it ends at midnight."""
    end = clock.calendar.end_of(clock.today)
    if not clock.calendar.league_day and end == Calendar().end_of(clock.today):
        return None
    minutes = int(end - clock.unix_time) // 60 + 1
    return counted(minutes, "minute") if minutes < 120 else counted(minutes // 60, "hour")


def when_the_day_turns(clock: CallClock) -> str:
    return f"in {left}" if (left := _time_left(clock)) else "at midnight"


def how_long_the_day_lasts(clock: CallClock) -> str:
    return f"for {left}" if (left := _time_left(clock)) else "until midnight"
