"""Logs calls and refusals, and sums up a flood of them so that it cannot push out the rest."""

import asyncio
from collections import Counter

from door.board.log import CALL_BEGAN, LogEvent, log
from door.session.call import Call
from door.session.call_info import CallInfo
from door.session.endings import Ending
from door.session.limits import HourlyLimits

# From one address, this many lines an hour are logged in full for each sort of visitor.
_NOBODY_LINES, _PLAYER_LINES = 30, 120
_ALL_NOBODY_LINES = 300  # This is for a flood that comes from many addresses.
# The first summary comes soon. While a flood lasts, each waits twice as long as the last.
_FIRST_SUMMARY_SECONDS, _LONGEST_SUMMARY_SECONDS = 5, 3600
_ADDRESSES_NAMED, _ADDRESSES_COUNTED = 3, 1000


class CallLog:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._limits = HourlyLimits()
        self._unlogged: Counter[str] = Counter()
        self._unlogged_events: Counter[str] = Counter()
        self._summary_timer: asyncio.TimerHandle | None = None
        self._summary_seconds = _FIRST_SUMMARY_SECONDS

    def refused(self, address: str, reason: str) -> None:
        if self._has_room(address, "refused", _NOBODY_LINES):
            log.info("refused: address=%s reason=%r", address, reason)
        else:
            self._count_connection(address)

    def event(self, info: CallInfo, event: LogEvent, name: str) -> None:
        """Each sort of event has its own allowance, so a flood of one cannot hide another."""
        visitor, lines = name, _PLAYER_LINES
        if event.is_failure or not name:
            visitor, lines = "", _NOBODY_LINES
        if self._has_room(info.address, visitor, lines, event.label):
            log.info("%s: player=%r %s", event.label, name, _node_and_line(info))
        elif event is not CALL_BEGAN:  # A call is counted once, when it ends.
            self._unlogged_events[event.label] += 1
            self._plan_summary()

    def ended(self, call: Call, ending: Ending) -> None:
        info = call.info
        is_somebody = call.player or call.history.entries
        if self._has_room(info.address, call.name, _PLAYER_LINES if is_somebody else _NOBODY_LINES):
            log.info(
                "call: player=%r %s terminal=%r games=%r seconds=%d ended=%r",
                call.name,
                _node_and_line(info),
                call.terminal.display.summary(),
                ", ".join(call.history.entries[-20:]),
                call.clock.elapsed // 1000,
                ending.logged,
            )
        else:
            self._count_connection(info.address)

    def _has_room(self, address: str, visitor: str, lines: int, sort: str = "") -> bool:
        now = self._loop.time()
        return self._limits.take((sort, address, visitor, lines), lines, now) and (
            lines != _NOBODY_LINES or self._limits.take(sort, _ALL_NOBODY_LINES, now)
        )

    def _count_connection(self, address: str) -> None:
        is_counted = address in self._unlogged or len(self._unlogged) < _ADDRESSES_COUNTED
        self._unlogged[address if is_counted else "other addresses"] += 1
        self._plan_summary()

    def _plan_summary(self) -> None:
        if self._summary_timer is None:
            self._summary_seconds = _FIRST_SUMMARY_SECONDS
            self._summary_timer = self._loop.call_later(self._summary_seconds, self._summary_is_due)

    def _summary_is_due(self) -> None:
        self._summary_timer = None
        if self._unlogged or self._unlogged_events:
            self.summarise()
            self._summary_seconds = min(2 * self._summary_seconds, _LONGEST_SUMMARY_SECONDS)
            self._summary_timer = self._loop.call_later(self._summary_seconds, self._summary_is_due)

    def summarise(self) -> None:
        if self._unlogged:
            busiest = self._unlogged.most_common(_ADDRESSES_NAMED)
            sources = ", ".join(f"{count} from {address}" for address, count in busiest)
            log.info("flood: %d more connections, with %s", self._unlogged.total(), sources)
            self._unlogged.clear()
        for label, count in self._unlogged_events.items():
            log.info("flood: %d more of %r", count, label)
        self._unlogged_events.clear()


def _node_and_line(info: CallInfo) -> str:
    line = f"{info.line}:{info.address}" if info.address else info.line
    return f"node={'-' if info.node is None else info.node} line={line}"
