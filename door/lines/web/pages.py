"""Pages that anybody may ask for, so that each is made seldom and shared."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from math import inf
from typing import Generic, TypeVar

from aiohttp import web

from door.board.log import log
from door.store.database import StoreError
from door.ui.web_style import HEADER_POLICY

T = TypeVar("T")

CACHE_SECONDS = 5

# What was slow to make is kept this many times as long as it took, so that no flood of requests
# can keep a large board's server busy.
_REST_FACTOR = 10

CACHE_HEADERS = {"Cache-Control": f"max-age={CACHE_SECONDS}"}


def page_response(page: bytes | None) -> web.Response:
    if page is None:
        return unavailable()
    headers = CACHE_HEADERS | {"Content-Security-Policy": HEADER_POLICY}
    return web.Response(body=page, content_type="text/html", charset="utf-8", headers=headers)


def unavailable() -> web.Response:
    # The cause is only logged, because it names the sysop's files.
    words = "The scores cannot be read from the store just now. Please try again soon.\n"
    return web.Response(status=503, text=words, headers={"Retry-After": str(CACHE_SECONDS)})


class Cached(Generic[T]):
    """Something that is made once for everybody who asks within a few seconds."""

    def __init__(self, make: Callable[[], Awaitable[T]]) -> None:
        self._make, self._loop = make, asyncio.get_running_loop()
        self._task: asyncio.Task[T | None] | None = None
        self._stale_at = -inf
        self._last_error = ""

    async def get(self) -> T | None:
        """None means that it could not be made. A failure is kept for a few seconds too."""
        if self._loop.time() >= self._stale_at:
            self._stale_at = inf
            self._task = self._loop.create_task(self._try_to_make())
        if (task := self._task) is None:
            return None
        # Unlike awaiting the task, this leaves it running for the others if one request is dropped.
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self._task, self._stale_at = None, inf

    async def _try_to_make(self) -> T | None:
        began = self._loop.time()
        try:
            made = await self._make()
        except Exception as error:
            if str(error) != self._last_error:
                is_a_crash = not isinstance(error, StoreError | OSError | sqlite3.Error)
                log.error("The scores cannot be served: %s", error, exc_info=is_a_crash)
            self._last_error, self._stale_at = str(error), self._loop.time() + CACHE_SECONDS
            return None
        now = self._loop.time()
        self._last_error = ""
        self._stale_at = now + max(CACHE_SECONDS, _REST_FACTOR * (now - began))
        return made
