import pytest

from door import passwords
from door.store import damage
from tests.door.calls import Board


@pytest.fixture
def board(tmp_path, monkeypatch, caplog):
    """The test fails if it leaves a traceback in the log, or something that looks like damage."""
    monkeypatch.setattr(passwords, "_COST", (2, 1, 1))
    made = Board(tmp_path)
    yield made
    made.close()
    damage.check(made.data.store)
    made.data.store.close()
    assert not [record for record in caplog.get_records("call") if record.exc_info]
