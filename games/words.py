"""Numbers and lists in sentences, and in results to share."""

__all__ = ["counted", "listed", "row_of_squares", "times"]


def counted(number: int, noun: str, *, stress: bool = False) -> str:
    """For example, "1 point" or "2 points". `stress` brackets the number, for `prose`."""
    figure = f"[{number}]" if stress else number
    return f"{figure} {noun}" if number == 1 else f"{figure} {noun}s"


def row_of_squares(lit: int, square: str) -> str:
    """Five squares, of which this many at most are lit."""
    return (square * min(lit, 5)).ljust(5, "⬛")


def times(number: int) -> str:
    """Words to end a sentence with: nothing for once, then " twice", " 3 times" and so on."""
    return {1: "", 2: " twice"}.get(number, f" {number} times")


def listed(items: list[str], joiner: str = "and") -> str:
    """For example, "Ann", "Ann and Bob" or "Ann, Bob and Cy"."""
    *others, last = items
    return f"{', '.join(others)} {joiner} {last}" if others else last


def listed_within(items: list[str], width: int) -> str:
    """Up to three of the items, as in "Ann, Bob and 4 more", in no more than `width` characters."""
    for shown in (3, 2, 1):
        rest = [f"{len(items) - shown} more"] if len(items) > shown else []
        if len(line := listed(items[:shown] + rest)) <= width:
            return line
    ending = line.removeprefix(items[0])
    return items[0][: width - len(ending)] + ending
