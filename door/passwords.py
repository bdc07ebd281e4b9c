"""Password hashes. Each call takes tens of milliseconds, so keep them off the event loop."""

import hashlib
import hmac
import os

MIN_LENGTH, MAX_LENGTH = 4, 64
_COST = (2**14, 8, 1)  # The cost is stored with each hash, so that it can be raised later.


def _scrypt(password: str, salt: bytes, n: int, r: int, p: int) -> str:
    return hashlib.scrypt(password.encode(), salt=salt, n=n, r=r, p=p, dklen=32).hex()


def hash_password(password: str) -> str:
    salt = os.urandom(16)
    return "$".join(["scrypt", *map(str, _COST), salt.hex(), _scrypt(password, salt, *_COST)])


def password_matches(password: str, stored: str) -> bool:
    _, n, r, p, salt, digest = stored.split("$")
    attempt = _scrypt(password, bytes.fromhex(salt), int(n), int(r), int(p))
    return hmac.compare_digest(attempt, digest)
