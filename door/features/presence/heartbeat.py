"""Keeps a process's presence up to date. It lists the calls, and acts on what is asked of them.

A process has one heartbeat and one file, however many calls it has.
"""

import asyncio
import os
from collections import Counter
from contextlib import suppress
from itertools import count
from math import inf

from door.board.log import log
from door.features.presence.audience import Audience
from door.features.presence.feed import POLL_SECONDS, Broadcast
from door.features.presence.folder import STALE_SECONDS, Listing, PresenceFolder, encode
from door.session.call import Call
from door.session.endings import BY_SYSOP, Ending
from door.session.runtime import LiveCall, Runtime
from games.protocol import Mode

# Any other mode may be played on a deal that a watcher must not see.
_WATCHABLE = (Mode.ORDINARY, Mode.PRACTICE, Mode.DAILY)
_ENDINGS = {ending.logged: ending for ending in BY_SYSOP}


class _Entry:
    """A call's listing. Making one is slow enough to matter in a crowd, so it is kept."""

    def __init__(self, name: str, driver: LiveCall) -> None:
        self.name, self.driver = name, driver
        self._made_for: object = None
        self.refresh()

    def refresh(self) -> None:
        call = self.driver.call
        live, watching = call.activity.game, call.activity.watching
        stage = live.recorder.game.stage if live else 0
        state = (call.name, call.player, live, stage, watching, call.terminal.options.watchers)
        if state != self._made_for:
            self._made_for, self.listing = state, self._describe(call)
            self.line = encode(self.listing)

    def _describe(self, call: Call) -> Listing:
        info, activity = call.info, call.activity
        doing = "In the menus" if call.name else "Signing in"
        if activity.watching:
            doing = f"Watching {activity.watching}"
        listing = Listing(
            self.name, call.name, call.player, info.node, info.line, call.clock.began, doing
        )
        if not (live := activity.game):
            return listing
        spec, mode = live.recorder.spec, f" {live.mode.lower()}" if live.mode else ""
        is_open = call.terminal.options.watchers and live.mode in _WATCHABLE
        return listing._replace(
            doing=f"Playing {spec.title}{mode}, {spec.stage_name} {live.recorder.game.stage}",
            feed=f"{self.name}-{live.number}" if is_open else "",
            game=spec.name,
            mode=live.mode,
            day=live.day,
        )


class Heartbeat:
    def __init__(self, runtime: Runtime) -> None:
        self._folder = PresenceFolder(runtime.folder.path, runtime.unix_time)
        self._calls = runtime.listed_calls
        self._loop = asyncio.get_running_loop()
        self._process, self._numbers = os.urandom(6).hex(), count(1)
        self._entries: dict[LiveCall, _Entry] = {}
        self._written = b""
        self._broadcasts: dict[str, tuple[LiveCall, Broadcast]] = {}
        self._is_sending = self._has_failed = False
        self._swept_at = -inf
        self.audience = Audience(self._folder, self._process, self._listings)

    def beat(self) -> None:
        """A failure is logged once, and the calls go on without presence."""
        try:
            self._refresh()
            self._answer_requests()
            self._write_list()
            self.audience.renew_requests()
            if self._loop.time() >= self._swept_at + STALE_SECONDS:
                self._swept_at = self._loop.time()
                self._folder.clear_stale_files()
        except Exception as error:
            self._report(error)

    def close(self) -> None:
        self._folder.remove(f"{self._process}.calls")
        for feed in list(self._broadcasts):
            self._stop_broadcast(feed)

    def _report(self, error: Exception) -> None:
        if not self._has_failed:
            self._has_failed = True
            trace = None if isinstance(error, OSError) else error
            log.warning("Callers here cannot be listed or watched: %s", error, exc_info=trace)

    def _refresh(self) -> None:
        self._entries = {
            driver: self._entries.get(driver)
            or _Entry(f"{self._process}-{next(self._numbers)}", driver)
            for driver in self._calls
        }
        for entry in self._entries.values():
            entry.refresh()

    def _listings(self) -> list[Listing]:
        self._refresh()
        return [entry.listing for entry in self._entries.values()]

    def _write_list(self) -> None:
        name = f"{self._process}.calls"
        content = b"".join([e.line for e in self._entries.values() if e.driver in self._calls])
        if not content:
            self._folder.remove(name)
        elif content != self._written or not self._folder.touch(name):
            self._folder.write(name, content)
        self._written = content

    def _answer_requests(self) -> None:
        watchers: Counter[str] = Counter()
        for name in self._folder.names():
            if name.startswith(self._process) and name.count(".") == 2:
                subject, detail, kind = name.split(".")
                if kind == "end":
                    self._folder.remove(name)
                    self._end_call(subject, _ENDINGS.get(detail))
                elif kind == "watch":
                    with suppress(OSError, ValueError):
                        watchers[subject] += int(self._folder.read_if_fresh(name, 6))
        if watchers or self._broadcasts:
            self._serve_watchers(+watchers)

    def _end_call(self, name: str, ending: Ending | None) -> None:
        for entry in list(self._entries.values()):
            if entry.name == name and ending:
                entry.driver.end(ending)

    def _serve_watchers(self, watchers: Counter[str]) -> None:
        for feed, (_, broadcast) in list(self._broadcasts.items()):
            if feed not in watchers or not self._folder.touch(broadcast.file_name):
                self._stop_broadcast(feed)
        for driver, entry in list(self._entries.items()):
            activity, feed = driver.call.activity, entry.listing.feed
            if activity.game and feed in watchers and feed not in self._broadcasts:
                self._broadcasts[feed] = driver, Broadcast(self._folder, feed, activity.game)
            if activity.game and activity.watchers != watchers[feed]:
                activity.watchers = watchers[feed]
                self._loop.call_soon(driver.receive)
        if self._broadcasts and not self._is_sending:
            self._send()

    def _stop_broadcast(self, feed: str) -> None:
        self._folder.remove(self._broadcasts.pop(feed)[1].file_name)

    def _send(self) -> None:
        for feed, (driver, broadcast) in list(self._broadcasts.items()):
            try:
                _send_what_was_shown(driver, broadcast)
            except OSError as error:
                if not isinstance(error, FileNotFoundError):  # The next beat makes it again.
                    self._report(error)
                self._stop_broadcast(feed)
        self._is_sending = bool(self._broadcasts)
        if self._is_sending:
            self._loop.call_later(POLL_SECONDS, self._send)


def _send_what_was_shown(driver: LiveCall, broadcast: Broadcast) -> None:
    """A player sees no move until it is stored, and watching must not be a way round that."""
    session, live = driver.session, broadcast.game
    if broadcast.ended:
        return
    if live.result_is_shown:
        broadcast.send_moves()
        broadcast.end()
    elif driver.call.activity.game is live:
        if session.screen:
            broadcast.send_moves()
    elif session.screen or session.ending:
        broadcast.end()
