"""A member's call to its hub. It uses only the standard library, and follows no redirect."""

import re
import ssl
import threading
import urllib.request
from concurrent.futures import Future
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.error import URLError

from door.board.errors import RampdoorError
from door.features.league import envelope, limits
from door.features.league.envelope import Invitation
from door.features.league.json_shapes import BadPacket
from door.features.league.packets import Answer, Refusal, Request

# Anybody on the way could have sent a reply that is not signed, so its words are never shown.
_UNSIGNED: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "does not accept this board's invitation; ask for a new one",
    HTTPStatus.FORBIDDEN: "refuses calls from this address",
    HTTPStatus.NOT_FOUND: "has no league; check its address, and that its web port is a hub's",
    HTTPStatus.REQUEST_TIMEOUT: "did not get the whole request in time",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "or its proxy found the request too large",
    HTTPStatus.TOO_MANY_REQUESTS: "has had too many requests from this address",
    HTTPStatus.BAD_GATEWAY: "is not running behind its proxy",
    HTTPStatus.SERVICE_UNAVAILABLE: "is busy",
}


class SyncFailed(RampdoorError):
    """Nothing is lost, since whatever is unsent stays in the outbox."""


def call_hub(link: Invitation, serial: int, request: Request) -> Answer | Refusal:
    body, hub = envelope.pack(request), f"the hub at {link.url}"
    sender = envelope.sign_request(link.secret, link.tag, serial, body)
    try:
        status, signature, reply = _post_in_time(link.url, sender.to_header(), body)
    except TimeoutError:
        raise SyncFailed(f"{hub} did not answer in {limits.EXCHANGE_SECONDS} seconds") from None
    except ssl.SSLCertVerificationError as error:
        reason = error.verify_message
        raise SyncFailed(f"{hub} has a certificate that is not trusted here: {reason}") from None
    except OSError as error:
        raise SyncFailed(f"{hub} cannot be reached: {error.strerror or error}") from None
    except (HTTPException, ValueError):
        raise SyncFailed(f"{hub} did not give a whole answer in HTTP") from None
    if len(reply) > limits.PACKET_BYTES:
        raise SyncFailed(f"{hub} sent more than {limits.PACKET_BYTES:,} bytes")
    expected = envelope.sign_reply(link.secret, sender, status, reply)
    if not envelope.is_same_signature(expected, signature):
        raise SyncFailed(f"{hub} {_explain_unsigned(status, reply)}")
    try:
        if status == HTTPStatus.OK:
            return envelope.unpack(Answer, reply)
        return envelope.unpack(Refusal, reply)
    except BadPacket as error:
        raise SyncFailed(f"{hub} sent an answer that cannot be used: {error}") from None


def _explain_unsigned(status: int, reply: bytes) -> str:
    if status == HTTPStatus.UPGRADE_REQUIRED:
        theirs = re.search(rb"speaks version ([0-9]{1,4})", reply)
        if theirs and int(theirs[1]) < envelope.VERSION:
            return "runs an older release; games wait here until its sysop upgrades Rampdoor"
        return "speaks a newer version of the protocol; upgrade Rampdoor"
    if 300 <= status < 400:
        return "redirects to another address; ask for an invitation that has that address"
    if status == HTTPStatus.OK:
        return "sent an answer that is cut short, or that is not signed with this board's secret"
    return _UNSIGNED.get(status, f"answered with HTTP status {status}")


def _post_in_time(url: str, header: str, body: bytes) -> tuple[int, str, bytes]:
    """A socket's timeout would not cover looking up a name, or an answer that comes in drips."""
    outcome: Future[tuple[int, str, bytes]] = Future()

    def post() -> None:
        try:
            outcome.set_result(_post(url, header, body))
        except URLError as error:
            outcome.set_exception(error.reason if isinstance(error.reason, OSError) else error)
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=post, daemon=True).start()
    return outcome.result(limits.EXCHANGE_SECONDS)


class _Connection(HTTPConnection):
    """Its first timeout is for each address in turn. The hub has longer to answer."""

    def connect(self) -> None:
        super().connect()
        self.sock.settimeout(limits.EXCHANGE_SECONDS)


class _SecureConnection(HTTPSConnection, _Connection):
    pass


class _Handler(urllib.request.HTTPHandler, urllib.request.HTTPSHandler):
    def http_open(self, req: urllib.request.Request) -> HTTPResponse:
        return self.do_open(_Connection, req)

    def https_open(self, req: urllib.request.Request) -> HTTPResponse:
        return self.do_open(_SecureConnection, req)


def _post(url: str, header: str, body: bytes) -> tuple[int, str, bytes]:
    # With no other handlers, it follows no redirect and returns a reply of any status.
    opener = urllib.request.OpenerDirector()
    for handler in (urllib.request.ProxyHandler(), _Handler(), urllib.request.UnknownHandler()):
        opener.add_handler(handler)
    headers = {
        envelope.HEADER: header,
        "Content-Type": "application/octet-stream",
        "User-Agent": f"Rampdoor-League/{envelope.VERSION}",
    }
    request = urllib.request.Request(url + envelope.PATH, body, headers)
    with opener.open(request, timeout=limits.CONNECT_SECONDS) as response:
        # `read` would ignore its limit if a chunk claimed to have a negative length.
        reply = bytearray(limits.PACKET_BYTES + 1)
        length = response.readinto(reply)
        return response.status, response.getheader(envelope.HEADER, ""), bytes(reply[:length])
