"""Counts calls and their time. The store holds one row for each day, and no names."""

from door.board import time_zone
from door.session.call import Call
from door.session.hooks import Hooks
from door.store.database import Database

DAYS_KEPT = 3660


def record_call(db: Database, began: float, seconds: int) -> None:
    """The whole call counts on the day on which it began."""
    day = time_zone.day_of(began).isoformat()
    update = "UPDATE calls_by_day SET calls = calls + 1, seconds = seconds + ? WHERE day = ?"
    if not db.execute(update, (seconds, day)).rowcount:
        db.execute("INSERT INTO calls_by_day VALUES (?, 1, ?)", (day, seconds))
        # Rows are counted rather than dated, so a clock that jumps ahead cannot wipe them out.
        db.execute(
            """DELETE FROM calls_by_day WHERE day <=
               (SELECT day FROM calls_by_day ORDER BY day DESC LIMIT 1 OFFSET ?)""",
            (DAYS_KEPT,),
        )


def _count(call: Call) -> None:
    # With --game there is no title, so a connection counts once it has signed in.
    if call.name or not call.info.game:
        jobs = call.jobs.with_options(background=True)
        jobs.write(record_call, call.clock.began, max(1, round(call.clock.elapsed / 1000)))


HOOKS = Hooks(on_leaving=_count)
