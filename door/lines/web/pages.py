"""Pages as answers: those that are made seldom and shared, and those that refuse."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from math import inf
from typing import Generic, TypeVar

from aiohttp import web

from door.board.log import log
from door.store.data_folder import DataFolder
from door.store.database import StoreError
from door.ui.web_page import button, linked_note, note, web_page
from door.ui.web_style import HEADER_POLICY

T = TypeVar("T")

CACHE_SECONDS = 5

# What was slow to make is kept this many times as long as it took, so that no flood of requests
# can keep a large board's server busy.
_REST_FACTOR = 10

CACHE_HEADERS = {"Cache-Control": f"max-age={CACHE_SECONDS}"}


class Refused(Exception):
    """Its text is for whoever made the request, and is logged."""

    def __init__(self, status: HTTPStatus, words: str) -> None:
        super().__init__(words)
        self.status = status


def refusal_page(refusal: web.Response, request: web.Request, folder: DataFolder) -> web.Response:
    """A refusal's words on a page of ours, with a way on."""
    words = (refusal.text or "").strip()
    if words == web.HTTPNotFound().text:
        words = "There is no such page here."
    # Links are relative, since a proxy may put the pages under any path.
    root = "../" * request.rel_url.raw_path.lstrip("/").count("/") or "./"
    may_pass = refusal.status == HTTPStatus.TOO_MANY_REQUESTS or refusal.status >= 500
    way_on = button("", "Try again") if may_pass else button(root, "Play")
    parts = note(words), way_on, linked_note(f"{root}scores", "High scores")
    art = folder.gallery.picture("bulletin")
    refusal.body = web_page(folder.settings.board_name, "", art, parts)
    refusal.content_type = "text/html"
    refusal.headers["Content-Security-Policy"] = HEADER_POLICY
    return refusal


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
