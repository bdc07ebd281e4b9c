"""Where things go on the screens that show every game."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from ansi_art.canvas import WIDTH

T = TypeVar("T")


def in_pairs(items: Sequence[T]) -> list[Sequence[T]]:
    return [items[first : first + 2] for first in range(0, len(items), 2)]


def two_abreast(items: Sequence[T], spread: int) -> Iterator[tuple[T, int, int]]:
    """Give each item with its row and its middle column.

    The two of a pair stand `spread` columns either side of the middle. An odd one is centred.
    """
    for row, pair in enumerate(in_pairs(items)):
        offsets = (-spread, spread) if len(pair) == 2 else (0,)
        for item, offset in zip(pair, offsets, strict=True):
            yield item, row, WIDTH // 2 + offset
