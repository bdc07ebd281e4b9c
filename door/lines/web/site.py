"""The web port as a feature sees it, when it adds its routes."""

from collections.abc import Callable
from typing import NamedTuple

from aiohttp import web

from door.lines.server import Server
from door.lines.web.calls import Calls


class Site(NamedTuple):
    router: web.UrlDispatcher
    server: Server
    calls: Calls


AddRoutes = Callable[[Site], None]
