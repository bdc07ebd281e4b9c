"""Logs calls and refusals, and sums up a flood of them so that it cannot push out the rest."""

import asyncio
from collections import Counter

from door.log import log
from door.session.call import Call
from door.session.endings import Ending
from door.session.hourly_limits import HourlyLimits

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
        self._summary_timer: asyncio.TimerHandle | None = None
        self._summary_seconds = _FIRST_SUMMARY_SECONDS

    def refused(self, address: str, reason: str) -> None:
        if self._has_room(address, "refused", _NOBODY_LINES):
            log.info("refused: address=%s reason=%r", address, reason)

    def ended(self, call: Call, ending: Ending) -> None:
        info = call.info
        is_somebody = call.player or call.history.entries
        if self._has_room(info.address, call.name, _PLAYER_LINES if is_somebody else _NOBODY_LINES):
            log.info(
                "call: player=%r node=%s line=%s terminal=%r games=%r seconds=%d ended=%r",
                call.name,
                "-" if info.node is None else info.node,
                f"{info.line}:{info.address}" if info.address else info.line,
                call.terminal.display.summary(),
                ", ".join(call.history.entries[-20:]),
                call.clock.elapsed // 1000,
                ending.logged,
            )

    def _has_room(self, address: str, visitor: str, lines: int) -> bool:
        now = self._loop.time()
        if self._limits.take((address, visitor, lines), lines, now) and (
            lines != _NOBODY_LINES or self._limits.take("all", _ALL_NOBODY_LINES, now)
        ):
            return True
        is_counted = address in self._unlogged or len(self._unlogged) < _ADDRESSES_COUNTED
        self._unlogged[address if is_counted else "other addresses"] += 1
        if self._summary_timer is None:
            self._summary_seconds = _FIRST_SUMMARY_SECONDS
            self._summary_timer = self._loop.call_later(self._summary_seconds, self._summary_is_due)
        return False

    def _summary_is_due(self) -> None:
        self._summary_timer = None
        if self._unlogged:
            self.summarise()
            self._summary_seconds = min(2 * self._summary_seconds, _LONGEST_SUMMARY_SECONDS)
            self._summary_timer = self._loop.call_later(self._summary_seconds, self._summary_is_due)

    def summarise(self) -> None:
        if self._unlogged:
            busiest = self._unlogged.most_common(_ADDRESSES_NAMED)
            sources = ", ".join(f"{count} from {address}" for address, count in busiest)
            log.info("flood: %d more connections, with %s", self._unlogged.total(), sources)
            self._unlogged.clear()
