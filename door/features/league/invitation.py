"""The one word that a hub's sysop gives to a member's. No message here may quote any of it."""

import base64
import re
import zlib
from typing import NamedTuple

from door.board.errors import RampdoorError
from door.board.urls import checked_url
from door.features.league.packets import TAG_PATTERN

_PREFIX, _VERSION = "rampdoor", "1"
_MAX_LENGTH = 2000


class Invitation(NamedTuple):
    url: str
    tag: str
    secret: str

    def to_word(self) -> str:
        """It has only letters and digits, which no shell, mailer or message base will alter."""
        content = " ".join(self).encode()
        checked = content + zlib.crc32(content).to_bytes(4, "big")
        return _PREFIX + _VERSION + base64.b32encode(checked).decode().rstrip("=").lower()


def read_invitation(pasted: str) -> Invitation:
    """A message base may have wrapped it, or put quotation marks before each line."""
    word = re.sub("[^a-z0-9]", "", pasted[:_MAX_LENGTH].lower())
    if not re.match(f"{_PREFIX}[0-9]", word):
        raise RampdoorError(f"that is not an invitation, which begins with {_PREFIX}{_VERSION}")
    if not word.startswith(_PREFIX + _VERSION):
        raise RampdoorError("that invitation is from a newer release; upgrade Rampdoor")
    letters = word.removeprefix(_PREFIX + _VERSION).upper()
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
