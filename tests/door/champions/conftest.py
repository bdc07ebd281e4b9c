from tests.door.cli.conftest import logging_put_back, rampdoor, sample
from tests.door.session.conftest import board

__all__ = ["board", "logging_put_back", "rampdoor", "sample"]
