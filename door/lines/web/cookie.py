"""The cookie that holds a remembered browser's secret, and the words for that browser."""

import re
import secrets
from hashlib import sha256

from aiohttp import web

from door.board.settings import Settings
from door.lines.web.callers import own_origin

_SECONDS = 400 * 24 * 60 * 60  # The longest that browsers allow. Each call renews it.
_SECRET = re.compile("[0-9a-f]{64}")

# Each claims to be those after it as well, so the first that is found is the true one.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung",
    "Firefox|FxiOS": "Firefox",
    "Chrome|CriOS": "Chrome",
    "Safari|AppleWebKit": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


class Cookie:
    def __init__(self, request: web.BaseRequest, origin: str) -> None:
        self._is_secure = origin.startswith("https:")
        # With `__Host-`, no sibling subdomain can plant one. That needs the path /, and cookies
        # ignore ports, so the name keeps the doors of one host apart. A proxy may strip the page's
        # path, so the page says what it is.
        page = f"{origin}{request.query.get('page', '/')}".encode(errors="replace")
        self._name = f"{'__Host-' * self._is_secure}rampdoor-{sha256(page).hexdigest()[:8]}"
        sent = request.cookies.get(self._name, "")
        self._secret = sent if _SECRET.fullmatch(sent) else ""

    @property
    def key(self) -> str:
        """What the store knows the browser by. It is empty if there is no secret."""
        return self._secret and f"browser:{sha256(self._secret.encode()).hexdigest()}"

    def replace(self, response: web.StreamResponse) -> None:
        self._secret = secrets.token_hex(32)
        self.renew(response)

    def renew(self, response: web.StreamResponse) -> None:
        if self._secret:
            self._set(response, self._secret, _SECONDS)

    def clear(self, response: web.StreamResponse) -> None:
        self._set(response, "", 0)

    def _set(self, response: web.StreamResponse, value: str, seconds: int) -> None:
        response.headers["Cache-Control"] = "no-store"
        response.set_cookie(
            self._name,
            value,
            max_age=seconds,
            secure=self._is_secure,
            httponly=True,
            samesite="Strict",
        )


def cookie_of(request: web.BaseRequest, settings: Settings) -> Cookie | None:
    """None unless our own page made the request, since a browser may send it for other pages."""
    origin = own_origin(request, settings)
    return Cookie(request, origin) if origin else None


def browser_name(request: web.BaseRequest) -> str:
    """Only our own words, whatever the header holds."""
    agent = request.headers.get("User-Agent", "")
    browser, system = (
        next((name for pattern, name in names.items() if re.search(pattern, agent)), "")
        for names in (_BROWSERS, _SYSTEMS)
    )
    return (browser or "Browser") + (system and f" on {system}")
