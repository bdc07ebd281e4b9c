"""Input from a client that sends a whole line when Enter is pressed, as MUD clients and netcat do.

The Enter that sends such a line is not a key of its own. It finishes an answer that was being
typed, such as a handle, but it must not also answer the question that the line has just led to.
"""

from collections.abc import Iterable
from itertools import islice

LINE_END = "line end"  # This stands in the queue of keys for such an Enter.
_LONGEST_REST = 8


def mark_line_ends(keys: list[str]) -> list[str]:
    """Take the keys of one read, and mark each Enter that has other keys before it on its line."""
    return [
        LINE_END if key == "enter" and before != "enter" else key
        for before, key in zip(["enter", *keys], keys, strict=False)
    ]


def keys_to_skip(first: str, following: Iterable[str]) -> int:
    """A line's first key has said it all if only spaces follow, or the rest of yes or no."""
    following = list(islice(following, _LONGEST_REST))
    if LINE_END not in following:
        return 0
    rest = following[: following.index(LINE_END)]
    line = (first + "".join(rest).rstrip()).lower()
    return len(rest) if line in (first.lower(), "yes", "no") else 0
