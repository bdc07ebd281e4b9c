"""`/scores` and `/scores.json`. Anybody may ask for them, so each is made seldom and shared."""

import asyncio
import tempfile
import threading
import weakref
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from aiohttp import web

from door.features.scores import export
from door.features.scores.export import json_pieces
from door.features.scores.page import scores_page
from door.features.scores.sections import read_sections
from door.features.tables import queries as tables
from door.features.tables.queries import Period
from door.lines.server import Server
from door.lines.web.pages import CACHE_HEADERS, Cached, page_response, unavailable
from door.lines.web.site import Site
from door.store import calendar
from door.store.database import Database, Store
from door.store.job import Job, JobKind

T = TypeVar("T")

_CHUNK_BYTES = 64 * 1024


class ScorePages:
    def __init__(self, server: Server) -> None:
        self._folder, self._runtime = server.folder, server.runtime
        self._page, self._json = Cached(self._make_page), Cached(self._make_json)

    async def page(self, request: web.Request) -> web.Response:
        return page_response(await self._page.get())

    async def json(self, request: web.Request) -> web.Response:
        if (file := await self._json.get()) is None:
            return unavailable()
        headers = CACHE_HEADERS | {"Content-Length": str(file.size)}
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
        # It can take seconds, so it must not be on the store's thread, where callers would wait.
        return await _on_daemon_thread(lambda: _JsonFile(self._folder.store.path, periods))

    async def _read(self, function: Callable[[Database, str], T]) -> T:
        now = self._runtime.unix_time()
        reading = Job(JobKind.READ, lambda db: function(db, calendar.day_at(db, now)))
        return await self._runtime.result_of(reading)


class _JsonFile:
    """The JSON in a temporary file, which is deleted when the last download of it has ended."""

    def __init__(self, store_path: Path, periods: list[Period]) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._seeking = threading.Lock()
        with (
            closing(Store(store_path)) as store,
            closing(export.scores_in(store, periods)) as found,
        ):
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


def add_routes(site: Site) -> None:
    pages = ScorePages(site.server)
    site.router.add_get("/scores", pages.page)
    site.router.add_get("/scores.json", pages.json)
    site.server.on_close.append(pages.close)
