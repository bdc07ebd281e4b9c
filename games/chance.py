"""Chance as a function, so a deal is the same on every Python and whatever the player does."""

from hashlib import blake2b

__all__ = ["draw"]


def draw(seed: str, stream: str, index: int, bound: int) -> int:
    """A number from 0 to `bound - 1` that cannot be told from the others without the seed."""
    digest = blake2b(f"{stream}/{index}".encode(), key=seed.encode()[:64], digest_size=8).digest()
    return int.from_bytes(digest, "big") % bound


def daily_seed(secret: str, game: str, day: str) -> str:
    return blake2b(f"{game}/{day}".encode(), key=secret.encode()[:64], digest_size=16).hexdigest()
