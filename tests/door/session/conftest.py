import pytest

from door import passwords
from tests.door.calls import Board


@pytest.fixture
def board(tmp_path, monkeypatch):
    monkeypatch.setattr(passwords, "_COST", (2, 1, 1))
    made = Board(tmp_path)
    yield made
    made.data.store.check(thorough=True)  # no call may write what would pass for damage
    made.data.store.close()
