"""Months, written as "2026-03"."""

from door.board import time_zone

_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


def month_name(month: str) -> str:
    """For example, "March 2026", whatever the host's locale."""
    return f"{_NAMES[int(month[5:]) - 1]} {month[:4]}"


def days_of(month: str) -> list[str]:
    """It gives 31 for every month, since a day that does not exist has no scores."""
    return [f"{month}-{day:02}" for day in range(1, 32)]


def day_of(moment: float) -> str:
    return time_zone.day_of(moment).isoformat()
