import pytest

from tests.door.features.league.league import League


@pytest.fixture
def league(serve, rampdoor, tmp_path, monkeypatch):
    league = League(serve, rampdoor, tmp_path, monkeypatch)
    yield league
    league.close()
