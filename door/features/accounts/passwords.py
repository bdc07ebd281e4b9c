"""Password hashes. Each one takes a fraction of a second, so keep them off the event loop."""

import hashlib
import hmac
import math
import os

from door.board.names import release_1_spellings

MIN_LENGTH, MAX_LENGTH = 4, 64
# scrypt's N, r and p, at the minimum that OWASP gives for 16 MiB of memory. They are
# stored with each hash, so that they can be raised later.
_COST = (2**14, 8, 5)


def _scrypt(password: str, salt: bytes, n: int, r: int, p: int) -> str:
    # Without this, OpenSSL refuses any cost that needs more than 32 MiB.
    memory = 128 * r * (n + p + 2)
    digest = hashlib.scrypt(password.encode(), salt=salt, n=n, r=r, p=p, maxmem=memory, dklen=32)
    return digest.hex()


def hash_password(password: str) -> str:
    salt = os.urandom(16)
    return "$".join(["scrypt", *map(str, _COST), salt.hex(), _scrypt(password, salt, *_COST)])


def password_matches(password: str, stored: str) -> bool:
    _, n, r, p, salt, digest = stored.split("$")
    spellings = [password, *release_1_spellings(password)] if is_outdated(stored) else [password]
    attempts = (_scrypt(text, bytes.fromhex(salt), int(n), int(r), int(p)) for text in spellings)
    return any(hmac.compare_digest(attempt, digest) for attempt in attempts)


def is_outdated(stored: str) -> bool:
    """Whether the hash was made at a lower cost than a new one would be."""
    return math.prod(map(int, stored.split("$")[1:4])) < math.prod(_COST)
