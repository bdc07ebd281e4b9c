"""Web addresses that a sysop has typed, checked and put into one spelling."""

import re
from encodings.idna import nameprep
from urllib.parse import urlsplit

from door.board.errors import RampdoorError

ANY_ORIGIN = "*"
_USUAL_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> str | None:
    """The site that a URL belongs to, spelled as a browser's Origin header spells it."""
    try:
        parts = urlsplit(url)
        host, port = _ascii_host(parts.hostname or ""), parts.port
    except ValueError:
        return None
    if parts.scheme not in _USUAL_PORTS or not re.fullmatch(r"[\w.:-]+", host):
        return None
    site = f"{parts.scheme}://[{host}]" if ":" in host else f"{parts.scheme}://{host}"
    return site if port in (None, _USUAL_PORTS[parts.scheme]) else f"{site}:{port}"


def _ascii_host(host: str) -> str:
    """Python's "idna" codec follows the rules of 2003, which make straße another domain, strasse.

    Browsers keep ß, ς and the two joiners, so those are left out of its mapping.
    """
    mapped = re.sub("[^ßς\u200c\u200d.。．｡]+", lambda run: nameprep(run[0]), host)
    labels = (
        label if label.isascii() else f"xn--{label.encode('punycode').decode()}"
        for label in re.split("[.。．｡]", mapped)
    )
    return ".".join(labels).encode("idna").decode()  # It refuses an empty or overlong label.


def checked_url(what: str, text: str) -> str:
    """The result ends with a slash, so that a page's name can be added to it."""
    text = text.strip()
    origin = origin_of(text)
    if origin is None or re.search(r"[?#@]", text):
        raise RampdoorError(
            f"{what} must be an address such as https://bbs.example.org/door/, "
            "with no ?, # or @ in it"
        )
    path = urlsplit(text).path
    if not re.fullmatch(r"[A-Za-z0-9._~/-]*", path):
        raise RampdoorError(f"{what} may have only letters, digits and . _ ~ - / in its path")
    return f"{origin}{path.rstrip('/')}/"


def checked_origin(what: str, text: str) -> str:
    if origin := ANY_ORIGIN if text == ANY_ORIGIN else origin_of(text.strip()):
        return origin
    raise RampdoorError(f'{what}: {text!r} is not a site such as "https://example.org", or "*"')
