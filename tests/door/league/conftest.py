import pytest

from tests.door.cli.conftest import logging_put_back, rampdoor
from tests.door.league.league import League
from tests.door.lines.conftest import serve

__all__ = ["logging_put_back", "rampdoor", "serve"]


@pytest.fixture
def league(serve, rampdoor, tmp_path, monkeypatch):
    league = League(serve, rampdoor, tmp_path, monkeypatch)
    yield league
    league.close()
