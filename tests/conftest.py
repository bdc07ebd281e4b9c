import pytest

from door.board import time_zone


@pytest.fixture(autouse=True)
def time_zone_put_back():
    """Opening a data folder switches the whole process to that board's time zone."""
    yield
    time_zone._zone = None
