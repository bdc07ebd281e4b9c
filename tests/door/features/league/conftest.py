import os

import pytest

from tests.door.features.league.league import League


@pytest.fixture
def league(serve, rampdoor, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    league = League(serve, rampdoor, tmp_path, monkeypatch)
    yield league
    league.close()
