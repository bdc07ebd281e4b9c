"""The leader's run, which goes beside a player's own in a daily."""

from door.session.call import Call
from door.store import dailies
from door.store.database import StoreError
from games.ghost import Ghost
from games.protocol import UnknownRules
from games.record import DamagedRecord, Record
from games.spec import GameSpec


async def daily_ghost(call: Call, spec: GameSpec, day: str) -> Ghost | None:
    """A daily is played without a ghost rather than wait for one."""
    try:
        found = await call.jobs.with_options(timeout=0.25).read(dailies.leader, spec, day)
        if found is None:
            return None
        leader, record = found
        return Ghost(leader.name, leader.score, Record.from_text(record))
    except (StoreError, DamagedRecord, UnknownRules):
        return None
