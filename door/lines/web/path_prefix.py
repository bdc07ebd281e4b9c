"""Works under a proxy's path, such as /door, with or without the slashes that should end it."""

from base64 import b64encode
from hashlib import sha256

from aiohttp import web

# A proxy may serve the top page as /door, from where no relative link leads under /door/. Only the
# browser knows that address, and it cannot yet fetch a script, so this one is in the page.
ADD_SLASH = """
if (!location.pathname.endsWith("/")) {
  location.replace(`${location.origin}${location.pathname}/${location.search}${location.hash}`);
}
"""
ADD_SLASH_HASH = b64encode(sha256(ADD_SLASH.encode()).digest()).decode()


class DoubledSlash(web.PlainResource):
    """Finds the route for //scores, which is what `ProxyPass /door http://host/` asks for."""

    def __init__(self, router: web.UrlDispatcher) -> None:
        super().__init__("/")
        self._router = router

    async def resolve(
        self, request: web.Request
    ) -> tuple[web.UrlMappingMatchInfo | None, set[str]]:
        path = request.rel_url.raw_path
        if not path.startswith("//"):
            return None, set()
        url = request.rel_url.with_path(f"/{path.lstrip('/')}", encoded=True)
        return await self._router.resolve(request.clone(rel_url=url)), set()
