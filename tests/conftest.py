import pytest

from door.board import time_zone
from games.catalogue import GAMES


@pytest.fixture(autouse=True)
def time_zone_put_back():
    """Opening a data folder switches the whole process to that board's time zone."""
    yield
    time_zone._zone = None


@pytest.fixture(autouse=True)
def games_put_back():
    """And to that board's choice of games."""
    yield
    GAMES.choose(())
    GAMES.remembered = []
