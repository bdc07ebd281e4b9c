"""The page and its scripts, which are read from the package once."""

import html
from hashlib import sha256
from importlib.resources import files
from re import sub

from aiohttp import web

from door.board.names import printable
from door.board.owner import reading_installation
from door.lines.web.path_prefix import ADD_SLASH, ADD_SLASH_HASH

_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}

# Safari 15 does not count a WebSocket as 'self', and behind a proxy our own host is not known.
_POLICY = (
    f"default-src 'none'; script-src 'self' 'sha256-{ADD_SLASH_HASH}'; style-src 'self'; "
    "img-src 'self'; connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'self'"
)


class StaticFiles:
    def __init__(self) -> None:
        with reading_installation():
            folder = files("door.lines.web") / "static"
            self._page = (folder / "index.html").read_text("utf-8")
            self._files = {
                file.name: file.read_bytes()
                for file in folder.iterdir()
                if file.name.rpartition(".")[2] in _TYPES
            }

    def page(self, root: str, title: str) -> web.Response:
        """`root` is the relative way to the top, since a proxy may put the pages under any path."""
        values = {
            "root": root,
            "title": html.escape(printable(title)),
            "add_slash": f"<script>{ADD_SLASH}</script>" if root == "./" else "",
        }
        text = sub(r"\{(root|title|add_slash)\}", lambda found: values[found[1]], self._page)
        return web.Response(
            text=text, content_type="text/html", headers={"Content-Security-Policy": _POLICY}
        )

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if (content := self._files.get(name)) is None:
            raise web.HTTPNotFound
        tag = f'"{sha256(content).hexdigest()[:16]}"'
        # A proxy that compresses the file marks its tag as weak.
        if request.headers.get("If-None-Match") in (tag, f"W/{tag}"):
            return web.Response(status=304, headers={"ETag": tag})
        kind = _TYPES[name.rpartition(".")[2]]
        return web.Response(body=content, content_type=kind, charset="utf-8", headers={"ETag": tag})
