"""`/bulletins/NAME`, for a board that calls this server and has no copy of its files."""

import asyncio
from pathlib import Path

from aiohttp import web

from door.board.files import read_small_file
from door.lines.web.pages import CACHE_HEADERS
from door.lines.web.site import Site
from door.store.data_folder import DataFolder, bulletin_files

_CHARSETS = {"ans": "IBM437", "txt": "US-ASCII"}
_MAX_BYTES = 4 * 1024 * 1024


def _served(folder: DataFolder) -> dict[str, tuple[Path, str]]:
    """Each has its usual name wherever the settings put it, and its own file's name as well."""
    usual, own = {}, {}
    for field, path in bulletin_files(folder, in_league=True)._asdict().items():
        stem, _, kind = field.partition("_")
        if path and kind in _CHARSETS:
            usual[f"{stem}.{kind}"] = own[path.name] = path, _CHARSETS[kind]
    return own | usual


def _read(folder: DataFolder, name: str) -> tuple[bytes, str]:
    path, charset = _served(folder)[name]
    # A setting that names the store or a key by mistake must not publish it.
    if folder.why_not_replace(path):
        raise KeyError(name)
    return read_small_file(path, _MAX_BYTES), charset


def add_routes(site: Site) -> None:
    async def bulletin(request: web.Request) -> web.Response:
        folder, name = site.server.folder, request.match_info["name"]
        try:
            body, charset = await asyncio.to_thread(_read, folder, name)
        except (KeyError, OSError, ValueError):
            raise web.HTTPNotFound(text="This board has no such bulletin.\n") from None
        return web.Response(
            body=body, content_type="text/plain", charset=charset, headers=CACHE_HEADERS
        )

    site.router.add_get("/bulletins/{name}", bulletin)
