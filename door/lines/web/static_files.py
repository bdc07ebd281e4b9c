"""The page, its scripts and its icons, which are read from the package once."""

import html
import json
from hashlib import sha256
from importlib.resources import files
from re import sub
from typing import NamedTuple

from aiohttp import web

from door.board.names import printable
from door.board.owner import reading_installation
from door.lines.web.path_prefix import ADD_SLASH, ADD_SLASH_HASH
from door.store.data_folder import DataFolder

_TYPES = {
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml; charset=utf-8",
    "png": "image/png",
    "webmanifest": "application/manifest+json",
}
_DESCRIPTION = "A BBS door that plays in your browser. There is nothing to install."

# Safari 15 does not count a WebSocket as 'self', and behind a proxy our own host is not known.
_POLICY = (
    f"default-src 'none'; script-src 'self' 'sha256-{ADD_SLASH_HASH}'; style-src 'self'; "
    "img-src 'self'; connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'self'; manifest-src 'self'"
)


class Preview(NamedTuple):
    """What a link shows when it unfurls in a message."""

    title: str
    description: str


class StaticFiles:
    def __init__(self, data_folder: DataFolder) -> None:
        self._data_folder = data_folder
        with reading_installation():
            folder = files("door.lines.web") / "static"
            self._page = (folder / "index.html").read_text("utf-8")
            self._files = {
                file.name: file.read_bytes()
                for file in folder.iterdir()
                if file.name.rpartition(".")[2] in _TYPES
            }

    @property
    def _name(self) -> str:
        return printable(self._data_folder.settings.board_name) or "Rampdoor"

    def page(self, root: str, preview: Preview | None) -> web.Response:
        """`root` is the relative way to the top, since a proxy may put the pages under any path."""
        title, description = preview or (self._name, _DESCRIPTION)
        is_top, url = root == "./", self._data_folder.settings.web_url
        words = {
            "name": self._name,
            "title": title,
            "heading": self._name if is_top else title,
            "description": description,
        }
        # Open Graph takes only a whole address, which nobody but the sysop knows.
        image = f'<meta property="og:image" content="{html.escape(url)}static/icon-512.png">'
        values = {name: html.escape(printable(text)) for name, text in words.items()} | {
            "root": root,
            "add_slash": f"<script>{ADD_SLASH}</script>" if is_top else "",
            "image": image if url else "",
        }
        text = sub(r"\{(\w+)\}", lambda found: values[found[1]], self._page)
        return web.Response(
            text=text, content_type="text/html", headers={"Content-Security-Policy": _POLICY}
        )

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        content = self._manifest() if name == "manifest.webmanifest" else self._files.get(name)
        if content is None:
            raise web.HTTPNotFound
        tag = f'"{sha256(content).hexdigest()[:16]}"'
        # A proxy that compresses the file marks its tag as weak.
        if request.headers.get("If-None-Match") in (tag, f"W/{tag}"):
            return web.Response(status=304, headers={"ETag": tag})
        kind = _TYPES[name.rpartition(".")[2]]
        return web.Response(body=content, headers={"Content-Type": kind, "ETag": tag})

    def _manifest(self) -> bytes:
        """Its addresses are relative to its own, so they hold under any path."""
        icons = [
            {
                "src": f"icon-{size}.png",
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ]
        manifest = {
            "name": self._name,
            "description": _DESCRIPTION,
            "start_url": "../",
            "scope": "../",
            "display": "standalone",
            "background_color": "#04040f",
            "theme_color": "#04040f",
            "icons": icons,
        }
        return json.dumps(manifest).encode()
