import os
import time

import pytest


@pytest.fixture(autouse=True)
def time_zone_put_back():
    """Opening a data folder switches the whole process to that board's time zone."""
    before = os.environ.get("TZ")
    yield
    if os.environ.get("TZ") != before:
        os.environ.pop("TZ", None)
        os.environ.update({} if before is None else {"TZ": before})
        time.tzset()
