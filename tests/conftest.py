from functools import cache

import pytest

from ansi_art import gallery
from door.board import time_zone
from games.catalogue import GAMES


@pytest.fixture(autouse=True, scope="session")
def built_in_art_read_once():
    """Each of the thousands of boards would otherwise read it for itself."""
    read = cache(gallery.read_ans)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gallery, "read_ans", lambda data: read(data).copy())
        yield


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
