"""How a packet travels, compressed and signed, and the invitation that shares the secret."""

import base64
import hmac
import re
import zlib
from typing import NamedTuple, TypeVar

from door.board.errors import RampdoorError
from door.board.urls import checked_url
from door.features.league import limits
from door.features.league.json_shapes import BadPacket, from_json, to_json
from door.features.league.packets import TAG_PATTERN

T = TypeVar("T")

VERSION = 2
PATH = "league/sync"
HEADER = "Rampdoor-League"
_PREFIX, _WORD_VERSION = "rampdoor", "1"  # An invitation begins with these.
_MAX_LENGTH = 2000


class OtherVersion(BadPacket):
    """The other end speaks a version of the protocol that this release does not."""


class Sender(NamedTuple):
    """What a request's header says."""

    tag: str
    serial: int
    signature: str

    def to_header(self) -> str:
        return f"{VERSION} {self.tag} {self.serial} {self.signature}"


def read_header(header: str) -> Sender:
    version, _, rest = header.partition(" ")
    if re.fullmatch("[0-9]{1,4}", version) and int(version) != VERSION:
        raise OtherVersion(f"this hub speaks version {VERSION} of the protocol, not {version}")
    found = re.fullmatch(f"({TAG_PATTERN}) ([0-9]{{1,15}}) ([0-9a-f]{{64}})", rest)
    if version != str(VERSION) or not found:
        raise BadPacket(f"its {HEADER} header is missing or malformed")
    return Sender(found[1], int(found[2]), found[3])


def pack(packet: object) -> bytes:
    return zlib.compress(to_json(packet).encode())


def unpack(shape: type[T], body: bytes) -> T:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(body, limits.INFLATED_BYTES + 1)
    except zlib.error:
        raise BadPacket("it is not compressed with zlib") from None
    if len(text) > limits.INFLATED_BYTES:
        raise BadPacket(f"it inflates to more than {limits.INFLATED_BYTES:,} bytes")
    if not inflater.eof or inflater.unused_data:
        raise BadPacket("it is cut short, or has something after its end")
    return from_json(shape, text)


def sign_request(secret: str, tag: str, serial: int, body: bytes) -> Sender:
    return Sender(tag, serial, _sign(secret, f"request {VERSION} {tag} {serial}", body))


def sign_reply(secret: str, request: Sender, status: int, body: bytes) -> str:
    """It covers the request's signature, so that no reply can be used for another request."""
    return _sign(secret, f"reply {status} {request.signature}", body)


def _sign(secret: str, heading: str, body: bytes) -> str:
    return hmac.digest(secret.encode(), f"{heading}\n".encode() + body, "sha256").hex()


def is_same_signature(expected: str, sent: str) -> bool:
    return sent.isascii() and hmac.compare_digest(expected, sent)


class Invitation(NamedTuple):
    """The word that a hub's sysop gives to a member's. No message may quote any of it."""

    url: str
    tag: str
    secret: str

    def to_word(self) -> str:
        """It has only letters and digits, which no shell, mailer or message base will alter."""
        content = " ".join(self).encode()
        checked = content + zlib.crc32(content).to_bytes(4, "big")
        return _PREFIX + _WORD_VERSION + base64.b32encode(checked).decode().rstrip("=").lower()


def read_invitation(pasted: str) -> Invitation:
    """A message base may have wrapped it, or put quotation marks before each line."""
    word = re.sub("[^a-z0-9]", "", pasted[:_MAX_LENGTH].lower())
    if not re.match(f"{_PREFIX}[0-9]", word):
        raise RampdoorError(
            f"that is not an invitation, which begins with {_PREFIX}{_WORD_VERSION}"
        )
    if not word.startswith(_PREFIX + _WORD_VERSION):
        raise RampdoorError("that invitation is from a newer release; upgrade Rampdoor")
    letters = word.removeprefix(_PREFIX + _WORD_VERSION).upper()
    try:
        checked = base64.b32decode(letters + "=" * (-len(letters) % 8))
        if zlib.crc32(checked[:-4]).to_bytes(4, "big") != checked[-4:]:
            raise ValueError
        url, tag, secret = checked[:-4].decode("ascii").split(" ")
        if not re.fullmatch(f"{TAG_PATTERN} [0-9a-f]{{32}}", f"{tag} {secret}"):
            raise ValueError
        return Invitation(checked_url("", url), tag, secret)
    except (ValueError, RampdoorError):
        raise RampdoorError("that invitation is cut short or mistyped; paste all of it") from None


def checked_tag(typed: str) -> str:
    tag = typed.strip().removeprefix("[").removesuffix("]")
    if not (tag.isascii() and re.fullmatch(TAG_PATTERN, tag.upper())):
        raise RampdoorError("a board's tag is 1 to 8 letters or digits, such as ABC")
    return tag.upper()
