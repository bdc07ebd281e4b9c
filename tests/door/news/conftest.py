from tests.door.cli.conftest import rampdoor
from tests.door.session.conftest import board
from tests.door.store.fixtures import logging_put_back, sample

__all__ = ["board", "logging_put_back", "rampdoor", "sample"]
