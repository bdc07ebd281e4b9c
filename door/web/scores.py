"""`/scores` and `/scores.json`. Anybody may ask for them, so each is made seldom and shared."""

import asyncio
import sqlite3
import tempfile
import threading
import weakref
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future
from contextlib import closing
from math import inf
from pathlib import Path
from typing import Generic, TypeVar

from aiohttp import web

from door.bulletins.scores_page import scores_page
from door.bulletins.sections import read_sections
from door.bulletins.web_style import HEADER_POLICY
from door.lines.server import Server
from door.log import log
from door.score_json import json_pieces
from door.store import calendar, listings, tables
from door.store.database import Database, Store, StoreError
from door.store.job import Job, JobKind
from door.store.tables import Period

T = TypeVar("T")

CACHE_SECONDS = 5
# What was slow to make is kept this many times as long as it took, so that no flood of requests
# can keep a large board's server busy.
_REST_FACTOR = 10
_CHUNK_BYTES = 64 * 1024
_CACHE_HEADERS = {"Cache-Control": f"max-age={CACHE_SECONDS}"}


class ScorePages:
    def __init__(self, server: Server) -> None:
        self._folder, self._runtime = server.folder, server.runtime
        self._page, self._json = Cached(self._make_page), Cached(self._make_json)

    async def page(self, request: web.Request) -> web.Response:
        return page_response(await self._page.get())

    async def json(self, request: web.Request) -> web.Response:
        if (file := await self._json.get()) is None:
            return _unavailable()
        headers = _CACHE_HEADERS | {"Content-Length": str(file.size)}
        return web.Response(body=file.chunks(), content_type="application/json", headers=headers)

    def close(self) -> None:
        self._page.close()
        self._json.close()

    async def _make_page(self) -> bytes:
        return await self._read(self._render)

    def _render(self, db: Database, today: str) -> bytes:
        settings = self._folder.settings
        found = read_sections(db, settings.bulletin_sections, today, settings.bulletin_length)
        return scores_page(db, today, found, self._folder, door_url="./")

    async def _make_json(self) -> "_JsonFile":
        periods = await self._read(tables.current_periods)
        # This can take seconds, so it must not be on the store's thread, where callers would wait.
        return await _on_daemon_thread(lambda: _JsonFile(self._folder.store.path, periods))

    async def _read(self, function: Callable[[Database, str], T]) -> T:
        now = self._runtime.unix_time()
        reading = Job(JobKind.READ, lambda db: function(db, calendar.day_at(db, now)))
        return await self._runtime.result_of(reading)


def page_response(page: bytes | None) -> web.Response:
    if page is None:
        return _unavailable()
    headers = _CACHE_HEADERS | {"Content-Security-Policy": HEADER_POLICY}
    return web.Response(body=page, content_type="text/html", charset="utf-8", headers=headers)


def _unavailable() -> web.Response:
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


class _JsonFile:
    """The JSON in a temporary file, which is deleted when the last download of it has ended."""

    def __init__(self, store_path: Path, periods: list[Period]) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._seeking = threading.Lock()
        with closing(Store(store_path)) as store:
            found = listings.scores_in(store, periods)
        with closing(found):
            self._file.writelines(piece.encode() for piece in json_pieces(found))
        self._file.flush()
        self.size = self._file.tell()

    async def chunks(self) -> AsyncIterator[bytes]:
        for offset in range(0, self.size, _CHUNK_BYTES):
            yield await asyncio.to_thread(self._read, offset)

    def _read(self, offset: int) -> bytes:
        with self._seeking:
            self._file.seek(offset)
            return self._file.read(_CHUNK_BYTES)


async def _on_daemon_thread(function: Callable[[], T]) -> T:
    """A server that is stopping would have to wait for a thread from `asyncio.to_thread`."""
    future: Future[T] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(function())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, name="scores", daemon=True).start()
    return await asyncio.wrap_future(future)
