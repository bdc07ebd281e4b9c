"""Numbers in sentences."""


def counted(number: int, noun: str, *, stress: bool = False) -> str:
    """`stress` brackets the number, for `prose`."""
    figure = f"[{number}]" if stress else number
    return f"{figure} {noun}{'s' * (number != 1)}"
