"""What the callers of one process see of everybody else: the list, and the games they watch."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from math import inf

from door.board.log import log
from door.features.presence.feed import POLL_SECONDS, Feed
from door.features.presence.folder import Listing, PresenceFolder

_LIST_SECONDS = 0.5  # One reading of the list serves every caller for this long.
_CATCH_UP_SECONDS = 0.004
# Watchers are redrawn a few at a time, so that a crowd of them never keeps a player waiting.
_REDRAWN_AT_ONCE, _REDRAW_SECONDS = 8, 0.001

Wake = Callable[[], None]


class Audience:
    def __init__(
        self, folder: PresenceFolder, process: str, own_listings: Callable[[], list[Listing]]
    ) -> None:
        self._folder, self._process, self._own_listings = folder, process, own_listings
        self._loop = asyncio.get_running_loop()
        self._callers: list[Listing] = []
        self._listed_at = -inf
        self._feeds: dict[str, Feed] = {}
        self._counts_written: dict[str, int] = {}
        self._is_polling = False
        self._to_redraw: deque[Wake] = deque()
        self._queued: set[Wake] = set()

    def callers(self) -> list[Listing]:
        """Everybody who has signed in. Those with a game to watch come first."""
        if self._loop.time() >= self._listed_at + _LIST_SECONDS:
            self._listed_at, everyone = self._loop.time(), self._own_listings()
            with suppress(OSError):
                everyone += self._folder.listings(except_process=self._process)
            named = (listing for listing in everyone if listing.name)
            self._callers = sorted(named, key=lambda listing: (not listing.feed, listing.began))
        return self._callers

    def join(self, listing: Listing, wake: Wake) -> Feed:
        if (feed := self._feeds.get(listing.feed)) is None:
            path = self._folder.path / f"{listing.feed}.feed"
            feed = self._feeds[listing.feed] = Feed(path, listing, self._now)
        feed.watchers[wake] = None
        if len(feed.watchers) == 1:
            self._ask_for(feed)
        if not self._is_polling:
            self._is_polling = True
            self._loop.call_soon(self._poll)
        return feed

    def leave(self, feed: Feed, wake: Wake) -> None:
        del feed.watchers[wake]
        if not feed.watchers:
            self._drop(feed)

    def renew_requests(self) -> None:
        for feed in list(self._feeds.values()):
            self._ask_for(feed)

    @property
    def _now(self) -> int:
        return int(self._loop.time() * 1000)

    def _request_name(self, feed: Feed) -> str:
        return f"{feed.listing.feed}.{self._process}.watch"

    def _ask_for(self, feed: Feed) -> None:
        name, count = self._request_name(feed), len(feed.watchers)
        if self._counts_written.get(name) != count or not self._folder.touch(name):
            try:
                self._folder.write(name, b"%d" % count)
                self._counts_written[name] = count
            except OSError:
                self._give_up(feed)

    def _give_up(self, feed: Feed) -> None:
        feed.damaged = feed.ended = True
        self._redraw_watchers(feed)
        self._drop(feed)

    def _drop(self, feed: Feed) -> None:
        if self._feeds.get(feed.listing.feed) is feed:
            del self._feeds[feed.listing.feed]
            self._counts_written.pop(self._request_name(feed), None)
            self._folder.remove(self._request_name(feed))

    def _poll(self) -> None:
        for feed in list(self._feeds.values()):
            try:
                self._poll_one(feed)
            except Exception:
                log.exception("Following the game of %r crashed", feed.listing.name)
                self._give_up(feed)
        self._is_polling = bool(self._feeds)
        if self._is_polling:
            is_behind = any(feed.catching_up for feed in self._feeds.values())
            self._loop.call_later(_CATCH_UP_SECONDS if is_behind else POLL_SECONDS, self._poll)

    def _poll_one(self, feed: Feed) -> None:
        def is_listed() -> bool:
            return any(listing.feed == feed.listing.feed for listing in self.callers())

        if feed.poll(self._now, is_listed=is_listed):
            self._redraw_watchers(feed)
        if feed.ended:
            self._drop(feed)

    def _redraw_watchers(self, feed: Feed) -> None:
        if not self._to_redraw:
            self._loop.call_soon(self._redraw_some)
        self._to_redraw.extend(wake for wake in feed.watchers if wake not in self._queued)
        self._queued.update(feed.watchers)

    def _redraw_some(self) -> None:
        wakes = [
            self._to_redraw.popleft() for _ in range(min(_REDRAWN_AT_ONCE, len(self._to_redraw)))
        ]
        self._queued.difference_update(wakes)
        if self._to_redraw:
            self._loop.call_later(_REDRAW_SECONDS, self._redraw_some)
        for wake in wakes:
            wake()
