"""Who may use the desk on which line, and closing it when they no longer may.

A door loads only this of the desk, until somebody opens it.
"""

import types
from collections.abc import Coroutine, Generator
from functools import partial
from typing import Any

from door.features.players import grants
from door.lines.addresses import is_loopback
from door.session.call import Call
from door.session.call_info import CallInfo
from door.session.runtime import Runtime
from door.session.screen import Screen
from door.store.database import Database
from door.store.job import Job, JobKind, JobOptions
from door.store.players import PlayerRef


class NotAllowed(Exception):
    """It is no RampdoorError, so nothing that explains those and goes on can catch it."""


def may_open(db: Database, info: CallInfo, player: PlayerRef | None) -> bool:
    return bool(player and _is_safe_line(info) and grants.covers(db, player, info.identity))


def _is_safe_line(info: CallInfo) -> bool:
    if info.identity:
        # A host elsewhere has a sysop of its own, and names its callers in clear.
        return not info.is_hearsay and (not info.address or is_loopback(info.address))
    # A gateway's line may be encrypted while its caller's is not.
    return info.is_local or (info.encrypted and not info.gateway)


class _Visit:
    awaited: object = None
    is_over = False


class OpenDesks:
    """Every read and change checks the right for itself. This closes a desk that is left idle."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self._visits: dict[Call, _Visit] = {}

    @types.coroutine
    def watching(self, call: Call, flow: Coroutine[Any, Any, None]) -> Generator[Any, None, None]:
        """Run the flow, and raise NotAllowed from whichever screen it has got to."""
        visit = self._visits[call] = _Visit()
        try:
            while not visit.is_over:
                visit.awaited = flow.send(None)
                yield visit.awaited
            raise NotAllowed
        except StopIteration:
            return
        finally:
            del self._visits[call]
            flow.close()

    def beat(self) -> None:
        for call in self._visits:
            options = JobOptions(timeout=0, key=(call, "desk"))
            job = Job(JobKind.READ, may_open, (call.info, call.player), options=options)
            self.runtime.submit(job, partial(self._answered, call))

    def _answered(self, call: Call, job: Job[Any], allowed: object, error: object) -> None:
        if allowed is False and (visit := self._visits.get(call)):
            visit.is_over = True
            if isinstance(visit.awaited, Screen):
                visit.awaited.done = True
                call.activity.wake()

    def close(self) -> None:
        pass
