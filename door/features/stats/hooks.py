"""Counts each call as it ends."""

from door.features.stats.queries import record_call
from door.session.call import Call
from door.session.hooks import Hooks


def _count(call: Call) -> None:
    # With --game there is no title, so a connection counts once it has signed in.
    if call.name or not call.info.game:
        jobs = call.jobs.with_options(background=True)
        jobs.write(record_call, call.clock.began, max(1, round(call.clock.elapsed / 1000)))


HOOKS = Hooks(on_leaving=_count)
