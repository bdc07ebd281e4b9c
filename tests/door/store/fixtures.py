"""Fixtures for the tests of the store, the bulletins and the commands."""

import logging
import os
import threading

import pytest

from door.log import log
from tests.door.store.sample import SampleStore


@pytest.fixture
def sample(tmp_path):
    sample = SampleStore(tmp_path / "data")
    yield sample
    sample.store.close()


@pytest.fixture
def strict_umask():
    before = os.umask(0o077)
    yield
    os.umask(before)


@pytest.fixture(autouse=True)
def logging_put_back():
    """Starting the log takes over the whole process's logging."""
    handlers, level, hook = logging.root.handlers[:], log.level, threading.excepthook
    yield
    logging.root.handlers[:], threading.excepthook = handlers, hook
    log.setLevel(level)
    logging.captureWarnings(False)
