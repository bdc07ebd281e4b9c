"""Numbers and lists in sentences."""


def counted(number: int, noun: str, *, stress: bool = False) -> str:
    """For example, "1 point" or "2 points". `stress` brackets the number, for `prose`."""
    figure = f"[{number}]" if stress else number
    return f"{figure} {noun}" if number == 1 else f"{figure} {noun}s"


def listed(items: list[str], joiner: str = "and") -> str:
    """For example, "Ann", "Ann and Bob" or "Ann, Bob and Cy"."""
    *others, last = items
    return f"{', '.join(others)} {joiner} {last}" if others else last
